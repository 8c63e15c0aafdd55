// Package recording keeps what a server said in one portable file. The file is only ever added to, a
// whole frame at a time, so whatever a killed run had written can still be read.
package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"mcploupe/persist/history"
)

const (
	format  = "mcploupe-recording"
	version = 1
	// maxHead bounds a frame's line. What may be large follows it.
	maxHead = 8 << 20
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A frame is a line of JSON that has one of the first four members, then Size bytes, and then a line's end.
type frame struct {
	Server *Server `json:"server,omitempty"`
	List   string  `json:"list,omitempty"` // its bytes are a JSON list of definitions
	Blob   string  `json:"blob,omitempty"` // the SHA-256 of its bytes
	Step   *Step   `json:"take,omitempty"` // its bytes are an outcome, as in the history
	Size   int64   `json:"size"`
}

// A Server is what the server said of itself. Its address is not kept.
type Server struct {
	Name         string   `json:"name"`
	Title        string   `json:"title,omitempty"`
	Version      string   `json:"version,omitempty"`
	Description  string   `json:"description,omitempty"`
	Protocol     string   `json:"protocol"`
	Instructions string   `json:"instructions,omitempty"`
	Capabilities []string `json:"capabilities,omitempty"`
}

// A Step is one recorded request.
type Step struct {
	history.Request
	Time time.Time `json:"time"`
	// Label is the name of the saved call that it came from, if it did.
	Label string `json:"label,omitempty"`
	// IsIncidental is set for a read that the user did not ask for by itself, such as a preview.
	IsIncidental bool `json:"incidental,omitempty"`
	// IsUnanswered is set if the connection broke or timed out.
	IsUnanswered bool `json:"unanswered,omitempty"`
	// ArgumentsSum tells arguments apart that were too large to keep.
	ArgumentsSum string `json:"argumentsSha256,omitempty"`
	// RequestSum tells requests apart whose secrets were masked. It is kept only if none of those can be guessed.
	RequestSum string `json:"requestSha256,omitempty"`

	body extent
}

type extent struct{ offset, size int64 }

// An index is where things are in a file.
type index struct {
	server *Server
	lists  map[string]extent // the latest of each
	blobs  map[string]extent
	steps  []*Step
	end    int64 // of the last whole frame
}

var errNotRecording = errors.New("it is not an mcploupe recording")

// extend reads the frames from the index's end on. A last frame that is not whole is left out.
func (x *index) extend(file io.ReaderAt, size int64) error {
	if x.lists == nil {
		x.lists, x.blobs = map[string]extent{}, map[string]extent{}
	}
	in := bufio.NewReader(nil)
	for x.end < size {
		in.Reset(io.NewSectionReader(file, x.end, maxHead))
		line, err := in.ReadBytes('\n')
		if x.end == 0 {
			if err := checkHeader(line); err != nil {
				return err
			}
			x.end = int64(len(line))
			continue
		}
		if errors.Is(err, io.EOF) && len(line) < maxHead {
			return nil
		}
		if len(bytes.TrimSpace(line)) == 0 { // as an editor adds
			x.end += int64(len(line))
			continue
		}
		var f frame
		isDamaged := err != nil || json.Unmarshal(line, &f) != nil || f.Size < 0
		body := extent{x.end + int64(len(line)), f.Size}
		isLast := body.size >= size-body.offset
		if isDamaged || isLast && f.isFollowed(io.NewSectionReader(file, body.offset, size-body.offset)) {
			return fmt.Errorf("it is damaged at byte %d, perhaps by an edit, or a copy that changed its line ends",
				x.end)
		} else if isLast {
			return nil
		}
		x.add(f, body)
	}
	return nil
}

// isFollowed tells a frame whose size is wrong, with others behind it, from one that a killed run began.
// A blob may hold anything, even frames, but not its own SHA-256, which the step after it names.
func (f frame) isFollowed(rest io.Reader) bool {
	sign := "\n{" // any other frame's bytes are one line
	if f.Blob != "" {
		sign = f.Blob
	}
	for in := bufio.NewReaderSize(rest, 1<<20+len(sign)); ; {
		piece, err := in.Peek(in.Size())
		if bytes.Contains(piece, []byte(sign)) {
			return true
		}
		if err != nil {
			return false
		}
		_, _ = in.Discard(len(piece) - len(sign))
	}
}

func checkHeader(line []byte) error {
	var h header
	switch {
	case json.Unmarshal(line, &h) != nil || h.Format != format || !bytes.HasSuffix(line, []byte("\n")):
		return errNotRecording
	case h.Version != version:
		return fmt.Errorf("it is a recording of format %d, which this version of mcploupe does not read", h.Version)
	}
	return nil
}

func (x *index) add(f frame, body extent) {
	x.end = body.offset + body.size + 1
	switch {
	case f.Server != nil:
		x.server = f.Server
	case f.List != "":
		x.lists[f.List] = body
	case f.Blob != "":
		x.blobs[f.Blob] = body
	case f.Step != nil:
		f.Step.body = body
		x.steps = append(x.steps, f.Step)
	}
}
