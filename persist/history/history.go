// Package history keeps requests and their outcomes, and calls that the user has named.
//
// Each is a file of its own that appears whole, so instances need no lock and
// a kill can lose only what was being written.
package history

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mcploupe/persist/atomicfile"
	"mcploupe/persist/folders"
	"mcploupe/result/jsondoc"
)

const (
	// Version is that of both formats. A file of a later version is left alone.
	Version = 1

	// MaxRecords and maxBytes bound one server's history.
	MaxRecords = 500
	maxBytes   = 128 << 20
	// LargeResult is the size past which a result may be dropped while its request stays.
	// MaxRecords smaller ones fit in maxBytes.
	LargeResult = 64 << 10

	extension = ".jsonl"
)

// A Request is what was asked.
type Request struct {
	Kind      string        `json:"kind"` // resource, template, tool or prompt
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Arguments jsondoc.Value `json:"arguments,omitzero"`
	// LeftOut lists the arguments that were not stored, by path.
	LeftOut []jsondoc.Path `json:"leftOut,omitempty"`
}

// A Record is the first line of a file. The second is its Outcome.
type Record struct {
	Version   int       `json:"version"`
	Time      time.Time `json:"time"`
	ElapsedMS int64     `json:"elapsedMs"`
	Status    string    `json:"status"` // ok, failed or cancelled
	Request
	// ResultSum is the SHA-256 of a large result, by which it can still be compared once it is dropped.
	ResultSum string `json:"resultSha256,omitempty"`

	path string
}

// A Store is one server's history.
type Store struct {
	folder   string
	maxBytes int64
}

// NewStore returns the history in a folder, which need not exist yet.
func NewStore(folder string) *Store { return &Store{folder, maxBytes} }

func writeLines[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Add writes a record, and then brings the history within its bounds.
func (s *Store) Add(record *Record, outcome Outcome) error {
	if err := folders.Make(s.folder); err != nil {
		return err
	}
	record.Version = Version
	record.path = filepath.Join(s.folder,
		record.Time.UTC().Format("20060102T150405.000000000Z-")+rand.Text()[:6]+extension)
	err := atomicfile.Create(record.path, record.writer(outcome))
	if err == nil {
		s.prune()
	}
	return err
}

func (r *Record) writer(outcome Outcome) func(io.Writer) error {
	return func(w io.Writer) error { return errors.Join(writeLines(w, r), outcome.Encode(w)) }
}

// List returns the records, oldest first, and an error for those that cannot be read.
func (s *Store) List() ([]*Record, error) {
	paths, err := filesIn(s.folder, extension)
	var records []*Record
	for _, path := range paths {
		record := &Record{path: path}
		if readErr := read(path, record, &record.Version, nil); readErr == nil {
			records = append(records, record)
		} else if !errors.Is(readErr, fs.ErrNotExist) { // as when another instance has just pruned it
			err = readErr
		}
	}
	return records, err
}

// Outcome reads what came of a record's request.
func (r *Record) Outcome() (Outcome, error) {
	var header Record
	var stored storedOutcome
	err := read(r.path, &header, &header.Version, &stored)
	outcome := stored.outcome()
	if outcome.Failure != nil {
		outcome.Failure.ResultSum = header.ResultSum
	}
	return outcome, err
}

// Clear removes every record. It leaves saved files alone.
func (s *Store) Clear() error { return os.RemoveAll(s.folder) }

func filesIn(folder, extension string) (paths []string, _ error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

// read decodes a file's first value, which sets version, and then its second if that is wanted.
func read[T any](path string, first *T, version *int, second *storedOutcome) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder := json.NewDecoder(bufio.NewReader(file))
	err = decoder.Decode(first)
	switch {
	case *version > Version:
		return fmt.Errorf("%s is from a newer mcploupe", path)
	case err == nil && *version < 1:
		err = errors.New("it has no version")
	case err == nil && second != nil:
		err = decoder.Decode(second)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
