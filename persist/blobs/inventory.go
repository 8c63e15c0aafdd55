package blobs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mcploupe/result/lazy"
)

// ledgerPrefix starts the name of a folder beside each server's. It has the version of this layout.
const ledgerPrefix = ".mcploupe-v1-"

// claimOf returns the empty folder that says that a file was saved by us, and is no copy of the user's.
func claimOf(path string) string {
	folder, name := filepath.Split(path)
	root, server := filepath.Split(filepath.Clean(folder))
	return filepath.Join(root, ledgerPrefix+server, fmt.Sprintf("%x", sha256.Sum256([]byte(name)))[:16])
}

// if this fails, the only harm is that the file is never pruned
func claim(path string) { _ = os.MkdirAll(claimOf(path), 0o700) }

var savedName = lazy.Regexp(`^[\pL\pN_-]+-([0-9a-f]{8})(-\d+)?(\.\w+)+$`)

// A Saved is a file that mcploupe saved.
type Saved struct {
	Server, Path string
	Size         int64
	Time         time.Time // when it last arrived
}

// Inventory returns the saved files under a root, by server and name. It follows no link.
func Inventory(root string) ([]Saved, error) {
	marks, err := os.ReadDir(root)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []Saved
	for _, mark := range marks {
		server, isMark := strings.CutPrefix(mark.Name(), ledgerPrefix)
		folder := filepath.Join(root, server)
		if info, err := os.Lstat(folder); !isMark || server != SafeName(server, "server") || err != nil ||
			!info.IsDir() {
			continue
		}
		files, readErr := os.ReadDir(folder)
		err = errors.Join(err, readErr)
		for _, file := range files {
			path := filepath.Join(folder, file.Name())
			_, unclaimed := os.Lstat(claimOf(path))
			info, err := file.Info()
			if err == nil && unclaimed == nil && info.Mode().IsRegular() && savedName().MatchString(file.Name()) {
				all = append(all, Saved{server, path, info.Size(), info.ModTime()})
			}
		}
	}
	return all, err
}

// IsUntouched reports whether the file still has the content that its name was made from.
func (s Saved) IsUntouched() bool {
	return strings.HasPrefix(sumOf(s.Path), savedName().FindStringSubmatch(filepath.Base(s.Path))[1])
}

// Delete removes the file.
func (s Saved) Delete() error {
	if err := os.Remove(s.Path); err != nil {
		return err
	}
	return os.RemoveAll(claimOf(s.Path))
}
