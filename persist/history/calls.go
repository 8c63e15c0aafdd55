package history

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"mcploupe/persist/atomicfile"
)

// A Call is a request that the user has saved under a name.
type Call struct {
	Version int    `json:"version"`
	Label   string `json:"-"` // the file's name
	Server  Server `json:"server"`
	Request
}

// A Server is how to reach a call's server. Headers and variables may be secret, so only their names are kept.
type Server struct {
	Key     string   `json:"key"` // the name of its history's folder
	Demo    bool     `json:"demo,omitempty"`
	Command []string `json:"command,omitempty"`
	Dir     string   `json:"cwd,omitempty"`
	URL     string   `json:"url,omitempty"`
	Headers []string `json:"headers,omitempty"`
	Env     []string `json:"env,omitempty"`
	// Flags are the others that it takes, each as --name=value.
	Flags []string `json:"flags,omitempty"`
}

// Calls is the folder of saved calls, for all servers.
type Calls string

// Names are in lower case because some file systems ignore case.
var validLabel = regexp.MustCompile(`^[\p{Ll}\p{Lo}\d][\p{Ll}\p{Lo}\d_-]*$`)

func (c Calls) path(label string) (string, error) {
	if label = strings.ToLower(label); !validLabel.MatchString(label) || utf8.RuneCountInString(label) > 60 {
		return "", fmt.Errorf("%q will not do as a name: use up to 60 letters, digits, - and _", label)
	}
	return filepath.Join(string(c), label+".json"), nil
}

// Save keeps a call. Unless told to replace one of the same name, it fails with fs.ErrExist.
func (c Calls) Save(call Call, replace bool) error {
	path, err := c.path(call.Label)
	if err == nil {
		err = os.MkdirAll(string(c), 0o700)
	}
	if err != nil {
		return err
	}
	call.Version = Version
	write := func(w io.Writer) error { return writeLines(w, call) }
	if replace {
		return atomicfile.Replace(path, write)
	}
	return atomicfile.Create(path, write)
}

func noSuchCall(label string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("no call is saved as %q", label)
	}
	return err
}

// Load returns the call of a name.
func (c Calls) Load(label string) (call Call, _ error) {
	path, err := c.path(label)
	if err == nil {
		err = read(path, &call, &call.Version, nil)
	}
	call.Label = strings.ToLower(label)
	return call, noSuchCall(label, err)
}

// List returns the calls by name, and an error for those that cannot be read.
func (c Calls) List() (calls []Call, _ error) {
	paths, err := filesIn(string(c), ".json")
	for _, path := range paths {
		if call, loadErr := c.Load(strings.TrimSuffix(filepath.Base(path), ".json")); loadErr == nil {
			calls = append(calls, call)
		} else {
			err = loadErr
		}
	}
	return calls, err
}

// Forget removes the call of a name.
func (c Calls) Forget(label string) error {
	path, err := c.path(label)
	if err == nil {
		err = os.Remove(path)
	}
	return noSuchCall(label, err)
}
