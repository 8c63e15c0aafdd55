package widget

import (
	"slices"
	"strings"

	"mcploupe/render"
)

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
	inside := max(size.Width-2, 0)
	lines := []render.Line{edge(role, "╭", f.TopLeft, f.TopRight, "╮", inside)}
	thumbTop, thumbBottom := f.thumb(size.Height - 2)
	for row := range size.Height - 2 {
		var content render.Line
		if row < len(body) {
			content = body[row]
		}
		right := "│"
		if row >= thumbTop && row < thumbBottom {
			right = "┃"
		}
		lines = append(lines, slices.Concat(render.Say(role, "│"), content.Fit(inside), render.Say(role, right)))
	}
	return append(lines, edge(role, "╰", f.BottomLeft, f.BottomRight, "╯", inside))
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

func edge(role render.Role, leftCorner string, left, right render.Line, rightCorner string, width int) render.Line {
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
	rule := strings.Repeat("─", max(room-left.Width()-right.Width(), 0))
	return slices.Concat(render.Say(role, leftCorner+"─"), left, render.Say(role, rule), right, render.Say(role, "─"+rightCorner))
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

// Bar returns a progress bar, filled by a share between 0 and 1.
func Bar(share float64, width int) render.Line {
	width = max(width, 0)
	filled := int(max(0, min(share, 1)) * float64(width))
	return render.Line{render.Text(render.Accent, strings.Repeat("━", filled)), render.Text(render.Border, strings.Repeat("─", width-filled))}
}

// Hints returns pairs of a key and what it does, as many as fit.
func Hints(width int, pairs ...[2]string) render.Line {
	var line render.Line
	for _, pair := range pairs {
		hint := render.Line{render.Space(min(len(line), 2)), render.Text(render.Key, pair[0]), render.Text(render.Muted, " "+pair[1])}
		if line.Width()+hint.Width() <= width {
			line = append(line, hint...)
		}
	}
	return line
}
