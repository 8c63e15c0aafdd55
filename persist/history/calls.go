package history

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mcploupe/persist/atomicfile"
	"mcploupe/persist/folders"
	"mcploupe/result/lazy"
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
var validLabel = lazy.Regexp(`^[\p{Ll}\p{Lo}\d][\p{Ll}\p{Lo}\d_-]*$`)

// CheckLabel says why a call cannot have a name, if it cannot.
func CheckLabel(label string) error {
	if !validLabel().MatchString(strings.ToLower(label)) || utf8.RuneCountInString(label) > 60 {
		return errors.New("a call's name is up to 60 letters, digits, - and _, with no spaces")
	}
	return nil
}

func (c Calls) path(label string) (string, error) {
	if c == "" {
		return "", folders.ErrNoHome
	}
	return filepath.Join(string(c), strings.ToLower(label)+".json"), CheckLabel(label)
}

// Number returns the number that a name starts with and the words after it, or else 0 and the whole name.
func Number(label string) (int, string) {
	digits, rest, _ := strings.Cut(strings.Replace(label, "_", "-", 1), "-")
	number, err := strconv.Atoi(digits)
	if err == nil && rest != "" && len(digits) <= 3 { // so that a year is not taken for such a number
		return number, rest
	}
	return 0, label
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

// List returns the calls by their number and name, and an error for those that cannot be read.
func (c Calls) List() (calls []Call, _ error) {
	paths, err := filesIn(string(c), ".json")
	for _, path := range paths {
		if call, loadErr := c.Load(strings.TrimSuffix(filepath.Base(path), ".json")); loadErr == nil {
			calls = append(calls, call)
		} else {
			err = loadErr
		}
	}
	slices.SortStableFunc(calls, func(a, b Call) int {
		first, _ := Number(a.Label)
		second, _ := Number(b.Label)
		return first - second
	})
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
