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
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcploupe/persist/atomicfile"
	"mcploupe/result/jsondoc"
)

const (
	format, version = "mcploupe-baseline", 1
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
}

type manifest struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Entries []Entry `json:"entries"`
}

// A Baseline is a folder and its entries.
type Baseline struct {
	Folder  string
	Entries map[Key]Entry
}

var contentName = regexp.MustCompile(`^[0-9a-f]{64}(\.\w+)+$`)

// Load reads a baseline, or fails with fs.ErrNotExist and returns an empty one.
func Load(folder string) (*Baseline, error) {
	b, path := &Baseline{Folder: folder, Entries: map[Key]Entry{}}, filepath.Join(folder, manifestName)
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
	case m.Version != version:
		return b, fmt.Errorf("%s is of format %d, which this version of mcploupe does not read", path, m.Version)
	}
	for _, entry := range m.Entries {
		if slices.ContainsFunc(entry.Contents, func(c Content) bool { return c.File != "" && !contentName.MatchString(c.File) }) {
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
	if _, err = io.Copy(sum, io.NewSectionReader(file, 0, content.Size+1)); err == nil && hex.EncodeToString(sum.Sum(nil)) != content.SHA256 {
		err = errors.New("it has been changed since it was saved")
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Keep stores a content's bytes, unless they are there already. It is safe for concurrent use.
func (b *Baseline) Keep(content Content, write func(io.Writer) error) error {
	if kept, err := b.Open(content); err == nil {
		return kept.Close()
	}
	folder := filepath.Join(b.Folder, contentFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	_ = atomicfile.Create(filepath.Join(folder, ".gitattributes"), func(w io.Writer) error { // as a rule, it is there
		_, err := io.WriteString(w, "* -text\n")
		return err
	})
	return atomicfile.Replace(filepath.Join(folder, content.File), write)
}

// Save makes entries the baseline, all at once, and then removes the content that only the earlier ones had.
func (b *Baseline) Save(entries map[Key]Entry) error {
	m := manifest{format, version, slices.SortedFunc(maps.Values(entries), func(a, b Entry) int {
		return strings.Compare(a.Subject+" "+a.ID, b.Subject+" "+b.ID)
	})}
	if err := os.MkdirAll(b.Folder, 0o700); err != nil {
		return err
	}
	err := atomicfile.Replace(filepath.Join(b.Folder, manifestName), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(m)
	})
	root, openErr := os.OpenRoot(b.Folder)
	if err = errors.Join(err, openErr); err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	inUse := filesOf(entries)
	for file := range filesOf(b.Entries) {
		if !inUse[file] && file != "" {
			_ = root.Remove(filepath.Join(contentFolder, file)) // one that stays does no harm
		}
	}
	return nil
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
