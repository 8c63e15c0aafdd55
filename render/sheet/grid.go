// Package sheet previews data files as tables: CSV, TSV, XLSX, JSON and JSON Lines.
package sheet

import (
	"slices"
	"strings"

	"mcploupe/render"
	"mcploupe/render/table"
	"mcploupe/result/jsondoc"
)

const (
	// maxData is how much of a file is read into a table.
	maxData = 8 << 20
	// lookAhead is how many rows tell the shape of a table.
	lookAhead = 50
)

// A grid is rows of cells as they were written.
type grid [][]string

// add appends a row without the blank cells at its end. An empty row is dropped.
func (g *grid) add(row []string) {
	for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	if len(row) > 0 {
		*g = append(*g, row)
	}
}

// usualLength returns the most common length among the first rows, and how many have it. Of equals the longer wins.
func usualLength(rows [][]string) (length, count int) {
	counts := map[int]int{}
	for _, row := range rows[:min(len(rows), lookAhead)] {
		if counts[len(row)]++; len(row) > 1 && (counts[len(row)] > count || counts[len(row)] == count && len(row) > length) {
			length, count = len(row), counts[len(row)]
		}
	}
	return length, count
}

func (g grid) hasLineBreak() bool {
	return slices.ContainsFunc(g, func(row []string) bool { return strings.Contains(strings.Join(row, ""), "\n") })
}

// isValue reports whether a cell looks like a number, date or address more than like a column's name.
func isValue(cell string) bool {
	cell = strings.TrimLeft(cell, " -")
	return cell != "" && cell[0] >= '0' && cell[0] <= '9'
}

// isOneColumn reports whether a header of one cell is followed by values that were split by mistake, such as 1,50.
func (g grid) isOneColumn() bool {
	return len(g) > 1 && len(g[0]) == 1 && len(g[1]) > 1 && isValue(g[1][0])
}

// split separates the titles above the header, which are short or mostly blank, from the table.
func (g grid) split() (titles, rest grid) {
	usual, count := usualLength(g)
	header := slices.IndexFunc(g, func(row []string) bool {
		filled := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
		isNote := len(row) < usual && (strings.HasSuffix(row[0], ":") || slices.ContainsFunc(row, isValue)) // such as Exported:,2024-01-01
		return 2*len(row) > usual && 2*len(filled) >= usual && !isNote
	})
	if header < 0 || header == len(g)-1 || header > 3*count { // one column, with a stray separator further down
		header = 0
	}
	return g[:header], g[header:]
}

// content returns any titles and the table, and the number of rows below the header.
func (g grid) content() (render.Content, int) {
	if len(g) == 0 {
		return render.Paragraph(render.Muted, "It is empty."), 0
	}
	titles, rest := g.split()
	var stack render.Stack
	for _, title := range titles {
		stack = append(stack, render.Paragraph(render.Strong, strings.TrimSpace(strings.Join(title, "  "))))
	}
	rows := make([][]jsondoc.Value, len(rest)-1)
	for i, cells := range rest[1:] {
		rows[i] = make([]jsondoc.Value, len(cells))
		for n, cell := range cells {
			rows[i][n] = jsondoc.FromCell(cell)
		}
	}
	return append(stack, table.FromRows(rest[0], rows)), len(rows)
}
