package dialog

import (
	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
	"mcploupe/ui/widget"
)

// A Reader is lines to read, such as the help.
type Reader struct {
	Title  string
	Lines  []render.Line
	window widget.Window
}

// Key implements Dialog.
func (s *Reader) Key(key tea.KeyPressMsg) func() {
	switch key.String() {
	case "j", "down":
		s.window.Scroll(1)
	case "k", "up":
		s.window.Scroll(-1)
	case "pgdown", "space", "ctrl+d":
		s.window.Scroll(s.window.Height() - 1)
	case "pgup", "ctrl+u":
		s.window.Scroll(1 - s.window.Height())
	case "q", "?", "S", "enter", "f1":
		return nothing
	}
	return nil
}

// Hints implements Dialog.
func (s *Reader) Hints() []widget.Hint {
	return []widget.Hint{{Key: "j k", Text: "scroll"}, {Key: "esc", Text: "close"}}
}

// Draw implements Dialog.
func (s *Reader) Draw(screen render.Size) []render.Line {
	s.window.Resize(len(s.Lines), screen.Height-4)
	width := 76
	for _, line := range s.Lines {
		width = max(width, line.Width()+4)
	}
	return box(widget.Frame{Scroll: &s.window}, s.Title, s.Lines[s.window.Top:s.window.Bottom()],
		min(screen.Width, width))
}
