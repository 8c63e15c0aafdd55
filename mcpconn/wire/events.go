package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

// events filters a stream of server-sent events. request is the id that the
// stream should answer, if that is known.
func (l *Link) events(body io.ReadCloser, request jsondoc.Value) io.ReadCloser {
	framer := &eventFramer{input: eventLines(body), data: payload{link: l, request: request}}
	return &filtered{Closer: body, step: framer.next}
}

// soleStream filters the one stream of the older HTTP+SSE transport.
func (l *Link) soleStream(body io.ReadCloser) io.ReadCloser {
	framer := &eventFramer{input: eventLines(body), data: payload{link: l}, needsEndpoint: true}
	return &filtered{Closer: body, step: framer.next}
}

// eventLines turns each line end of an event stream, which may be CRLF, CR or LF, into LF.
func eventLines(body io.Reader) *bufio.Reader {
	afterCR := false
	return bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
		n, err := body.Read(p)
		kept := p[:0]
		for rest := p[:n]; len(rest) > 0; {
			if afterCR {
				rest = bytes.TrimPrefix(rest, []byte("\n"))
			}
			var line []byte
			line, rest, afterCR = bytes.Cut(rest, []byte("\r"))
			kept = append(kept, line...)
			if afterCR {
				kept = append(kept, '\n')
			}
		}
		return len(kept), err
	}), readSize)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// An eventFramer reads events without ever holding a data line whole.
type eventFramer struct {
	input  *bufio.Reader
	data   payload
	fields []byte // the event's other lines, which the SDK needs to resume a stream
	// needsEndpoint is set until the event that says where to send messages. The SDK takes none before it.
	needsEndpoint bool
}

var endpointEvent = lazy.Regexp(`(?m)^event: ?endpoint$`)

func (f *eventFramer) finish(out *bytes.Buffer) {
	if f.needsEndpoint && endpointEvent().Match(f.fields) {
		f.needsEndpoint = false
		out.WriteString("event: endpoint\ndata: " + string(bytes.TrimSpace(f.data.stray)) + "\n\n")
		return
	}
	f.write(out, f.fields, f.data.finish())
}

// write gives each message an event of its own, since the SDK takes no batch.
func (f *eventFramer) write(out *bytes.Buffer, fields []byte, messages []jsondoc.Value) {
	if f.needsEndpoint {
		return
	}
	for _, message := range messages {
		out.WriteString(string(fields) + "data: " + message.Raw() + "\n\n")
	}
	if len(messages) == 0 && len(fields) > 0 {
		out.WriteString(string(fields) + "\n")
	}
}

// next reads one event and writes its filtered form to out.
func (f *eventFramer) next(out *bytes.Buffer) error {
	for {
		isBlank, err := f.readLine()
		if err != nil && !f.data.isWhole() {
			f.write(out, nil, f.data.abandon()) // its id goes too, so that a resumed stream repeats the event
			return err
		}
		if isBlank || err != nil {
			f.finish(out)
			f.fields = f.fields[:0]
			f.data = payload{link: f.data.link, request: f.data.request}
			return err
		}
	}
}

func (f *eventFramer) readLine() (isBlank bool, err error) {
	piece, err := f.input.ReadSlice('\n')
	piece = bytes.TrimPrefix(piece, []byte("\ufeff"))
	isBlank = len(bytes.TrimSuffix(piece, []byte("\n"))) == 0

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
