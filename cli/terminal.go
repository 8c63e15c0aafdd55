package cli

import (
	"context"
	"io"
	"os"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"mcploupe/render"
)

func (c *command) terminalIn() (*os.File, bool) {
	file, ok := c.In.(*os.File)
	return file, ok && term.IsTerminal(file.Fd())
}

// isAttended reports whether there is a terminal to ask on. Standard output may still be a pipe.
func (c *command) isAttended() bool {
	_, canRead := c.terminalIn()
	_, canWrite := terminalSize(c.Err)
	return canRead && canWrite
}

func (c *command) wipeProgress() {
	if c.isAttended() {
		_, _ = io.WriteString(c.Err, "\r"+ansi.EraseEntireLine)
	}
}

// readLine prints a label to stderr, and reads a line of standard input unless ctx ends first.
func (c *command) readLine(ctx context.Context, label string, isSecret bool) (string, error) {
	_, _ = io.WriteString(c.Err, render.Inert(label)+" ")
	read, interrupt := func() (string, error) { return lineOf(c.In) }, func() {}
	if file, isTerminal := c.terminalIn(); isTerminal && isSecret {
		state, err := term.GetState(file.Fd())
		if err != nil {
			return "", err
		}
		read = func() (string, error) {
			text, err := term.ReadPassword(file.Fd())
			_, _ = io.WriteString(c.Err, "\n")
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
