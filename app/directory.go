package app

import (
	"errors"
	"strings"

	"mcploupe/app/profiles"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/persist/vault"
)

// Secrets returns the vault under a data folder. Without a folder, it keeps nothing.
func Secrets(dataDir string) vault.Vault {
	return vault.Vault{Folder: folders.Join(dataDir, "secrets")}
}

// Recents returns the list of recent servers under a data folder. It is part of the history, and is cleared with it.
func Recents(dataDir string) profiles.Recents {
	return profiles.Recents(folders.Join(HistoryFolder(dataDir), "recent.json"))
}

// A Directory is the servers that can be picked by name.
type Directory struct {
	Places profiles.Places
	// File, if set, is read in place of all the apps' files.
	File string
}

// Catalog reads the servers' definitions.
func (d Directory) Catalog() (profiles.Catalog, error) {
	if d.File != "" {
		return profiles.Load(d.File, d.Places)
	}
	return profiles.Discover(d.Places), nil
}

// TypedTarget returns the server at a URL, or that a command line starts.
func TypedTarget(text string, places profiles.Places) (target mcpconn.Target, err error) {
	text = strings.TrimSpace(text)
	if strings.Contains(strings.Fields(text + " .")[0], "://") {
		target.URL, err = mcpconn.ParseURL(text)
		return target, err
	}
	words, err := mcpconn.SplitCommand(text, func(name string) string {
		value, _ := places.LookupEnv(name)
		return value
	})
	if err != nil {
		return target, errors.New("it is not a plain command: " + err.Error())
	}
	for len(words) > 0 && strings.Index(words[0], "=") > 0 {
		target.Env = append(target.Env, words[0])
		words = words[1:]
	}
	target.Command = words
	if len(words) == 0 {
		return target, errors.New("it names no program")
	}
	return target, nil
}
