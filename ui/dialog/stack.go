package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"mcploupe/render"
	"mcploupe/ui/widget"
)

// A Stack is the open dialogs. Only the top one is drawn and takes keys, and none is ever replaced.
type Stack struct {
	open []Dialog
	// queued counts those at the bottom, which came from background work.
	queued int
}

// Top returns nil if no dialog is open.
func (s *Stack) Top() Dialog {
	if len(s.open) == 0 {
		return nil
	}
	return s.open[len(s.open)-1]
}

// Push opens a dialog that the user has just asked for.
func (s *Stack) Push(d Dialog) { s.open = append(s.open, d) }

// Queue opens a dialog from background work. It waits below any that are open.
func (s *Stack) Queue(d Dialog) {
	s.open = slices.Insert(s.open, 0, d)
	s.queued++
}

// ClosePushed closes the dialogs that the user asked for, because what they were for has gone.
func (s *Stack) ClosePushed() { s.open = s.open[:s.queued] }

func (s *Stack) pop() {
	s.open = s.open[:len(s.open)-1]
	s.queued = min(s.queued, len(s.open))
}

// Key gives a key to the top dialog. Esc and ctrl+c close it.
func (s *Stack) Key(key tea.KeyPressMsg) {
	top := s.Top()
	var then func()
	if name := key.String(); name != "esc" && name != "ctrl+c" {
		then = top.Key(key)
	} else if prompt, isPrompt := top.(*Prompt); isPrompt && prompt.Cancelled != nil {
		then = prompt.Cancelled
	} else {
		then = nothing
	}
	if then != nil {
		s.pop()
		then()
	}
}

// Paste gives text to the top dialog, if it takes any.
func (s *Stack) Paste(text string) {
	if paster, isPaster := s.Top().(Paster); isPaster {
		paster.Paste(text)
	}
}

// HidesPictures reports whether a dialog is over the panes, as against in the footer.
func (s *Stack) HidesPictures() bool {
	_, isInFooter := s.Top().(*Prompt)
	return s.Top() != nil && !isInFooter
}

// Draw lays the top dialog over a screen's lines.
func (s *Stack) Draw(lines []render.Line, screen render.Size) {
	const aboveCentre lipgloss.Position = 1.0 / 3
	if s.Top() == nil {
		return
	}
	box := s.Top().Draw(screen)
	if s.HidesPictures() {
		widget.Place(lines, box, screen, lipgloss.Center, aboveCentre)
	} else {
		widget.Place(lines, box, screen, lipgloss.Left, lipgloss.Bottom)
	}
}
