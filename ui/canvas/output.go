package canvas

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"mcploupe/render"
	"mcploupe/render/graphics"
)

// Wrap returns the writer to give Bubble Tea in the terminal's place.
func (c *Canvas) Wrap(terminal io.Writer) io.Writer {
	out := &output{canvas: c, terminal: terminal, uploaded: map[graphics.ID]*graphics.Picture{}}
	if file, ok := terminal.(term.File); ok { // Bubble Tea needs its descriptor
		return fileOutput{file, out}
	}
	return out
}

type fileOutput struct {
	term.File
	out *output
}

func (f fileOutput) Write(frame []byte) (int, error) { return f.out.Write(frame) }

// output relies on the renderer writing each frame in one piece.
type output struct {
	canvas   *Canvas
	terminal io.Writer

	mu       sync.Mutex
	uploaded map[graphics.ID]*graphics.Picture // what a kitty terminal holds
}

func (o *output) Write(written []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	frame, scene := o.stripTags(string(written))
	isLeaving := strings.Contains(frame, ansi.ResetModeAltScreenSaveCursor)
	var placements []Placement
	if scene > 0 && !isLeaving {
		placements = o.canvas.placementsOf(scene)
	}
	// Clearing the screen may drop uploads, so they are made again, after it.
	cleared := strings.LastIndex(frame, ansi.EraseEntireScreen)
	var before string
	switch {
	case isLeaving || cleared >= 0:
		before = o.forget(nil)
	case scene > 0:
		before = o.forget(placements)
	}
	uploads, drawing := o.draw(placements)
	textStart, textEnd := 0, len(frame)
	if cleared >= 0 {
		textStart = cleared + len(ansi.EraseEntireScreen)
	}
	if end := strings.LastIndex(frame, ansi.ResetModeSynchronizedOutput); end >= textStart {
		textEnd = end
	}
	// In tmux, placeholders stay blank unless their picture was uploaded first.
	_, err := io.WriteString(o.terminal,
		before+frame[:textStart]+uploads+frame[textStart:textEnd]+drawing+frame[textEnd:])
	return len(written), err
}

// stripTags returns the frame without tags, and the latest scene that they name, or 0.
func (o *output) stripTags(frame string) (string, int) {
	var stripped strings.Builder
	latest := 0
	for {
		text, rest, found := strings.Cut(frame, o.canvas.tagPrefix)
		stripped.WriteString(text)
		if !found {
			return stripped.String(), latest
		}
		number, _, _ := strings.Cut(rest, ".")
		scene, _ := strconv.Atoi(number)
		latest = max(latest, scene)
		_, frame, _ = strings.Cut(rest, "\x1b\\")
	}
}

// forget returns what deletes the uploaded pictures that are not to be kept.
func (o *output) forget(keep []Placement) string {
	var deletions string
	for id, picture := range o.uploaded {
		if !slices.ContainsFunc(keep, func(p Placement) bool { return p.id == id && p.Picture == picture }) {
			deletions += picture.Delete(id)
			delete(o.uploaded, id)
		}
	}
	return deletions
}

// draw returns what goes before a frame's text, and what goes after it.
func (o *output) draw(placements []Placement) (uploads, drawing string) {
	var unplace string
	for _, p := range placements {
		protocol := p.Picture.Display.Protocol
		if protocol >= render.KittyDirect && o.uploaded[p.id] == nil {
			o.uploaded[p.id] = p.Picture
			uploads += p.Picture.Upload(p.id)
		}
		switch move := ansi.CursorPosition(p.X+1, p.Y+1); protocol {
		case render.KittyPlaceholders:
		case render.KittyDirect:
			unplace += p.Picture.Unplace(p.id)
			drawing += move + p.Picture.Place(p.id, p.FirstRow, p.Rows)
		default:
			drawing += move + p.Picture.Paint(p.FirstRow, p.Rows)
		}
	}
	if drawing != "" {
		drawing = unplace + ansi.SaveCursor + drawing + ansi.RestoreCursor
	}
	return uploads, drawing
}
