// Package pane says what a pane is, and what it may ask of the screen. A pane owns its state and cannot see
// the root.
package pane

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
	"mcploupe/ui/canvas"
	"mcploupe/ui/keys"
	"mcploupe/ui/widget"
)

// A Pane is something that fills a part of the screen.
type Pane interface {
	// Show is called after every change while the pane is in view, with the room inside its frame.
	// It starts whatever background work the pane needs.
	Show(render.Size)
	// Hide stops that work.
	Hide()
	Draw(focused bool) View
	Actions() []keys.Action
}

// A View is a pane as it is drawn. It is made of Lines, so a server's text stays inert.
type View struct {
	Frame widget.Frame
	Lines []render.Line
	// Pictures are counted from the corner inside the frame.
	Pictures []canvas.Placement
}

// A Typist is a pane that takes text.
type Typist interface {
	// HasFields reports whether it is a form just now.
	HasFields() bool
	// Claims reports whether a key is the pane's even if an action has it.
	Claims(tea.KeyPressMsg) bool
	// Type gets those keys, and any that no action has.
	Type(tea.KeyPressMsg)
	Paste(text string)
}

// A Clicker is a pane that takes clicks, counted from the corner inside its frame.
type Clicker interface{ Click(x, y int) }

// A Scroller is a pane that takes the mouse's wheel, up (-1) or down (1).
type Scroller interface{ Wheel(by int) }

// WheelStep is how many lines the wheel scrolls.
const WheelStep = 3

// A Mover is a pane with a cursor.
type Mover interface {
	MoveCursor(move func(*widget.Window))
	Left()
	Right()
}

func motion(name, defaults, help string, move func(*widget.Window)) keys.Spec[Mover] {
	return keys.Spec[Mover]{Name: name, Keys: defaults, Help: help, IsMotion: true, Run: func(m Mover) {
		m.MoveCursor(move)
	}}
}

func halfPage(w *widget.Window) int { return max(w.Height()/2, 1) }

// Motions are for whichever Mover has the focus.
var Motions = keys.NewTable(keys.Move, []keys.Spec[Mover]{
	motion("down", "j, down", "Down", func(w *widget.Window) { w.Move(1) }),
	motion("up", "k, up", "Up", func(w *widget.Window) { w.Move(-1) }),
	motion("top", "g, home", "Top", func(w *widget.Window) { w.MoveTo(0) }),
	motion("bottom", "G, end", "Bottom", func(w *widget.Window) { w.MoveTo(math.MaxInt) }),
	motion("half-page-down", "ctrl+d", "Half a page down", func(w *widget.Window) { w.Scroll(halfPage(w)) }),
	motion("half-page-up", "ctrl+u", "Half a page up", func(w *widget.Window) { w.Scroll(-halfPage(w)) }),
	motion("page-down", "pgdown", "A page down", func(w *widget.Window) { w.Scroll(w.Height()) }),
	motion("page-up", "pgup", "A page up", func(w *widget.Window) { w.Scroll(-w.Height()) }),
	{
		Name: "right", Keys: "l, right", Help: "Right: to the result, along a table, or unfold",
		IsMotion: true, Run: Mover.Right,
	},
	{
		Name: "left", Keys: "h, left", Help: "Left: along a table, or fold, or else back",
		IsMotion: true, Run: Mover.Left,
	},
})

// Position returns where a cursor is, for the corner of a frame.
func Position(cursor, count int) render.Line {
	return render.Say(render.Muted, render.Comma(cursor+1)+" of "+render.Comma(count))
}
