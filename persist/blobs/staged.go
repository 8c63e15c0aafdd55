package blobs

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"mcploupe/persist/atomicfile"
	"mcploupe/result"
)

// Staged is a blob on its way to disk. Write and Close it, then either Commit
// or Discard it.
type Staged struct {
	store *Store
	file  *os.File
	hash  hash.Hash
	size  int64
	head  []byte // enough to tell its type
}

const headSize = 4 << 10

// Stage starts a new blob.
func (s *Store) Stage() (*Staged, error) {
	file, err := s.Scratch()
	if err != nil {
		return nil, err
	}
	return &Staged{store: s, file: file, hash: sha256.New()}, nil
}

func (s *Staged) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	s.hash.Write(p[:n])
	s.size = s.size + int64(n)
	s.head = append(s.head, p[:min(n, headSize-len(s.head))]...)
	return n, s.store.explain(err)
}

// Close ends the writing.
func (s *Staged) Close() error { return s.file.Close() }

// Discard removes the staging file. It may follow Commit or another Discard.
func (s *Staged) Discard() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
	s.head = nil
}

// Commit gives the blob its name, made from source (a URI or a tool's name),
// its hash and its type. A file that already holds the same bytes is reused;
// one that holds other bytes is left alone.
func (s *Staged) Commit(source, declaredMIME string) (*result.File, error) {
	defer s.Discard()
	if err := os.MkdirAll(s.store.folder, 0o700); err != nil {
		return nil, s.store.explain(err)
	}
	if s.store.Mask != nil {
		source = s.store.Mask(source)
	}
	mime, extension, contradicted := chooseType(declaredMIME, extensionOf(source), detect(s.head, declaredMIME),
		s.size == 0)
	file := &result.File{
		Size: s.size, SHA256: hex.EncodeToString(s.hash.Sum(nil)), MIME: mime, IsMislabelled: contradicted,
	}
	base := filepath.Join(s.store.folder, stem(source)+"-"+file.SHA256[:8])
	file.Path = base + extension
	for copyNumber := 2; !holds(file); copyNumber++ {
		switch err := s.publish(file.Path); {
		case err == nil:
			claim(file.Path)
			return file, nil
		case !errors.Is(err, fs.ErrExist):
			return nil, s.store.explain(err)
		case !holds(file): // another instance may have saved the same bytes just now
			file.Path = fmt.Sprintf("%s-%d%s", base, copyNumber, extension)
		}
	}
	_ = os.Chtimes(file.Path, time.Time{}, time.Now()) // its age is that of its last arrival
	return file, nil
}

// Put saves what write writes, as Commit does.
func (s *Store) Put(source, declaredMIME string, write func(io.Writer) error) (*result.File, error) {
	staged, err := s.Stage()
	if err != nil {
		return nil, err
	}
	defer staged.Discard()
	if err := errors.Join(write(staged), staged.Close()); err != nil {
		return nil, err
	}
	return staged.Commit(source, declaredMIME)
}

// publish makes the whole file appear at path, or fails with fs.ErrExist.
func (s *Staged) publish(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	file, err := os.OpenFile(s.file.Name(), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return atomicfile.Publish(s.file.Name(), path)
}

// holds reports whether want.Path is a regular file with the wanted bytes.
func holds(want *result.File) bool {
	info, err := os.Lstat(want.Path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != want.Size {
		return false
	}
	return sumOf(want.Path) == want.SHA256
}

// sumOf returns a file's SHA-256, or "" if it cannot be read.
func sumOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	if err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}
