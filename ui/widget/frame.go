package widget

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"mcploupe/render"
)

// Box is the style of every pane, dialog and tile. Lip Gloss measures it, and gives its pieces. They are put
// together as Lines, since its Render takes strings, in which a server's text would not be inert.
var Box = lipgloss.NewStyle().Border(lipgloss.RoundedBorder())

// Inside returns the room within a Box of some size.
func Inside(size render.Size) render.Size {
	size.Width = max(size.Width-Box.GetHorizontalFrameSize(), 0)
	size.Height = max(size.Height-Box.GetVerticalFrameSize(), 0)
	return size
}

// A Frame is a rounded border with labels in it.
type Frame struct {
	TopLeft, TopRight, BottomLeft, BottomRight render.Line
	Focused                                    bool
	// Scroll, if set, shows its position in the right border.
	Scroll *Window
}

// Draw returns exactly size.Height lines of size.Width cells, with body inside the border.
func (f Frame) Draw(body []render.Line, size render.Size) []render.Line {
	role := render.Border
	if f.Focused {
		role = render.Accent
	}
	border, inside := Box.GetBorderStyle(), Inside(size)
	top := edge{role, border.TopLeft, border.Top, border.TopRight}
	bottom := edge{role, border.BottomLeft, border.Bottom, border.BottomRight}
	lines := []render.Line{top.draw(f.TopLeft, f.TopRight, inside.Width)}
	thumbTop, thumbBottom := f.thumb(inside.Height)
	for row := range inside.Height {
		var content render.Line
		if row < len(body) {
			content = body[row]
		}
		right := border.Right
		if row >= thumbTop && row < thumbBottom {
			right = lipgloss.ThickBorder().Right
		}
		left := render.Say(role, border.Left)
		lines = append(lines, slices.Concat(left, content.Fit(inside.Width), render.Say(role, right)))
	}
	return append(lines, bottom.draw(f.BottomLeft, f.BottomRight, inside.Width))
}

func (f Frame) thumb(height int) (top, bottom int) {
	w := f.Scroll
	if w == nil || w.rows <= w.height {
		return 0, 0
	}
	length := max(1, height*w.height/w.rows)
	top = (height - length) * w.Top / (w.rows - w.height)
	return top, top + length
}

// An edge is the top or the bottom of a frame.
type edge struct {
	role                          render.Role
	leftCorner, rule, rightCorner string
}

func (e edge) draw(left, right render.Line, width int) render.Line {
	role := e.role
	label := func(text render.Line, room int) render.Line {
		if text.Width() == 0 || room < 5 {
			return nil
		}
		return slices.Concat(render.Say(role, " "), text.Clip(room-2), render.Say(role, " "))
	}
	room := width - 2
	if right.Width() == 0 {
		left = label(left, room)
	} else {
		left = label(left, max(room-right.Width()-3, room*2/3))
	}
	right = label(right, room-left.Width())
	rule := strings.Repeat(e.rule, max(room-left.Width()-right.Width(), 0))
	return slices.Concat(render.Say(role, e.leftCorner+e.rule), left, render.Say(role, rule), right,
		render.Say(role, e.rule+e.rightCorner))
}

// Row returns a list's row, marked if the cursor is on it and highlighted if that list also has the focus.
func Row(content render.Line, width int, current, focused bool) render.Line {
	if !current {
		return append(render.Line{render.Space(2)}, content.Clip(width-3)...)
	}
	line := append(render.Say(render.Heading, "› "), content.Clip(width-3)...).Fit(width)
	if focused {
		return line.Selected()
	}
	return line
}

// Overlay draws box over lines, with its top left corner at x, y.
func Overlay(lines, box []render.Line, x, y int) {
	for i, over := range box {
		if row := y + i; row >= 0 && row < len(lines) {
			under := lines[row]
			lines[row] = slices.Concat(under.Slice(0, x).Fit(x), over, under.Slice(x+over.Width(), under.Width()))
		}
	}
}

// Place is Overlay at a position on the screen.
func Place(lines, box []render.Line, screen render.Size, across, down lipgloss.Position) {
	x := int(float64(screen.Width-box[0].Width()) * float64(across))
	y := int(float64(screen.Height-len(box)) * float64(down))
	if down != lipgloss.Bottom { // of a box that does not fit, the start is kept
		y = max(y, 0)
	}
	Overlay(lines, box, x, y)
}
