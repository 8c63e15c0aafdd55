// Package graphics finds out which picture protocol a terminal has, and encodes pictures in it.
package graphics

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

const kittyQueryID = 31

// Colours returns the colours to write to an output. tmux gets them all, since
// it knows better than we do what the terminal around it has.
func Colours(output io.Writer) colorprofile.Profile {
	file, ok := output.(term.File)
	if ok && os.Getenv("TMUX") != "" && os.Getenv("NO_COLOR") == "" && term.IsTerminal(file.Fd()) {
		return colorprofile.TrueColor
	}
	profile := colorprofile.Detect(output, os.Environ())
	if os.Getenv("NO_COLOR") != "" { // any value counts, where Detect wants a boolean
		profile = min(profile, colorprofile.ASCII)
	}
	return profile
}

// A Probe collects what is known about a terminal: from its environment, and
// from its answers to Queries.
type Probe struct {
	Getenv func(string) string
	// HasColour is false under NO_COLOR and on a terminal without colours.
	HasColour bool

	Answered     bool // DA1 has come, and so has every answer that will
	Name         string
	HasKitty     bool
	HasSixel     bool
	ReportedCell image.Point // from CSI 16 t
	WindowCell   image.Point // from the window's size in pixels
	SixelSize    image.Point
	SixelColours int
	Tmux         Tmux
}

// Tmux is what tmux says of the terminal around it.
type Tmux struct {
	Terminal    string
	Passthrough bool
	Cell        image.Point
}

// InTmux reports whether this process runs directly in tmux.
func (p *Probe) InTmux() bool { return p.Getenv("TMUX") != "" }

// multiplexer returns the name of the program between us and the terminal, if there is one.
func (p *Probe) multiplexer() string {
	switch name := p.Getenv("TERM"); {
	case p.InTmux() || strings.HasPrefix(name, "tmux") || strings.HasPrefix(p.Name, "tmux"):
		return "tmux"
	case p.Getenv("ZELLIJ") != "" || strings.HasPrefix(p.Name, "Zellij"):
		return "Zellij"
	case strings.HasPrefix(name, "screen"):
		return "screen"
	}
	return ""
}

// Queries returns the questions to write to the terminal. DA1, which all answer, is last.
func (p *Probe) Queries() string {
	// Multiplexers take the kitty query for a title, and these two terminals print it.
	if p.multiplexer() != "" || p.Getenv("TERM_PROGRAM") == "Apple_Terminal" || p.Getenv("TERM") == "linux" {
		return ansi.RequestPrimaryDeviceAttributes
	}
	const cellSize, sixelColours, sixelSize = "\x1b[16t", "\x1b[?1;1;0S", "\x1b[?2;1;0S"
	return fmt.Sprintf("\x1b_Gi=%d,a=q,s=1,v=1,f=24;AAAA\x1b\\", kittyQueryID) +
		ansi.RequestNameVersion + cellSize + sixelColours + sixelSize + ansi.RequestPrimaryDeviceAttributes
}

// Note takes in a terminal's answer. It ignores any other event.
func (p *Probe) Note(event uv.Event) {
	switch event := event.(type) {
	case uv.KittyGraphicsEvent:
		p.HasKitty = p.HasKitty || event.Options.ID == kittyQueryID && string(event.Payload) == "OK"
	case uv.TerminalVersionEvent:
		p.Name = event.Name
	case uv.CellSizeEvent:
		p.ReportedCell = image.Pt(event.Width, event.Height)
	case uv.UnknownCsiEvent: // XTSMGRAPHICS; each scan leaves its targets alone unless it matches
		_, _ = fmt.Sscanf(string(event), "\x1b[?1;0;%dS", &p.SixelColours)
		_, _ = fmt.Sscanf(string(event), "\x1b[?2;0;%d;%dS", &p.SixelSize.X, &p.SixelSize.Y)
	case uv.PrimaryDeviceAttributesEvent:
		const sixel = 4
		p.Answered, p.HasSixel = true, len(event) > 1 && slices.Contains(event[1:], sixel)
	}
}

// AskTmux asks the tmux that this process runs in. It returns the zero value if it cannot.
func AskTmux(ctx context.Context) Tmux {
	tmux := askTmux(ctx)
	// A tmux that has just started has not heard from its terminal yet.
	for tries := 0; tries < 3 && tmux.Passthrough && tmux.Terminal == ""; tries++ {
		time.Sleep(100 * time.Millisecond)
		tmux = askTmux(ctx)
	}
	return tmux
}

func askTmux(ctx context.Context) Tmux {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	const format = "#{client_cell_width} #{client_cell_height}|#{allow-passthrough}|#{client_termtype}"
	output, _ := exec.CommandContext(ctx, "tmux", "display-message", "-p", format).Output()
	fields := strings.SplitN(strings.TrimSpace(string(output)), "|", 3)
	if len(fields) < 3 {
		return Tmux{}
	}
	tmux := Tmux{Terminal: fields[2], Passthrough: slices.Contains([]string{"1", "on", "all"}, fields[1])}
	_, _ = fmt.Sscan(fields[0], &tmux.Cell.X, &tmux.Cell.Y)
	return tmux
}

// cell returns the size of a cell, or zero. The window's own figure comes
// first because it is read again when the font changes.
func (p *Probe) cell() image.Point {
	plausible := func(cell image.Point) image.Point {
		if cell.In(image.Rect(2, 4, 100, 200)) {
			return cell
		}
		return image.Point{}
	}
	return cmp.Or(plausible(p.Tmux.Cell), plausible(p.WindowCell), plausible(p.ReportedCell))
}
