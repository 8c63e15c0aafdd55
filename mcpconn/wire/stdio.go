package wire

import (
	"bytes"
	"io"
	"time"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

// Stdout filters a server's standard output for the SDK.
func (l *Link) Stdout(stdout io.ReadCloser) io.ReadCloser {
	lines := &lineFramer{link: l}
	buffer := make([]byte, readSize)
	return &filtered{Closer: stdout, step: func(out *bytes.Buffer) error {
		n, err := readMore(stdout, buffer, len(lines.stray) > lines.logged, lines.logStray)
		lines.write(buffer[:n], out)
		if err != nil {
			lines.close()
		}
		return err
	}}
}

// Stdin watches what the SDK writes, a message at a time, to a server's standard input.
func (l *Link) Stdin(stdin io.WriteCloser) io.WriteCloser {
	return struct {
		io.Writer
		io.Closer
	}{writerFunc(func(message []byte) (int, error) {
		defer l.sending(message).written()
		return stdin.Write(message)
	}), stdin}
}

// Stderr logs a server's standard error until it ends.
func (l *Link) Stderr(stderr io.Reader) {
	var line []byte
	logLine := func() {
		if text := bytes.TrimRight(line, "\r\n"); len(text) > 0 {
			l.log.Add(Stderr, string(text))
		}
		line = line[:0]
	}
	defer logLine()
	for buffer := make([]byte, 32<<10); ; {
		n, err := readMore(stderr, buffer, len(line) > 0, logLine)
		for piece := range bytes.Lines(buffer[:n]) {
			line = appendCapped(line, piece)
			if piece[len(piece)-1] == '\n' {
				logLine()
			}
		}
		if err != nil {
			return
		}
	}
}

// readMore reads once. A line that lacks its end, such as a prompt, is logged if that
// takes more than a moment. logLine has returned by the time that readMore does.
func readMore(output io.Reader, buffer []byte, isMidLine bool, logLine func()) (int, error) {
	const quietTime = 200 * time.Millisecond
	if isMidLine {
		done := make(chan struct{})
		quiet := time.AfterFunc(quietTime, func() {
			defer close(done)
			logLine()
		})
		defer func() {
			if !quiet.Stop() {
				<-done
			}
		}()
	}
	return output.Read(buffer)
}

var introducesQuotation = lazy.Regexp("([:='\"`(>]|[^.…!\\s]\\s)\\s*$")

// A lineFramer finds the messages in a stream of lines. A newline ends
// whatever is open, so stray output can spoil no more than its own line.
type lineFramer struct {
	link    *Link
	message *scan.Scanner
	stray   []byte // the line so far, messages aside
	logged  int    // how much of stray is in the log
	isProse bool   // the rest of the line is stray too
	isBatch bool   // the line is a list of messages
}

func (f *lineFramer) write(chunk []byte, out *bytes.Buffer) {
	for len(chunk) > 0 {
		line, rest, ended := bytes.Cut(chunk, []byte("\n"))
		for len(line) > 0 {
			line = f.consume(line, out)
		}
		if ended {
			if f.message != nil {
				f.finishMessage(out)
			}
			f.logStray()
			*f = lineFramer{link: f.link, stray: f.stray[:0]}
		}
		chunk = rest
	}
}

// consume takes the start of a piece of a line, and returns the rest.
func (f *lineFramer) consume(piece []byte, out *bytes.Buffer) []byte {
	if f.message != nil {
		piece = piece[f.link.feed(f.message, piece, jsondoc.Value{}):]
		if f.message.IsDone() {
			f.finishMessage(out)
		}
		return piece
	}
	brace := bytes.IndexByte(piece, '{')
	if brace < 0 || f.isProse {
		f.stray = appendCapped(f.stray, piece)
		return nil
	}
	f.stray = appendCapped(f.stray, piece[:brace])
	f.isBatch = f.isBatch || string(bytes.Trim(f.stray, blanks)) == "["
	// In `Sending: {…}` a log line quotes a message. In `Loading...{…}` a real
	// one follows output that lacked its newline.
	f.isProse = f.hasStray() && introducesQuotation().Match(f.stray)
	if !f.isProse {
		f.message = f.link.newScanner()
	}
	return piece[brace:]
}

func (f *lineFramer) finishMessage(out *bytes.Buffer) {
	s := f.message
	f.message = nil
	if f.hasStray() && (!s.IsDone() || !s.IsAnswer()) {
		s.Abandon()
	} else if forSDK, err := f.link.receive(s, jsondoc.Value{}); err == nil {
		if forSDK.Exists() {
			out.WriteString(forSDK.Raw() + "\n")
		}
		if !f.hasStray() {
			f.stray, f.logged = f.stray[:0], 0 // a long batch has many commas
		}
		return
	}
	f.stray, f.isProse = appendCapped(f.stray, s.Text()), true
}

const blanks = " \t\r\ufeff"

func (f *lineFramer) hasStray() bool {
	if f.isBatch {
		return len(bytes.Trim(f.stray, blanks+"[,]")) > 0
	}
	return len(bytes.Trim(f.stray, blanks)) > 0
}

func (f *lineFramer) logStray() {
	if text := bytes.TrimRight(f.stray[f.logged:], "\r"); f.hasStray() && len(text) > 0 {
		f.link.log.Add(Stray, string(text))
		f.logged = len(f.stray)
	}
}

// close ends the stream. A message that was cut off gets no answer of its
// own, since the end of the connection says more.
func (f *lineFramer) close() {
	if f.message != nil {
		f.message.Abandon()
	}
	f.logStray()
}
