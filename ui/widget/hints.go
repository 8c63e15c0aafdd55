package widget

import "mcploupe/render"

// A Hint is a key and what it does.
type Hint struct{ Key, Text string }

// Hints returns as many hints as fit.
func Hints(width int, hints ...Hint) render.Line {
	var line render.Line
	for _, h := range hints {
		gap := render.Space(min(len(line), 2))
		hint := render.Line{gap, render.Text(render.Key, h.Key), render.Text(render.Muted, " "+h.Text)}
		if line.Width()+hint.Width() <= width {
			line = append(line, hint...)
		}
	}
	return line
}
