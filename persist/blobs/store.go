// Package blobs keeps binary content on disk. Bytes go to a staging file as
// they arrive, and get their final name once they are whole.
package blobs

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"mcploupe/persist/folders"
)

const (
	stagingFolder = ".staging"
	stagingPrefix = "partial-"
	// staleAfter is the age at which a staging file is taken for the remains of a killed run.
	staleAfter = 24 * time.Hour
)

// A Store is the folder for one server's files. It touches the disk only when
// there is something to save, and is safe for concurrent use.
type Store struct {
	// Mask, if it is set before the store is used, takes the secrets out of what a name is made from.
	Mask func(string) string

	folder, staging string
	prefix          string // of this store's staging files
	sweep           sync.Once
}

// NewStore returns the store for a server under root, an absolute path. Under "" it saves nothing.
func NewStore(root, server string) *Store {
	return &Store{
		folder:  folders.Join(root, SafeName(server, "server")),
		staging: folders.Join(root, stagingFolder),
		prefix:  stagingPrefix + rand.Text() + "-",
	}
}

// Folder returns where the server's files go.
func (s *Store) Folder() string { return s.folder }

// Scratch creates a private file in the staging folder. The caller removes it.
func (s *Store) Scratch() (*os.File, error) {
	if err := folders.Make(s.staging); err != nil {
		return nil, s.explain(err)
	}
	s.sweep.Do(func() { s.removeStaged(stagingPrefix, staleAfter) })
	file, err := os.CreateTemp(s.staging, s.prefix+"*")
	return file, s.explain(err)
}

// explain names the user's folder in place of a staging file, and the way out.
func (s *Store) explain(err error) error {
	if errors.Is(err, folders.ErrNoHome) {
		return fmt.Errorf("%w. --save-dir chooses one", err)
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be written to (%w). --save-dir chooses another folder",
			filepath.Dir(s.folder), fault.Err)
	}
	return err
}

// Close removes whatever transfers that were cut short have left in staging.
func (s *Store) Close() { s.removeStaged(s.prefix, 0) }

func (s *Store) removeStaged(prefix string, minAge time.Duration) {
	entries, _ := os.ReadDir(s.staging) // best effort: a later run tries again
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), prefix) && time.Since(info.ModTime()) >= minAge {
			_ = os.Remove(filepath.Join(s.staging, entry.Name()))
		}
	}
}
