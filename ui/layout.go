package ui

import (
	"slices"

	"mcploupe/render"
	"mcploupe/ui/canvas"
	"mcploupe/ui/header"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

// minSplitWidth is the narrowest window that has room for both sides.
const minSplitWidth = 64

// An area is a pane's place on the screen, frame included. A hidden pane has no width.
type area struct {
	x, y int
	render.Size
	isFrameless bool
}

func (a area) inside() render.Size {
	if a.isFrameless {
		return a.Size
	}
	return widget.Inside(a.Size)
}

func (a area) contains(x, y int) bool {
	return x >= a.x && x < a.x+a.Width && y >= a.y && y < a.y+a.Height
}

// draw returns a pane's lines, framed, and its pictures in the screen's cells.
func (a area) draw(p pane.Pane, focused bool) pane.View {
	if a.Width == 0 {
		return pane.View{Lines: make([]render.Line, a.Height)}
	}
	view := p.Draw(focused)
	if a.isFrameless {
		return view
	}
	view.Frame.Focused = focused
	return pane.View{Lines: view.Frame.Draw(view.Lines, a.Size), Pictures: canvas.Moved(view.Pictures, a.x+1, a.y+1)}
}

// areas are those of the list on the left, and of the top layer.
type areas struct{ list, main area }

func (s *serverScreen) layout() areas {
	screen, stack := s.terminal.Size, s.host.Stack
	below := func(top, x, width int) area {
		return area{x: x, y: top, Size: render.Size{Width: width, Height: max(screen.Height-top-1, 2)}}
	}
	if s.slides != nil && s.question != nil {
		const slideTitleLines = 3
		return areas{list: below(slideTitleLines, 0, 0), main: below(slideTitleLines, 0, screen.Width)}
	} else if s.slides != nil {
		whole := below(0, 0, screen.Width)
		whole.isFrameless = true
		return areas{list: below(0, 0, 0), main: whole}
	}
	listWidth := max(26, min(screen.Width*3/10, 44))
	switch hasOneSide := stack.IsZoomed || screen.Width < minSplitWidth; {
	case stack.IsAlone, hasOneSide && (stack.IsFocused || s.question != nil):
		listWidth = 0
	case hasOneSide:
		listWidth = screen.Width
	}
	top := s.header().Height()
	return areas{list: below(top, 0, listWidth), main: below(top, listWidth, screen.Width-listWidth)}
}

func (s *serverScreen) header() header.Header {
	h := header.Header{Host: s.host, Current: s.current, Screen: s.terminal.Size, Mode: s.mode()}
	for i, each := range s.sections {
		h.Tabs = append(h.Tabs, header.Tab{Name: sections[i].Name, Count: each.Count()})
	}
	return h
}

// draw returns all but the footer.
func (s *serverScreen) draw() pane.View {
	areas := s.layout()
	hasListFocus := s.isBrowsing() && !s.host.Stack.IsFocused
	list := areas.list.draw(s.list(), hasListFocus)
	main := areas.main.draw(s.top(), !hasListFocus)
	lines := make([]render.Line, areas.main.y)
	if s.slides == nil {
		lines = s.header().Lines()
	}
	for i, line := range main.Lines[:min(len(main.Lines), areas.main.Height)] {
		lines = append(lines, slices.Concat(list.Lines[i], line))
	}
	return pane.View{Lines: lines, Pictures: main.Pictures}
}

func (s *serverScreen) footer(width int) render.Line {
	switch {
	case s.question != nil && !s.question.IsArmed():
		return nil
	case s.host.Toast != nil:
		return s.host.Toast.Clip(width)
	case s.chord != "":
		return widget.Hints(width, s.offer().ChordHints(s.chord)...)
	}
	mode := s.mode()
	var always render.Line
	if help := s.host.Keys.Hint(mode, "help", "help"); mode == keys.Filling {
		always = widget.Hints(width, help)
	} else if s.slides == nil {
		always = widget.Hints(width, help, s.host.Keys.Hint(mode, "quit", "quit"))
	}
	return render.Spread(widget.Hints(width-always.Width()-2, s.offer().Hints()...), always, width)
}
