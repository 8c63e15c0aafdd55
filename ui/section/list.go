package section

import (
	"mcploupe/render"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

// A List is the cursor, keys, mouse and frame of a section on the left. The section brings the rows.
type List struct {
	Context
	Window widget.Window
	Size   render.Size
	// IsUsersChoice is set once the user has acted on its rows. The cursor then follows its row as more arrive.
	IsUsersChoice bool
}

// NoteInput implements Listener.
func (l *List) NoteInput() { l.IsUsersChoice = l.IsUsersChoice || l.Window.Rows() > 0 }

// Motions returns the keys that move in the list, if it has the focus.
func (l *List) Motions() []keys.Action {
	if l.Stack.IsFocused {
		return nil
	}
	return pane.Motions.For(l)
}

// MoveCursor implements pane.Mover.
func (l *List) MoveCursor(move func(*widget.Window)) { move(&l.Window) }

// Left implements pane.Mover.
func (l *List) Left() {}

// Right implements pane.Mover.
func (l *List) Right() { l.Stack.IsFocused = true }

// Wheel implements pane.Scroller. It does not take the selection away from under a form.
func (l *List) Wheel(by int) {
	if l.Stack.Cover() == nil || !l.Stack.IsFocused {
		l.Window.Move(by)
	}
}

// Click implements pane.Clicker.
func (l *List) Click(_, y int) {
	row := l.Window.Top + y
	wasSelected := row == l.Window.Cursor && !l.Stack.IsFocused
	l.Stack.IsFocused = false
	if wasSelected {
		l.Detail.Requests.Open()
	} else if y >= 0 && row < l.Window.Bottom() {
		l.Window.Cursor = row
	}
}

// DrawRows returns the rows in view. row draws one, in the width that it is given.
func (l *List) DrawRows(focused bool, row func(index, width int) render.Line) pane.View {
	view := pane.View{Frame: widget.Frame{Scroll: &l.Window}}
	for i := l.Window.Top; i < l.Window.Bottom(); i++ {
		view.Lines = append(view.Lines, widget.Row(row(i, l.Size.Width-3), l.Size.Width, i == l.Window.Cursor, focused))
	}
	if l.Window.Rows() > 0 {
		view.Frame.BottomRight = pane.Position(l.Window.Cursor, l.Window.Rows())
	}
	return view
}

// Empty is the line of a list that has no rows.
func Empty() []render.Line { return []render.Line{render.Say(render.Muted, "  Nothing here.")} }
