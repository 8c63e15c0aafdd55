package table

import (
	"iter"
	"strings"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const (
	// A cell on the screen is cut short at maxCellWidth if the table does not
	// fit. The last column in view may be cut to minCellWidth.
	maxCellWidth, minCellWidth = 32, 6
	separatorWidth             = 3
)

// label returns a column's heading, with an arrow if the rows are sorted by it.
func (t *Table) label(s *state, column int) string {
	if s.SortedBy == column+1 {
		arrow := " ↑"
		if s.Descending {
			arrow = " ↓"
		}
		return t.columns[column].label + arrow
	}
	return t.columns[column].label
}

func (t *Table) naturalWidth(s *state, column int) int {
	if s.SortedBy == column+1 {
		return max(t.columns[column].width, render.Width(render.Inert(t.label(s, column))))
	}
	return t.columns[column].width
}

// visible returns the first column in view, counted in s.shown, and the widths
// of those that fit. The cursor's is among them, and is not the one that is squeezed in.
func (t *Table) visible(s *state, paneWidth int) (first int, widths []int) {
	if paneWidth == 0 {
		for _, column := range s.shown {
			widths = append(widths, min(t.naturalWidth(s, column), maxPadding))
		}
		return 0, widths
	}
	whole := max(paneWidth-2, 1) // two for the mark that there is more
	room := whole
	widthOf := func(i int) int {
		if s.wide[s.shown[i]] {
			return min(t.naturalWidth(s, s.shown[i]), whole)
		}
		return min(t.naturalWidth(s, s.shown[i]), maxCellWidth, whole)
	}
	first = s.cursor
	for used := widthOf(first); first > s.first && used+separatorWidth+widthOf(first-1) <= room; first-- {
		used += separatorWidth + widthOf(first-1)
	}
	for i := first; i < len(s.shown); i++ {
		if i == len(s.shown)-1 {
			room += 2
		}
		if widthOf(i) > room {
			if room >= minCellWidth {
				widths = append(widths, room)
			}
			return first, widths
		}
		widths = append(widths, widthOf(i))
		room = room - widthOf(i) - separatorWidth
	}
	// all fit: the rest goes to those cut short
	for i, spare := 0, room+separatorWidth; i < len(widths) && spare > 0; i++ {
		extra := min(spare, t.naturalWidth(s, s.shown[first+i])-widths[i])
		widths[i], spare = widths[i]+extra, spare-extra
	}
	return first, widths
}

// Line implements render.Block.
func (t *Table) Line(i, paneWidth int) render.Line { return t.draw(i, paneWidth, false) }

// LineWithCursor is Line with the cursor's column marked.
func (t *Table) LineWithCursor(i, paneWidth int) render.Line { return t.draw(i, paneWidth, true) }

func (t *Table) draw(i, paneWidth int, hasCursor bool) render.Line {
	s := t.state.Load()
	first, widths := t.visible(s, paneWidth)
	row, isRow := s.rowOn(t.data, i)
	var line render.Line
	followsMark := false
	for n, width := range widths {
		column := s.shown[first+n]
		var content render.Line
		switch {
		case i == 0:
			content = render.Say(render.Key, t.label(s, column))
		case i == 1:
			content = render.Say(render.Border, strings.Repeat("─", width))
		case isRow:
			content = cellLine(t.value(row, column), paneWidth > 0)
		}
		if paneWidth > 0 {
			content = content.Clip(width)
		}
		if paneWidth > 0 || n < len(widths)-1 || !t.columns[column].hasText {
			content = align(content, width, !t.columns[column].hasText)
		}
		before := joint(i, n)
		if followsMark {
			before = before.Slice(1, separatorWidth)
		}
		followsMark = isRow && paneWidth > 0 && t.isMarked(row, column)
		if followsMark {
			content = append(content.As(render.Error), pointer())
		}
		switch {
		case !hasCursor || first+n != s.cursor:
		case i == 1:
			content = render.Say(render.Accent, strings.Repeat("━", width))
		case isRow:
			content = content.As(render.Inverse)
		}
		line = append(append(line, before...), content...)
	}
	if i == 1 && first > 0 {
		line = append(render.Say(render.Accent, "‹"), line.Slice(1, line.Width())...)
	}
	if i == 1 && first+len(widths) < len(s.shown) {
		line = append(line, render.Text(render.Accent, " ›"))
	}
	return line
}

// joint returns what goes before column n on line i.
func joint(i, n int) render.Line {
	switch {
	case n == 0:
		return nil
	case i == 1:
		return render.Say(render.Border, "─┼─")
	}
	return render.Line{separator()}
}

func cellLine(value jsondoc.Value, onScreen bool) render.Line {
	switch {
	case !onScreen:
		return render.Say(styleOf(value), textOf(value, 0))
	case !value.Exists():
		return render.Say(render.Border, "·")
	}
	return render.Say(styleOf(value), textOf(value, cellExcerpt))
}

func align(content render.Line, width int, right bool) render.Line {
	padding := render.Space(width - content.Width())
	if right {
		return append(render.Line{padding}, content...)
	}
	return append(content, padding)
}

// Wrapped yields the whole table for a terminal that cannot scroll sideways.
// The widest columns are narrowed to fit, and their cells wrap.
func (t *Table) Wrapped(terminalWidth int) iter.Seq[render.Line] {
	return func(yield func(render.Line) bool) {
		widths := make([]int, len(t.columns))
		for i, c := range t.columns {
			widths[i] = c.width
		}
		render.Narrow(widths, terminalWidth-separatorWidth*(len(widths)-1), 12)
		for i := range t.Len() {
			cells := make([]render.Lines, len(widths))
			for n, c := range t.columns {
				switch i {
				case 0:
					cells[n] = render.Lines{render.Say(render.Key, c.label)}
				case 1:
					cells[n] = render.Lines{render.Say(render.Border, strings.Repeat("─", widths[n]))}
				default:
					cells[n] = render.Lines{cellLine(t.value(i-HeaderLines, n), false)}
				}
				if !c.hasText {
					cells[n][0] = align(cells[n][0], widths[n], true)
				}
			}
			for _, line := range render.Beside(cells, widths, joint(i, 1)) {
				if !yield(line) {
					return
				}
			}
		}
	}
}
