package graphics

import (
	"context"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/term"
)

// answerTime allows for a slow SSH connection. A terminal that answers ends the wait at once.
const answerTime = time.Second

// Ask puts the Queries to the controlling terminal and waits for the answers.
// It is for subcommands; the screen gets them among its other input.
func (p *Probe) Ask(ctx context.Context) {
	if p.InTmux() {
		p.Tmux = AskTmux(ctx)
	}
	in, out, err := uv.OpenTTY()
	if err != nil {
		return
	}
	defer in.Close()
	defer out.Close()
	p.WindowCell = WindowCell(out.Fd())
	if !mayAsk(in.Fd()) {
		return
	}
	state, err := term.MakeRaw(in.Fd())
	if err != nil {
		return
	}
	defer func() { _ = term.Restore(in.Fd(), state) }()
	reader, err := uv.NewCancelReader(in)
	if err != nil {
		return
	}
	defer func() { _ = reader.Close() }()
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	defer context.AfterFunc(ctx, func() { reader.Cancel() })()

	_, err = out.WriteString(p.Queries())
	var answers []byte
	for buffer := make([]byte, 1024); err == nil && !p.Answered; {
		var n int
		n, err = reader.Read(buffer)
		// An answer may come in pieces, so all of them are read again each time.
		answers = append(answers, buffer[:n]...)
		var decoder uv.EventDecoder
		for rest := answers; len(rest) > 0; {
			used, event := decoder.Decode(rest)
			p.Note(event)
			rest = rest[max(used, 1):]
		}
	}
}
