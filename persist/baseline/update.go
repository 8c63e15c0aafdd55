package baseline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"mcploupe/persist/atomicfile"
)

// An Update is a baseline that no other process can change until it is closed.
type Update struct {
	*Baseline
	lock *lockedfile.File
	// unused are the files to remove on closing: those that were added, or once saved, those that are no longer named.
	unused map[string]bool
}

// BeginUpdate waits for any other update to end, and then reads the baseline as that has left it.
func BeginUpdate(folder string) (*Update, error) {
	contents := filepath.Join(folder, contentFolder)
	if err := os.MkdirAll(contents, 0o700); err != nil {
		return nil, err
	}
	// The lock is on a file that every baseline has, so that it adds none to version control.
	attributes := filepath.Join(contents, ".gitattributes")
	if info, err := os.Lstat(attributes); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", attributes)
	}
	lock, err := lockedfile.OpenFile(attributes, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	u := &Update{lock: lock, unused: map[string]bool{}}
	u.Baseline, err = Load(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if info, statErr := lock.Stat(); err == nil && statErr == nil && info.Size() == 0 {
		_, err = io.WriteString(lock, "* -text\n")
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	removePartial(folder)
	removePartial(contents)
	return u, nil
}

// removePartial removes what a killed update was writing.
func removePartial(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), atomicfile.TempPrefix) {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // the next update tries again
		}
	}
}

// Keep stores a content's bytes, unless they are there already.
func (u *Update) Keep(content Content, write func(io.Writer) error) error {
	kept, err := u.Open(content)
	if err == nil {
		return kept.Close()
	}
	if errors.Is(err, fs.ErrNotExist) {
		u.unused[content.File] = true
	}
	return atomicfile.Replace(filepath.Join(u.Folder, contentFolder, content.File), write)
}

// Save makes entries the baseline, all at once.
func (u *Update) Save(server string, entries map[Key]Entry) error {
	m := manifest{format, version, server, slices.SortedFunc(maps.Values(entries), func(a, b Entry) int {
		return strings.Compare(a.Subject+" "+a.ID, b.Subject+" "+b.ID)
	})}
	err := atomicfile.Replace(filepath.Join(u.Folder, manifestName), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(m)
	})
	if err == nil {
		maps.Copy(u.unused, filesOf(u.Entries))
		u.Entries = entries
	}
	return err
}

// Close removes the content that the baseline does not name, and lets the next update begin.
func (u *Update) Close() {
	defer func() { _ = u.lock.Close() }()
	root, err := os.OpenRoot(u.Folder)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	inUse := filesOf(u.Entries)
	for file := range u.unused {
		if !inUse[file] && file != "" {
			_ = root.Remove(filepath.Join(contentFolder, file)) // one that stays does no harm
		}
	}
}

func filesOf(entries map[Key]Entry) map[string]bool {
	files := map[string]bool{}
	for _, entry := range entries {
		for _, content := range entry.Contents {
			files[content.File] = true
		}
	}
	return files
}
