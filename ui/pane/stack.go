package pane

import (
	"slices"

	"mcploupe/render"
	"mcploupe/ui/keys"
	"mcploupe/ui/widget"
)

// A Stack is the right side of the screen: the pane of what is selected, and those that were opened from it.
// It is itself a Pane, which shows the top one.
type Stack struct {
	// IsFocused is false while the list on the left has the focus.
	IsFocused bool
	// IsZoomed gives the side that has the focus the whole window.
	IsZoomed bool
	// IsAlone is set if there is no list.
	IsAlone bool

	panes []Titled
	cover Pane // a form, shown in their place
	shown Pane
	width int
}

// A Titled pane can be on a stack.
type Titled interface {
	Pane
	Title() string
}

// An Aside is a pane that has nothing to do with those below it, and gets no breadcrumbs.
type Aside interface{ Aside() }

// A Backer is a pane with steps of its own to undo, such as a search. Back reports whether it had one.
type Backer interface{ Back() bool }

// A Decorator is a pane that adds to the frames of those that were opened from it.
type Decorator interface{ Decorate(*widget.Frame) }

func isAside(p Pane) bool {
	_, ok := p.(Aside)
	return ok
}

// Panes returns the panes from the bottom up.
func (s *Stack) Panes() []Titled { return s.panes }

// Top returns the top pane, or nil.
func (s *Stack) Top() Titled {
	if len(s.panes) == 0 {
		return nil
	}
	return s.panes[len(s.panes)-1]
}

// Reset leaves only a new bottom pane.
func (s *Stack) Reset(bottom Titled) { s.panes, s.cover = []Titled{bottom}, nil }

// Push opens a pane.
func (s *Stack) Push(p Titled) { s.panes = append(s.panes, p) }

// PopToBottom closes all the panes that were opened.
func (s *Stack) PopToBottom() { s.panes = s.panes[:1] }

// Replace puts a pane in another's place, and closes those that were opened from that one.
func (s *Stack) Replace(old, replacement Titled) {
	s.panes = append(s.panes[:slices.Index(s.panes, old)], replacement)
}

// Swap is Replace, but closes none.
func (s *Stack) Swap(old, replacement Titled) { s.panes[slices.Index(s.panes, old)] = replacement }

// Cover returns what is shown in the panes' place, or nil.
func (s *Stack) Cover() Pane { return s.cover }

// SetCover shows a pane in the place of all the others. With nil it shows them again.
func (s *Stack) SetCover(cover Pane) { s.cover = cover }

// InView returns the cover, or else the top pane.
func (s *Stack) InView() Pane {
	if s.cover != nil {
		return s.cover
	}
	return s.Top()
}

// Back undoes the last step in, and never quits.
func (s *Stack) Back() {
	if s.cover != nil {
		s.cover, s.IsFocused, s.IsZoomed = nil, false, false
		return
	}
	top := s.Top()
	if backer, ok := top.(Backer); ok && backer.Back() {
		return
	}
	switch {
	case len(s.panes) > 1:
		s.panes = s.panes[:len(s.panes)-1]
		if isAside(top) && len(s.panes) == 1 {
			s.IsFocused = s.IsFocused && s.IsAlone
		}
	case s.IsZoomed:
		s.IsZoomed = false
	default:
		s.IsFocused = s.IsAlone
	}
}

// Show implements Pane.
func (s *Stack) Show(size render.Size) {
	if s.shown != s.InView() {
		s.Hide()
	}
	s.shown, s.width = s.InView(), size.Width
	s.shown.Show(size)
}

// Hide implements Pane.
func (s *Stack) Hide() {
	if s.shown != nil {
		s.shown.Hide()
		s.shown = nil
	}
}

// Draw implements Pane. A pane that leaves the corner of its frame empty gets breadcrumbs there.
func (s *Stack) Draw(focused bool) View {
	view := s.InView().Draw(focused)
	if view.Frame.TopLeft == nil {
		view.Frame.TopLeft = s.breadcrumbs()
	}
	if decorator, ok := s.panes[0].(Decorator); ok && len(s.panes) > 1 && !isAside(s.Top()) {
		decorator.Decorate(&view.Frame)
	}
	return view
}

func (s *Stack) breadcrumbs() render.Line {
	title := render.Say(render.Strong, render.Excerpt(s.Top().Title()))
	if len(s.panes) == 1 || isAside(s.Top()) {
		return title
	}
	var line render.Line
	for _, p := range s.panes[:len(s.panes)-1] {
		line = append(line, render.Text(render.Muted, render.Excerpt(p.Title())+" › "))
	}
	line = append(line, title...)
	if over := line.Width() - s.width*2/3; over > 0 {
		return append(render.Say(render.Muted, "…"), line.Slice(over+1, line.Width())...)
	}
	return line
}

// Actions implements Pane.
func (s *Stack) Actions() []keys.Action {
	if s.cover != nil && s.IsFocused {
		return s.cover.Actions()
	}
	return s.Top().Actions()
}
