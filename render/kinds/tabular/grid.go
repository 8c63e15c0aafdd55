// Package tabular previews data files as tables: CSV, TSV, XLSX, JSON and JSON Lines.
package tabular

import (
	"strings"

	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
)

// lookAhead is how many rows tell the shape of a table.
const lookAhead = 50

// A row is cells as they were written, and the values behind any that are formatted.
type row struct {
	texts []string
	exact []jsondoc.Value // may be nil
	width int             // with the blank cells at its end
}

// A grid takes the rows of a file, and makes a table of them once it has seen enough to find the header.
type grid struct {
	first     []row
	titles    []string
	builder   *table.Builder // nil until the header is found
	emptyRows int            // between others, which are dropped
	gap       int            // empty rows since the last one with cells
}

// add appends a row, without the blank cells at its end.
func (g *grid) add(r row) {
	r.width = len(r.texts)
	for len(r.texts) > 0 && strings.TrimSpace(r.texts[len(r.texts)-1]) == "" {
		r.texts = r.texts[:len(r.texts)-1]
	}
	if len(r.texts) == 0 {
		g.gap++
		return
	}
	if len(g.first) > 0 {
		g.emptyRows += g.gap
	}
	g.gap = 0
	if g.builder != nil {
		g.build(r)
		return
	}
	g.first = append(g.first, r)
	if len(g.first) == 4*lookAhead {
		g.settleHeader()
	}
}

func (g *grid) build(r row) {
	cells := make([]jsondoc.Value, len(r.texts))
	for i, text := range r.texts {
		cells[i] = jsondoc.FromCell(text)
	}
	g.builder.Add(cells, r.exact)
}

func (g *grid) settleHeader() {
	texts := make([][]string, len(g.first))
	for i, r := range g.first {
		texts[i] = r.texts
	}
	header := headerIn(texts, func(i int) int { return g.first[i].width })
	for _, title := range texts[:header] {
		g.titles = append(g.titles, strings.TrimSpace(strings.Join(title, "  ")))
	}
	g.builder = table.NewBuilder(texts[header])
	for _, r := range g.first[header+1:] {
		g.build(r)
	}
}

// content returns any titles above the table, and that table, which is nil if there are no rows.
func (g *grid) content() (render.Content, *table.Table) {
	if len(g.first) == 0 {
		return render.Paragraph(render.Muted, "It is empty."), nil
	}
	if g.builder == nil {
		g.settleHeader()
	}
	var stack render.Stack
	var leftOut []string
	for _, title := range g.titles {
		stack = append(stack, render.Paragraph(render.Strong, title))
		leftOut = append(leftOut, "the line “"+render.Shortened(title, 100)+"” above the header")
	}
	if g.emptyRows > 0 {
		leftOut = append(leftOut, render.Count(g.emptyRows, "empty row"))
	}
	rows := g.builder.Table(leftOut...)
	return append(stack, rows), rows
}
