// Package baseline keeps what a server offered at one time, in a folder that suits version control.
package baseline

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

const (
	format, version = "mcploupe-baseline", 2
	manifestName    = "baseline.json"
	contentFolder   = "content"
)

// A Key names an entry.
type Key struct {
	Subject string `json:"kind"` // resource, template, tool, prompt or call
	ID      string `json:"id"`
}

// An Entry is something that was listed, and what reading it gave, if it was read.
type Entry struct {
	Key
	Definition jsondoc.Value `json:"definition,omitzero"`
	WasRead    bool          `json:"read,omitempty"`
	Contents   []Content     `json:"contents,omitempty"`
}

// A Content is one text or file of a result.
type Content struct {
	Label  string `json:"label"`
	MIME   string `json:"mimeType,omitempty"`
	IsText bool   `json:"text,omitempty"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
	// File is its name in the content folder. It is empty for bytes that were not kept.
	File string `json:"file,omitempty"`
	// Masked counts the secrets that were masked in a text.
	Masked int `json:"masked,omitempty"`
	// IsFromVersion1 is set until it is read again. That version did not count its masks, and knew fewer types.
	IsFromVersion1 bool `json:"fromVersion1,omitempty"`
}

type manifest struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Server  string  `json:"server,omitempty"`
	Entries []Entry `json:"entries"`
}

// A Baseline is a folder and its entries.
type Baseline struct {
	Folder string
	// Server is the name that the server gave itself. Version 1 has none.
	Server  string
	Entries map[Key]Entry
}

var contentName = lazy.Regexp(`^[0-9a-f]{64}(\.\w+)+$`)

// Load reads a baseline, or fails with fs.ErrNotExist and returns an empty one.
func Load(folder string) (*Baseline, error) {
	b := &Baseline{Folder: folder, Entries: map[Key]Entry{}}
	path := filepath.Join(folder, manifestName)
	text, err := os.ReadFile(path)
	if err != nil {
		return b, err
	}
	var m manifest
	switch err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &m); {
	case err != nil:
		return b, fmt.Errorf("%s is damaged: %w", path, err)
	case m.Format != format:
		return b, fmt.Errorf("%s is not an mcploupe baseline", path)
	case m.Version < 1 || m.Version > version:
		return b, fmt.Errorf("%s is of format %d, which this version of mcploupe does not read", path, m.Version)
	}
	b.Server = m.Server
	for _, entry := range m.Entries {
		for i := range entry.Contents {
			entry.Contents[i].IsFromVersion1 = entry.Contents[i].IsFromVersion1 || m.Version == 1
		}
		if slices.ContainsFunc(entry.Contents, func(c Content) bool {
			return c.File != "" && !contentName().MatchString(c.File)
		}) {
			return b, fmt.Errorf("%s is damaged: %s names a file outside its folder", path, entry.ID)
		}
		b.Entries[entry.Key] = entry
	}
	return b, nil
}

// Open opens a content's bytes, if they are still what they were. A baseline may come with a
// repository, so no link is followed out of it.
func (b *Baseline) Open(content Content) (*os.File, error) {
	if content.File == "" {
		return nil, errors.New("its bytes were not kept")
	}
	file, err := os.OpenInRoot(b.Folder, filepath.Join(contentFolder, content.File))
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, io.NewSectionReader(file, 0, content.Size+1))
	if err == nil && hex.EncodeToString(sum.Sum(nil)) != content.SHA256 {
		err = errors.New("it has been changed since it was saved")
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
