package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"mcploupe/app"
)

// prepareFile makes a flag's path absolute, and refuses one that has anything but an earlier file of its own kind.
func prepareFile(path *string, kind string, isOwn func(start []byte) bool, otherFlags ...string) (err error) {
	if *path == "" {
		return nil
	}
	*path, err = app.Absolute(*path)
	if err != nil {
		return err
	}
	for _, other := range otherFlags {
		if absolute, _ := app.Absolute(other); other != "" && absolute == *path {
			return fmt.Errorf("%s is named by two flags, and one would write over the other", *path)
		}
	}
	info, err := os.Stat(*path)
	if errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(filepath.Dir(*path), 0o700)
	} else if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", *path)
	}
	start, err := startOf(*path)
	if err == nil && len(start) > 0 && !isOwn(start) {
		return fmt.Errorf("%s is not a %s of mcploupe's, so it is left as it is. Name another file, or delete it first",
			*path, kind)
	}
	return err
}

func startOf(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 64<<10))
}
