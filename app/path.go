package app

import (
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// Absolute returns a path that the user typed, with the ~ that no shell has expanded.
func Absolute(path string) (string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); ok {
		path = filepath.Join(xdg.Home, rest)
	}
	return filepath.Abs(path)
}
