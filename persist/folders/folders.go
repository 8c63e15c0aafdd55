// Package folders says where mcploupe's own files go. Without a home folder a path is "", and nothing is kept there.
package folders

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// ErrNoHome is the error for keeping something in a folder that there is not.
var ErrNoHome = errors.New("HOME is not set, so there is no folder to keep it in")

// Home returns the user's home folder.
func Home() string {
	if home, _ := os.UserHomeDir(); !filepath.IsAbs(home) { // without one, package xdg would use the root folder
		return ""
	}
	return xdg.Home
}

// base returns a folder that is under the home folder unless a variable names it.
func base(folder, variable string) string {
	if Home() == "" && !filepath.IsAbs(os.Getenv(variable)) {
		return ""
	}
	return folder
}

// AllConfig returns the folder that has the settings of all programs.
func AllConfig() string { return base(xdg.ConfigHome, "XDG_CONFIG_HOME") }

// Config returns the folder for settings and profiles.
func Config() string { return Join(AllConfig(), "mcploupe") }

// Data returns the folder for saved files, the history, saved calls, verdicts and secrets.
func Data() string { return Join(base(xdg.DataHome, "XDG_DATA_HOME"), "mcploupe") }

// Cache returns the folder for what is slow to make and safe to lose.
func Cache() string { return Join(base(xdg.CacheHome, "XDG_CACHE_HOME"), "mcploupe") }

// Join is filepath.Join, but gives "" under "", and not a path in the current folder.
func Join(folder string, names ...string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(append([]string{folder}, names...)...)
}

// Make creates a private folder, with those above it.
func Make(folder string) error {
	if folder == "" {
		return ErrNoHome
	}
	return os.MkdirAll(folder, 0o700)
}
