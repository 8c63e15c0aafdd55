package app

import (
	"errors"
	"path/filepath"
	"strings"

	"mcploupe/persist/folders"
)

// NoHomeNote is what to say when there is no data folder.
const NoHomeNote = "HOME is not set, so no history or sign-in is kept, and files are saved only with --save-dir."

// Absolute returns a path that the user typed, with the ~ that no shell has expanded.
func Absolute(path string) (string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); ok {
		if folders.Home() == "" {
			return "", errors.New("HOME is not set, so a path cannot start with ~")
		}
		path = filepath.Join(folders.Home(), rest)
	}
	return filepath.Abs(path)
}

// TypedPath is Absolute, and also takes off the quotes that a terminal puts round a dropped file.
func TypedPath(typed string) (string, error) {
	return Absolute(strings.Trim(strings.TrimSpace(typed), `'"`))
}
