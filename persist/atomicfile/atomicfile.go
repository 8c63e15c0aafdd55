// Package atomicfile writes private files that appear whole or not at all.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that is still being written.
const TempPrefix = ".mcploupe-partial-"

// Create writes a new file. It fails with fs.ErrExist if there is one at path, and leaves that alone.
func Create(path string, write func(io.Writer) error) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	return viaTemp(path, write, Publish)
}

// Replace writes a file, in place of any at path.
func Replace(path string, write func(io.Writer) error) error { return viaTemp(path, write, os.Rename) }

func viaTemp(path string, write func(io.Writer) error, finish func(temp, path string) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), TempPrefix+"*")
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		fault.Path = filepath.Dir(path) // the user never heard of the temporary name
	}
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return finish(file.Name(), path)
}

// Publish gives a finished file its name, or fails with fs.ErrExist. The caller removes temp.
func Publish(temp, path string) error {
	// Unlike a rename, a link cannot replace a file that appeared meanwhile.
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Rename(temp, path) // FAT and some network disks have no links
}
