package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize"

	"mcploupe/persist/history"
	"mcploupe/result/jsondoc"
)

// A Reader is an open recording, which may be a stranger's. It is safe for concurrent use.
type Reader struct {
	file  *os.File
	index index
	// maxMessage bounds a list or an outcome, and maxBlob a blob.
	maxMessage, maxBlob int64
	// TornBytes is the size of a last frame that is not whole, and so is left out.
	TornBytes int64
}

// Open indexes a recording. It reads no list, outcome or blob yet.
func Open(path string, maxMessage, maxBlob int64) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, maxMessage: maxMessage, maxBlob: maxBlob}
	info, err := file.Stat()
	if err == nil {
		err = r.index.extend(file, info.Size())
		r.TornBytes = info.Size() - r.index.end
	}
	if err == nil && r.index.server == nil {
		err = errors.New("nothing has been recorded in it")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be replayed: %w", path, err), file.Close())
	}
	return r, nil
}

// Close closes the file.
func (r *Reader) Close() { _ = r.file.Close() }

// Server returns what the server said of itself.
func (r *Reader) Server() Server { return *r.index.server }

// Steps returns the recorded requests, oldest first.
func (r *Reader) Steps() []*Step { return r.index.steps }

func (e extent) read(file io.ReaderAt) ([]byte, error) {
	content := make([]byte, e.size)
	_, err := file.ReadAt(content, e.offset)
	return content, err
}

func (r *Reader) read(body extent) ([]byte, error) {
	if body.size > r.maxMessage {
		return nil, fmt.Errorf("it is larger than %s, the limit that --max-message sets",
			humanize.IBytes(uint64(r.maxMessage)))
	}
	return body.read(r.file)
}

// List returns the definitions of a kind. They are missing if that list was not recorded.
func (r *Reader) List(kind string) (jsondoc.Value, error) {
	body, ok := r.index.lists[kind]
	if !ok {
		return jsondoc.Value{}, nil
	}
	text, err := r.read(body)
	if err != nil {
		return jsondoc.Value{}, err
	}
	return jsondoc.Parse(text)
}

// Outcome returns what came of a step. Of each file in it, only the SHA-256 is of use.
func (r *Reader) Outcome(step *Step) (history.Outcome, error) {
	text, err := r.read(step.body)
	if err != nil {
		return history.Outcome{}, err
	}
	outcome, err := history.DecodeOutcome(text)
	if err == nil && outcome.Failure == nil && outcome.Source.Raw.Kind() != jsondoc.Object {
		err = errors.New("it has no result")
	}
	return outcome, err
}

// CopyBlob writes a blob, and fails if it is not what its SHA-256 says.
func (r *Reader) CopyBlob(w io.Writer, sum string) error {
	body, ok := r.index.blobs[sum]
	if !ok {
		return errors.New("it is not in this recording")
	} else if body.size > r.maxBlob {
		return fmt.Errorf("it is larger than %s, the limit that --max-blob sets", humanize.IBytes(uint64(r.maxBlob)))
	}
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), io.NewSectionReader(r.file, body.offset, body.size)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != sum {
		return errors.New("its bytes in the recording are damaged")
	}
	return nil
}
