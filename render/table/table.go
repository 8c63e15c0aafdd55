package table

import (
	"context"
	"strings"
	"sync/atomic"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const (
	// HeaderLines is how many of a table's lines come before its first row.
	HeaderLines = 2
	// maxCellWidth is where a cell on the screen is cut short, if the table does not fit.
	maxCellWidth = 32
)

// A Table is a list as columns. It is its own block at every size, so that it
// keeps its place when the window changes.
type Table struct {
	*data
	firstColumn atomic.Int64
}

// newTable returns nil for a list that does not suit columns.
func newTable(list jsondoc.Value, path jsondoc.Path) *Table {
	d := newData(list, path)
	if d.isSparse() {
		return nil
	}
	return &Table{data: d}
}

// FromRows returns a table of cells under a header. A row may be shorter or longer than the header.
func FromRows(header []string, rows [][]jsondoc.Value) *Table {
	return &Table{data: dataFromRows(header, rows)}
}

// Layout implements render.Content.
func (t *Table) Layout(context.Context, render.Size) []render.Block { return []render.Block{t} }

// Rows returns the number of rows.
func (t *Table) Rows() int { return len(t.rowEnds) }

// Len implements render.Block.
func (t *Table) Len() int { return HeaderLines + len(t.rowEnds) }

// ValueAt implements render.Valued.
func (t *Table) ValueAt(i int) (jsondoc.Path, jsondoc.Value) {
	if i < HeaderLines {
		return t.path, jsondoc.Value{}
	}
	return t.path.Element(i - HeaderLines), t.row(i - HeaderLines)
}

// Scroll moves the table sideways by columns, and reports whether it moved.
func (t *Table) Scroll(by, width int) bool {
	first, widths := t.visible(width)
	if first+by < 0 || by > 0 && first+len(widths) == len(t.columns) {
		return false
	}
	t.firstColumn.Store(int64(first + by))
	return true
}

// visible returns the first column shown in a pane, and the widths of those that fit.
func (t *Table) visible(paneWidth int) (first int, widths []int) {
	if paneWidth == 0 {
		for _, c := range t.columns {
			widths = append(widths, min(c.width, maxPadding))
		}
		return 0, widths
	}
	first = int(t.firstColumn.Load())
	room := paneWidth - 2 // for the mark that there is more
	for _, c := range t.columns[first:] {
		width := min(c.width, maxCellWidth, max(paneWidth-2, 1))
		if width > room && len(widths) > 0 {
			return first, widths
		}
		widths, room = append(widths, width), room-width-3
	}
	for i, spare := 0, room+3; i < len(widths) && spare > 0; i++ { // all fit: give the rest to those cut short
		extra := min(spare, t.columns[first+i].width-widths[i])
		widths[i], spare = widths[i]+extra, spare-extra
	}
	return first, widths
}

// Line implements render.Block.
func (t *Table) Line(i, paneWidth int) render.Line {
	first, widths := t.visible(paneWidth)
	var line render.Line
	for n, width := range widths {
		c := t.columns[first+n]
		switch {
		case n > 0 && i == 1:
			line = append(line, render.Text(render.Border, "─┼─"))
		case n > 0:
			line = append(line, separator)
		}
		var content render.Line
		switch i {
		case 0:
			content = render.Say(render.Key, c.name)
		case 1:
			content = render.Say(render.Border, strings.Repeat("─", width))
		default:
			value := t.value(i-HeaderLines, first+n)
			content = render.Say(styleOf(value), textOf(value, min(paneWidth, 1)*cellExcerpt))
		}
		if paneWidth > 0 {
			content = content.Clip(width)
		}
		padding := render.Space(width - content.Width())
		switch {
		case !c.hasText:
			line = append(append(line, padding), content...)
		case paneWidth == 0 && n == len(widths)-1:
			line = append(line, content...)
		default:
			line = append(append(line, content...), padding)
		}
	}
	if i == 1 && first > 0 {
		line = append(render.Say(render.Accent, "‹"), line.Slice(1, line.Width())...)
	}
	if i < HeaderLines && first+len(widths) < len(t.columns) {
		line = append(line, render.Text(render.Accent, " ›"))
	}
	return line
}
