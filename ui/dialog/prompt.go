package dialog

import (
	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
	"mcploupe/ui/widget"
)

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
		p.complaint = p.Check(p.Input.Text())
		if p.complaint != nil {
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
	change()
	if p.Changed != nil && p.Input.Text() != before {
		p.Changed(p.Input.Text())
	}
}

// Hints implements Dialog.
func (p *Prompt) Hints() []widget.Hint { return nil }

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
