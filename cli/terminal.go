package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"mcploupe/render"
)

// A terminal reads what the user types, and keeps a line of progress out of the way of questions.
type terminal struct {
	In    io.Reader
	Err   io.Writer
	flags *flags
	// prompting is held while a question has the terminal.
	prompting sync.Mutex
}

func (t *terminal) terminalIn() (*os.File, bool) {
	file, ok := t.In.(*os.File)
	return file, ok && term.IsTerminal(file.Fd())
}

// isAttended reports whether there is a terminal to ask on. Standard output may still be a pipe.
func (t *terminal) isAttended() bool {
	_, canRead := t.terminalIn()
	_, canWrite := terminalSize(t.Err)
	return canRead && canWrite
}

func (t *terminal) wipeProgress() {
	if t.isAttended() {
		_, _ = io.WriteString(t.Err, "\r"+ansi.EraseEntireLine)
	}
}

// readLine prints a label to stderr, and reads a line of standard input unless ctx ends first.
func (t *terminal) readLine(ctx context.Context, label string, isSecret bool) (string, error) {
	_, _ = io.WriteString(t.Err, render.Inert(label)+" ")
	read, interrupt := func() (string, error) { return lineOf(t.In) }, func() {}
	if file, isTerminal := t.terminalIn(); isTerminal && isSecret {
		state, err := term.GetState(file.Fd())
		if err != nil {
			return "", err
		}
		read = func() (string, error) {
			text, err := term.ReadPassword(file.Fd())
			_, _ = io.WriteString(t.Err, "\n")
			return string(text), err
		}
		interrupt = func() { _ = term.Restore(file.Fd(), state) }
	} else if isTerminal { // a read that is left behind would take the next line from whoever wants it
		reader, err := uv.NewCancelReader(file)
		if err != nil {
			return "", err
		}
		read = func() (string, error) {
			defer func() { _ = reader.Close() }()
			return lineOf(reader)
		}
		interrupt = func() { reader.Cancel() }
	}
	var text string
	ended := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		ended <- err
	}()
	select {
	case err := <-ended:
		return text, err
	case <-ctx.Done():
		interrupt()
		return "", ctx.Err()
	}
}

// lineOf reads no further than the line's end, so that the next reader misses nothing.
func lineOf(reader io.Reader) (string, error) {
	var line []byte
	for next := make([]byte, 1); ; line = append(line, next[0]) {
		if n, err := io.ReadFull(reader, next); n == 0 && len(line) == 0 {
			return "", err
		} else if n == 0 || next[0] == '\n' {
			return strings.TrimSuffix(string(line), "\r"), nil
		}
	}
}
