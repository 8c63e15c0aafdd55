package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/section"
)

// typist returns the pane that has the keyboard, if it takes text.
func (s *serverScreen) typist() (pane.Typist, bool) {
	focused := s.top()
	if stack := s.host.Stack; s.isBrowsing() && stack.IsFocused {
		focused = stack.InView()
	}
	typist, ok := focused.(pane.Typist)
	return typist, ok
}

func (s *serverScreen) mode() keys.Mode {
	if typist, ok := s.typist(); ok && typist.HasFields() {
		return keys.Filling
	}
	if s.top() == pane.Pane(s.slides) {
		return keys.Presenting
	}
	return keys.Browsing
}

// offer returns the actions of the top layer, or else of the sections and the stack, and the root's own.
func (s *serverScreen) offer() keys.Offer {
	if !s.isBrowsing() {
		return s.host.Keys.Offer(s.mode(), append(s.top().Actions(), alwaysKeys.For(s)...))
	}
	var actions []keys.Action
	for _, each := range s.sections {
		if global, ok := each.(section.Global); ok {
			actions = append(actions, global.GlobalActions()...)
		}
	}
	if list := s.list(); list != nil {
		actions = append(actions, list.Actions()...)
	}
	actions = slices.Concat(actions, s.host.Stack.Actions(), s.detail.Actions(), goKeys.For(s), alwaysKeys.For(s))
	return s.host.Keys.Offer(s.mode(), actions)
}

func (s *serverScreen) route(input tea.Msg) {
	switch input := input.(type) {
	case tea.KeyPressMsg:
		s.press(input)
	case tea.PasteMsg:
		if typist, ok := s.typist(); ok {
			typist.Paste(input.Content)
		}
	case tea.MouseClickMsg:
		if input.Button == tea.MouseLeft {
			s.click(input.X, input.Y)
		}
	case tea.MouseWheelMsg:
		s.wheel(input.Mouse())
	}
}

func (s *serverScreen) press(key tea.KeyPressMsg) {
	typist, takesText := s.typist()
	if takesText && typist.Claims(key) {
		typist.Type(key)
		return
	}
	wasAction := s.offer().Press(&s.chord, key.String())
	if takesText && !wasAction {
		typist.Type(key)
	}
}

// under returns the pane that gets the mouse at a cell, and its area.
func (s *serverScreen) under(x, y int) (pane.Pane, area) {
	switch areas := s.layout(); {
	case !s.isBrowsing():
		return s.top(), areas.main
	case areas.list.contains(x, y):
		return s.list(), areas.list
	default:
		return s.host.Stack.InView(), areas.main
	}
}

func (s *serverScreen) click(x, y int) {
	target, place := s.under(x, y)
	if s.isBrowsing() {
		if index, isOnTab := s.header().TabAt(x, y); isOnTab {
			s.enter(index)
		}
		if !place.contains(x, y) {
			return
		}
		s.host.Stack.IsFocused = s.host.Stack.IsFocused || target != s.list()
	}
	if clicker, ok := target.(pane.Clicker); ok {
		clicker.Click(x-place.x-1, y-place.y-1)
	}
}

func (s *serverScreen) wheel(mouse tea.Mouse) {
	target, _ := s.under(mouse.X, mouse.Y)
	switch scroller, ok := target.(pane.Scroller); {
	case ok && mouse.Button == tea.MouseWheelUp:
		scroller.Wheel(-1)
	case ok && mouse.Button == tea.MouseWheelDown:
		scroller.Wheel(1)
	}
}
