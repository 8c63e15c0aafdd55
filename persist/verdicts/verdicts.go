// Package verdicts keeps what the user thought of content, by its SHA-256.
package verdicts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"mcploupe/persist/atomicfile"
	"mcploupe/persist/folders"
	"mcploupe/result"
)

const version = 1

// A Store is a folder with a file for each verdict, so that two instances never write over each other's.
type Store string

type stored struct {
	Version int         `json:"version"`
	Mark    result.Mark `json:"verdict"`
	Note    string      `json:"note,omitempty"`
	Time    time.Time   `json:"time"`
}

func (s Store) path(sum string) string { return folders.Join(string(s), sum+".json") }

// Get returns the verdict on some content, which is the zero one if there is none.
func (s Store) Get(sum string) (result.Verdict, error) {
	text, err := os.ReadFile(s.path(sum))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return result.Verdict{}, nil
	}
	var v stored
	if err == nil {
		err = json.Unmarshal(text, &v)
	}
	if err == nil && v.Version != version {
		err = fmt.Errorf("it is of format %d, which this version of mcploupe does not read", v.Version)
	}
	if err != nil {
		return result.Verdict{}, fmt.Errorf("%s: %w", s.path(sum), err)
	}
	return result.Verdict{Mark: v.Mark, Note: v.Note, Time: v.Time}, nil
}

// Put keeps a verdict. One without a mark removes what there is.
func (s Store) Put(sum string, verdict result.Verdict) error {
	if verdict.Mark == "" {
		return os.RemoveAll(s.path(sum))
	}
	if err := folders.Make(string(s)); err != nil {
		return err
	}
	return atomicfile.Replace(s.path(sum), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(stored{version, verdict.Mark, verdict.Note, verdict.Time})
	})
}
