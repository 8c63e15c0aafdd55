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
	// Hints returns its keys, for the footer.
	Hints() []widget.Hint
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
func (c *Confirm) Hints() []widget.Hint {
	hints := []widget.Hint{{Key: "y", Text: c.Verb}, {Key: "n", Text: "go back"}}
	if c.Always != nil {
		hints = append(hints, widget.Hint{Key: "a", Text: c.AlwaysHint})
	}
	return hints
}

// Draw implements Dialog.
func (c *Confirm) Draw(screen render.Size) []render.Line {
	return message(c.Title, c.Question, c.Hints(), screen)
}

func message(title, words string, hints []widget.Hint, screen render.Size) []render.Line {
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
func (n *Notice) Hints() []widget.Hint { return []widget.Hint{{Key: "enter", Text: "go back"}} }

// Draw implements Dialog.
func (n *Notice) Draw(screen render.Size) []render.Line {
	return message(n.Title, n.Text, n.Hints(), screen)
}
