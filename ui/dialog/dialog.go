// Package dialog has the boxes that open over the panes and take the keyboard until they close.
package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
	"mcploupe/ui/widget"
)

// A Dialog is modal. Esc closes any of them, and never reaches Key.
type Dialog interface {
	// Key handles a key. If the dialog is finished, it returns what to do once it has been closed.
	Key(tea.KeyPressMsg) (then func())
	// Draw returns the dialog's box, no larger than the screen.
	Draw(screen render.Size) []render.Line
	// Hints returns pairs of a key and what it does, for the footer.
	Hints() [][2]string
}

// A Paster is a dialog with a text field.
type Paster interface{ Paste(text string) }

func nothing() {}

// box frames a body, with a margin on both sides.
func box(frame widget.Frame, title string, body []render.Line, width int) []render.Line {
	frame.TopLeft, frame.Focused = render.Say(render.Heading, title), true
	return frame.Draw(body, render.Size{Width: width, Height: len(body) + 2})
}

// Confirm asks a question that only y answers with yes.
type Confirm struct {
	Title, Question string
	// Verb says what yes does, such as "run it".
	Verb string
	Yes  func()
	// Always, if it is set, is a yes for good, on the key a. AlwaysHint says how far that goes.
	Always     func()
	AlwaysHint string
}

// Key implements Dialog. Enter is no answer, since it may be a repeat of the key that opened the dialog.
func (c *Confirm) Key(key tea.KeyPressMsg) func() {
	switch key.String() {
	case "y", "Y":
		return c.Yes
	case "a":
		return c.Always
	case "n", "N", "q":
		return nothing
	}
	return nil
}

// Hints implements Dialog.
func (c *Confirm) Hints() [][2]string {
	hints := [][2]string{{"y", c.Verb}, {"n", "go back"}}
	if c.Always != nil {
		hints = append(hints, [2]string{"a", c.AlwaysHint})
	}
	return hints
}

// Draw implements Dialog.
func (c *Confirm) Draw(screen render.Size) []render.Line {
	return message(c.Title, c.Question, c.Hints(), screen)
}

func message(title, words string, hints [][2]string, screen render.Size) []render.Line {
	width := min(screen.Width, max(60, widget.Hints(screen.Width, hints...).Width()+6))
	body := []render.Line{nil}
	for _, text := range render.Wrap(words, max(width-6, 1)) {
		body = append(body, render.Say(render.Plain, "  "+text))
	}
	body = append(body, nil, slices.Concat(render.Say(render.Plain, "  "), widget.Hints(width, hints...)), nil)
	return box(widget.Frame{}, title, body, width)
}

// A Notice says why something cannot be done.
type Notice struct{ Title, Text string }

// Key implements Dialog.
func (n *Notice) Key(tea.KeyPressMsg) func() { return nothing }

// Hints implements Dialog.
func (n *Notice) Hints() [][2]string { return [][2]string{{"enter", "go back"}} }

// Draw implements Dialog.
func (n *Notice) Draw(screen render.Size) []render.Line {
	return message(n.Title, n.Text, n.Hints(), screen)
}

// A Prompt asks for one line of text, in the footer's place.
type Prompt struct {
	Label string
	Input *widget.Input
	// Changed, if set, is called after each edit.
	Changed func(text string)
	Done    func(text string)
	// Cancelled, if set, is called on esc.
	Cancelled func()
	// Check, if set, keeps the prompt open, with its complaint, until the text will do.
	Check func(text string) error
	// IsSuggestion says that the text is only offered: typing replaces it, and any other key edits it.
	IsSuggestion bool

	complaint error
}

// Key implements Dialog.
func (p *Prompt) Key(key tea.KeyPressMsg) func() {
	if key.String() != "enter" {
		p.edit(key.Text != "", func() { p.Input.Key(key) })
		return nil
	}
	if p.Check != nil {
		if p.complaint = p.Check(p.Input.Text()); p.complaint != nil {
			return nil
		}
	}
	return func() { p.Done(p.Input.Text()) }
}

// Paste implements Paster.
func (p *Prompt) Paste(text string) { p.edit(true, func() { p.Input.Insert(oneLine(text)) }) }

func (p *Prompt) edit(isTyping bool, change func()) {
	before := p.Input.Text()
	if p.IsSuggestion && isTyping {
		p.Input = widget.NewInput("")
	}
	p.IsSuggestion = false
	if change(); p.Changed != nil && p.Input.Text() != before {
		p.Changed(p.Input.Text())
	}
}

// Hints implements Dialog.
func (p *Prompt) Hints() [][2]string { return nil }

// Draw implements Dialog. Its lines are the screen's last.
func (p *Prompt) Draw(screen render.Size) (lines []render.Line) {
	if p.complaint != nil {
		lines = append(lines, render.Say(render.Error, " ✕ "+p.complaint.Error()).Fit(screen.Width))
	}
	label := render.Say(render.Accent, " "+p.Label+" ").Clip(screen.Width * 3 / 4)
	text := p.Input.Line(max(screen.Width-label.Width(), 1))
	if p.IsSuggestion {
		text = text.Selected()
	}
	return append(lines, append(label, text...).Fit(screen.Width))
}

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
func (s *Reader) Hints() [][2]string { return [][2]string{{"j k", "scroll"}, {"esc", "close"}} }

// Draw implements Dialog.
func (s *Reader) Draw(screen render.Size) []render.Line {
	s.window.Resize(len(s.Lines), screen.Height-4)
	width := 76
	for _, line := range s.Lines {
		width = max(width, line.Width()+4)
	}
	return box(widget.Frame{Scroll: &s.window}, s.Title, s.Lines[s.window.Top:s.window.Bottom()], min(screen.Width, width))
}
