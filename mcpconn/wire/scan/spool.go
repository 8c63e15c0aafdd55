package scan

import (
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"

	"mcploupe/persist/blobs"
	"mcploupe/result/jsondoc"
)

// SpoolInMemory is how much of a string is held before it goes to disk.
const SpoolInMemory = 256 << 10

// A spool holds a string, exactly as it was written, until the scanner knows
// whether it is a blob. All but the newest bytes wait on disk.
type spool struct {
	store  *blobs.Store
	limits Limits

	isDataURI bool // known once the spool has spilled or been closed
	file      *os.File
	onDisk    int64
	tail      []byte
	diskErr   error // why tail stopped moving to disk
	lost      error // why input was dropped
}

// add takes the next piece of the string.
func (s *spool) add(p []byte) {
	switch {
	case s.lost != nil:
	case s.size() > max(s.limits.Message, 2*s.limits.Blob):
		s.lost = blobTooLarge(s.limits.Blob)
	case s.diskErr != nil && int64(len(s.tail)) > s.limits.Message:
		s.lost = s.diskErr
	default:
		s.tail = append(s.tail, p...)
		if len(s.tail) >= SpoolInMemory && s.diskErr == nil {
			s.spill()
		}
	}
}

func (s *spool) spill() {
	s.finish()
	if s.file == nil {
		s.file, s.diskErr = s.store.Scratch()
		if s.diskErr != nil {
			return
		}
	}
	var n int
	n, s.diskErr = s.file.Write(s.tail)
	s.onDisk += int64(n)
	s.tail = append(s.tail[:0], s.tail[n:]...)
}

// finish looks at the start of the string while that is still in memory.
func (s *spool) finish() {
	if s.onDisk == 0 {
		_, length := dataHeader(s.tail)
		s.isDataURI = length > 0
	}
}

// isPlausibleBlob tells base64 from a short word, path or hash, which may well decode too.
func (s *spool) isPlausibleBlob() bool {
	const longerThanAnyHash = 200
	if s.size() > longerThanAnyHash {
		return true
	}
	text, _ := jsondoc.Parse(slices.Concat([]byte(`"`), s.tail, []byte(`"`)))
	content, err := base64.StdEncoding.DecodeString(text.Str())
	if err != nil || len(content) == 0 {
		return false
	}
	detected := mimetype.Detect(content)
	hasSignature := detected.Extension() != "" && !detected.Is("text/plain")
	return strings.HasSuffix(text.Str(), "=") || hasSignature || len(content) > 6 && utf8.Valid(content)
}

func (s *spool) size() int64 { return s.onDisk + int64(len(s.tail)) }

// writeTo copies the string to w.
func (s *spool) writeTo(w io.Writer) error {
	if s.lost != nil {
		return s.lost
	}
	if s.onDisk > 0 {
		if _, err := io.Copy(w, io.NewSectionReader(s.file, 0, s.onDisk)); err != nil {
			return err
		}
	}
	_, err := w.Write(s.tail)
	return err
}

// quoted returns the string as JSON.
func (s *spool) quoted() ([]byte, error) {
	text := bytes.NewBuffer(make([]byte, 0, s.size()+2))
	text.WriteByte('"')
	err := s.writeTo(text)
	text.WriteByte('"')
	return text.Bytes(), err
}

func (s *spool) discard() {
	if s != nil && s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
