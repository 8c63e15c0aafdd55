// Package rawjson shows a JSON value as indented text.
package rawjson

import (
	"strings"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// A row is a line of the value, or a piece of one that is too long.
type row struct {
	key, text string
	depth     uint8
	role      render.Role
}

type block []row

// Of returns the indented form of value. Long lines wrap.
func Of(value jsondoc.Value) render.Content {
	return render.LayoutFunc(func(size render.Size) render.Block {
		var rows block
		for line := range value.Lines() {
			r := row{
				render.InertJSON(line.Key), render.InertJSON(line.Rest), uint8(min(line.Depth, size.Width/4)),
				render.JSONRole(line.Rest),
			}
			room := size.Width - 2*int(r.depth)
			if r.key == "" && render.Width(r.text) <= room || render.Width(r.key)+2+render.Width(r.text) <= room {
				rows = append(rows, r)
				continue
			}
			if r.key != "" {
				for _, piece := range render.Chop(r.key+":", room) {
					rows = append(rows, row{"", piece, r.depth, render.Key})
				}
			}
			for _, piece := range render.Chop(r.text, room-2) {
				rows = append(rows, row{"", piece, r.depth + 1, r.role})
			}
		}
		return rows
	})
}

func (b block) Len() int { return len(b) }

func (b block) Line(i, _ int) render.Line {
	r := b[i]
	line := render.Line{render.Space(2 * int(r.depth))}
	if r.key != "" {
		line = append(line, render.Text(render.Key, r.key), render.Text(render.Muted, ": "))
	}
	text := strings.TrimSuffix(r.text, ",")
	return append(line, render.Text(r.role, text), render.Text(render.Muted, r.text[len(text):]))
}
