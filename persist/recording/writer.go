package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"

	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Writer adds to a recording. It is safe for concurrent use, by other processes too.
type Writer struct {
	path  string
	mu    sync.Mutex
	index index
	// tornBytes counts what killed runs had begun, and this writer has removed.
	tornBytes int64
}

// NewWriter starts a recording, or goes on with the one at path. Any other file is left alone.
func NewWriter(path string) (*Writer, error) {
	w := &Writer{path: path}
	return w, w.edit(func(*os.File) error { return nil })
}

// TornBytes returns how much has been removed from the file's end because it was not whole.
func (w *Writer) TornBytes() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tornBytes
}

// edit has the file to itself, brought up to date and without any frame that a killed run began.
func (w *Writer) edit(add func(*os.File) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	file, err := lockedfile.OpenFile(w.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < w.index.end { // it has been deleted or replaced
		w.index = index{}
	}
	if err := w.index.extend(file, info.Size()); err != nil {
		return fmt.Errorf("%s is left as it is: %w", w.path, err)
	}
	w.tornBytes += info.Size() - w.index.end
	w.index.steps = nil // only a reader needs them
	_, err = file.Seek(w.index.end, io.SeekStart)
	err = errors.Join(err, file.Truncate(w.index.end))
	if err == nil && w.index.end == 0 {
		err = json.NewEncoder(file).Encode(header{format, version})
	}
	if err != nil {
		return err
	}
	return add(file.File)
}

func writeFrame(file *os.File, f frame, body io.Reader) error {
	if err := json.NewEncoder(file).Encode(f); err != nil {
		return err
	}
	if _, err := io.CopyN(file, body, f.Size); err != nil {
		return err
	}
	_, err := file.WriteString("\n")
	return err
}

// Begin notes the server. A recording is of one server.
func (w *Writer) Begin(server Server) error {
	return w.edit(func(file *os.File) error {
		if was := w.index.server; was != nil && was.Name != server.Name {
			return fmt.Errorf("%s is a recording of another server, %s; record this one in a file of its own",
				w.path, was.Name)
		}
		return writeFrame(file, frame{Server: &server}, &bytes.Buffer{})
	})
}

// AddList adds a list, unless it is as it was.
func (w *Writer) AddList(kind string, definitions jsondoc.Value) error {
	text := []byte(definitions.Raw())
	return w.edit(func(file *os.File) error {
		if last := w.index.lists[kind]; last.size == int64(len(text)) {
			if was, err := last.read(file); err == nil && bytes.Equal(was, text) {
				return nil
			}
		}
		return writeFrame(file, frame{List: kind, Size: int64(len(text))}, bytes.NewReader(text))
	})
}

// AddStep adds a request and its outcome, after those of its blobs that the file does not have yet.
func (w *Writer) AddStep(step Step, outcome history.Outcome) error {
	return w.edit(func(file *os.File) error {
		outcome.Source.Binaries = maps.Clone(outcome.Source.Binaries)
		written := map[string]bool{}
		for placeholder, binary := range outcome.Source.Binaries {
			if binary.File == nil {
				continue
			}
			if _, isKnown := w.index.blobs[binary.File.SHA256]; !isKnown && !written[binary.File.SHA256] {
				if err := writeBlob(file, binary.File); err != nil {
					return err
				}
				written[binary.File.SHA256] = true
			}
			portable, saved := *binary, *binary.File
			saved.Path, portable.File = filepath.Base(saved.Path), &saved
			outcome.Source.Binaries[placeholder] = &portable
		}
		var body bytes.Buffer
		if err := outcome.Encode(&body); err != nil {
			return err
		}
		// the frame has a line's end of its own
		return writeFrame(file, frame{Step: &step, Size: int64(body.Len() - 1)}, &body)
	})
}

func writeBlob(file *os.File, saved *result.File) error {
	content, err := os.Open(saved.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	return writeFrame(file, frame{Blob: saved.SHA256, Size: saved.Size}, content)
}
