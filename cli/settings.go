package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/persist/folders"
	"mcploupe/persist/settings"
	"mcploupe/render"
	"mcploupe/ui"
)

func settingsFile() string { return folders.Join(folders.Config(), "settings.toml") }

var themes = map[string]*render.Theme{"": nil, "auto": nil, "dark": render.Dark, "light": render.Light}

// keepingCommands do nothing but store or remove secrets.
var keepingCommands = map[string]bool{
	"mcploupe login": true, "mcploupe logout": true, "mcploupe servers add": true, "mcploupe servers remove": true,
}

// loadSettings fills in what the flags leave open.
func (s *shared) loadSettings(cmd *cobra.Command, _ []string) error {
	words := strings.Fields(cmd.CommandPath() + " screen")
	if words[1] == "help" || words[1] == "completion" || words[1] == cobra.ShellCompRequestCmd {
		return nil
	}
	if folders.Data() == "" {
		if keepingCommands[cmd.CommandPath()] {
			return folders.ErrNoHome
		}
		s.printer.warn(app.NoHomeNote)
	}
	stored, err := settings.Load(settingsFile())
	if err != nil {
		return err
	}
	if err := s.applySettings(stored, cmd); err != nil {
		return fmt.Errorf("%s: %w", settingsFile(), err)
	}
	return nil
}

func (s *shared) applySettings(stored settings.Settings, cmd *cobra.Command) (err error) {
	var isKnown bool
	s.printer.theme, isKnown = themes[strings.ToLower(strings.TrimSpace(stored.Theme))]
	if !isKnown {
		return errors.New("theme must be auto, dark or light")
	}
	if stored.Graphics != "" && !cmd.Flags().Changed("graphics") {
		if err := s.graphics.Set(strings.TrimSpace(stored.Graphics)); err != nil {
			return fmt.Errorf("graphics: %w", err)
		}
	}
	if folder := strings.TrimSpace(stored.SaveDir); folder != "" {
		if !filepath.IsAbs(folder) && !strings.HasPrefix(filepath.ToSlash(folder)+"/", "~/") ||
			strings.ContainsFunc(folder, unicode.IsControl) {
			return errors.New(`save-dir must be a full path, or start with ~/. Put one that has a \ in single quotes`)
		}
		s.saveDir = cmp.Or(s.saveDir, folder)
	}
	s.keymap, err = ui.NewKeymap(stored.Keys)
	return err
}
