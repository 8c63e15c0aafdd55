package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"mcploupe/result/jsondoc"
)

// events filters a stream of server-sent events. request is the id that the
// stream should answer, if that is known.
func (l *Link) events(body io.ReadCloser, request jsondoc.Value) io.ReadCloser {
	framer := &eventFramer{input: bufio.NewReaderSize(body, readSize), data: payload{link: l, request: request}}
	return &filtered{Closer: body, step: framer.next}
}

// soleStream filters the one stream of the older HTTP+SSE transport.
func (l *Link) soleStream(body io.ReadCloser) io.ReadCloser {
	framer := &eventFramer{input: bufio.NewReaderSize(body, readSize), data: payload{link: l}, needsEndpoint: true}
	return &filtered{Closer: body, step: framer.next}
}

// An eventFramer reads events without ever holding a data line whole.
type eventFramer struct {
	input  *bufio.Reader
	data   payload
	fields []byte // the event's other lines, which the SDK needs to resume a stream
	// needsEndpoint is set until the event that says where to send messages. The SDK takes none before it.
	needsEndpoint bool
}

var endpointEvent = regexp.MustCompile(`(?m)^event: ?endpoint\r?$`)

func (f *eventFramer) finish(out *bytes.Buffer) {
	if f.needsEndpoint && endpointEvent.Match(f.fields) {
		f.needsEndpoint = false
		out.WriteString("event: endpoint\ndata: " + string(bytes.TrimSpace(f.data.stray)) + "\n\n")
		return
	}
	if forSDK := f.data.finish(); !f.needsEndpoint {
		if out.Write(f.fields); forSDK.Exists() {
			out.WriteString("data: " + forSDK.Raw() + "\n")
		}
		out.WriteString("\n")
	}
}

// next reads one event and writes its filtered form to out.
func (f *eventFramer) next(out *bytes.Buffer) error {
	for {
		isBlank, err := f.readLine()
		if err != nil && !f.data.isWhole() {
			f.data.abandon() // its id goes too, so that a resumed stream repeats the event
			return err
		}
		if isBlank || err != nil {
			f.finish(out)
			f.fields, f.data = f.fields[:0], payload{link: f.data.link, request: f.data.request}
			return err
		}
	}
}

func (f *eventFramer) readLine() (isBlank bool, err error) {
	piece, err := f.input.ReadSlice('\n')
	piece = bytes.TrimPrefix(piece, []byte("\ufeff"))
	isBlank = len(bytes.TrimRight(piece, "\r\n")) == 0

	sink := io.Discard
	switch name, value, _ := bytes.Cut(piece, []byte(":")); string(name) {
	case "data":
		sink, piece = &f.data, value
	case "id", "retry", "event":
		if err == nil && len(f.fields)+len(piece) <= maxEntryText {
			f.fields = append(f.fields, piece...)
		}
	}
	for {
		_, _ = sink.Write(piece)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return isBlank, err
		}
		piece, err = f.input.ReadSlice('\n')
	}
}
