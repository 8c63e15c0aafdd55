package blobs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// ownMark starts the name of an empty folder beside each one that files were saved in. It has the version of this layout.
const ownMark = ".mcploupe-v1-"

func (s *Store) makeFolder() error {
	root, server := filepath.Split(s.folder)
	return errors.Join(os.MkdirAll(s.folder, 0o700), os.MkdirAll(filepath.Join(root, ownMark+server), 0o700))
}

var savedName = regexp.MustCompile(`^[\pL\pN_-]+-([0-9a-f]{8})(-\d+)?(\.\w+)+$`)

// A Saved is a file that has the place and the name of one that mcploupe saved.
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
		server, isMark := strings.CutPrefix(mark.Name(), ownMark)
		folder := filepath.Join(root, server)
		if info, err := os.Lstat(folder); !isMark || server != SafeName(server, "server") || err != nil || !info.IsDir() {
			continue
		}
		files, readErr := os.ReadDir(folder)
		err = errors.Join(err, readErr)
		for _, file := range files {
			if info, err := file.Info(); err == nil && info.Mode().IsRegular() && savedName.MatchString(file.Name()) {
				all = append(all, Saved{server, filepath.Join(folder, file.Name()), info.Size(), info.ModTime()})
			}
		}
	}
	return all, err
}

// IsUntouched reports whether the file still has the content that its name was made from.
func (s Saved) IsUntouched() bool {
	return strings.HasPrefix(sumOf(s.Path), savedName.FindStringSubmatch(filepath.Base(s.Path))[1])
}
