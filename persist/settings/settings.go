// Package settings reads the file in which the user keeps preferences. mcploupe never writes it.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"

	"mcploupe/persist/textfile"
)

const version = 1

// Settings are as the user wrote them. Those who use a value check it.
type Settings struct {
	Version  int    `toml:"version"`
	Theme    string `toml:"theme"`
	Graphics string `toml:"graphics"`
	SaveDir  string `toml:"save-dir"`
	// Keys has, by the name of an action, the keys that take the place of its own.
	Keys map[string]Keys `toml:"keys"`
}

// Keys are written as a list, or as one string.
type Keys []string

// UnmarshalText takes one string.
func (k *Keys) UnmarshalText(text []byte) error {
	*k = Keys{string(text)}
	return nil
}

// Load reads the settings. Without a file there are none.
func Load(path string) (settings Settings, _ error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&settings)
	if settings.Version > version {
		return settings, fmt.Errorf("%s is of format %d, which this version of mcploupe does not read", path,
			settings.Version)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return settings, fmt.Errorf("%s, line %d: there is no setting %s. There are theme, graphics, save-dir and keys",
			path, line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		// the rest of the message names Go's types, which would not help
		cause, _, _ := strings.Cut(strings.TrimPrefix(fault.Error(), "toml: "), " into ")
		return settings,
			fmt.Errorf(`%s, line %d: %s. Any value but the version is written with quotes, as in theme = "dark"`, path,
				line, cause)
	} else if err != nil {
		return settings, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}
