package table

import (
	"cmp"
	"context"
	"maps"
	"sync/atomic"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// HeaderLines is how many of a table's lines come before its first row.
const HeaderLines = 2

// A Table is a list as columns, and how the user has arranged it. It is its own
// block at every size, so that it stays arranged when the window changes. Any
// goroutine may read it, and one may change it.
type Table struct {
	*data
	state   atomic.Pointer[state]
	asked   Query
	marks   Marks
	leftOut []string
	load    Loader // nil unless it has only the first rows
	whole   atomic.Pointer[Table]
}

// A state is replaced, never changed.
type state struct {
	shown  []int // the columns that are not hidden
	cursor int   // in shown
	first  int   // in shown: the leftmost in view
	wide   map[int]bool
	Arrangement
}

func fromData(d *data) *Table {
	t := &Table{data: d}
	t.state.Store(&state{shown: d.allColumns()})
	return t
}

// newTable returns nil for a list that does not suit columns.
func newTable(list jsondoc.Value, path jsondoc.Path, titles Titles) *Table {
	d := newData(list, path, titles)
	if d.isSparse() {
		return nil
	}
	return fromData(d)
}

func (t *Table) change(edit func(*state)) {
	next := *t.state.Load()
	edit(&next)
	t.state.Store(&next)
}

// Layout implements render.Content.
func (t *Table) Layout(context.Context, render.Size) []render.Block {
	return []render.Block{cmp.Or(t.whole.Load(), t)}
}

// Rows returns the number of rows that pass the filter.
func (t *Table) Rows() int { return t.state.Load().count(t.data) }

// Len implements render.Block.
func (t *Table) Len() int { return HeaderLines + t.Rows() }

// RowAt returns the whole row on a line, which is missing for the header.
func (t *Table) RowAt(line int) (jsondoc.Path, jsondoc.Value) {
	row, ok := t.state.Load().rowOn(t.data, line)
	if !ok {
		return t.path, jsondoc.Value{}
	}
	return t.path.Element(row), t.row(row)
}

// ValueAt implements render.Valued, for the column that has the cursor.
func (t *Table) ValueAt(line int) (jsondoc.Path, jsondoc.Value) {
	s := t.state.Load()
	row, ok := s.rowOn(t.data, line)
	if !ok {
		return t.path, jsondoc.Value{}
	}
	return t.path.Element(row).Join(t.columns[s.column()].path), t.value(row, s.column())
}

func (s *state) column() int { return s.shown[s.cursor] }

// MoveCursor moves by columns, and reports whether it moved.
func (t *Table) MoveCursor(by, paneWidth int) bool {
	s := t.state.Load()
	to := max(0, min(s.cursor+by, len(s.shown)-1))
	t.change(func(s *state) {
		s.cursor = to
		s.first, _ = t.visible(s, paneWidth)
	})
	return to != s.cursor
}

// Hide hides the cursor's column, and reports whether it could: the last one stays.
func (t *Table) Hide() bool {
	if len(t.state.Load().shown) == 1 {
		return false
	}
	t.change(func(s *state) {
		s.shown = append(s.shown[:s.cursor:s.cursor], s.shown[s.cursor+1:]...)
		s.cursor = min(s.cursor, len(s.shown)-1)
	})
	return true
}

// ShowAll brings back the hidden columns.
func (t *Table) ShowAll() {
	t.change(func(s *state) { s.shown, s.cursor, s.first = t.allColumns(), s.column(), 0 })
}

// ToggleWide gives the cursor's column all the room that it needs, or takes that back.
func (t *Table) ToggleWide() {
	t.change(func(s *state) {
		wide := map[int]bool{}
		maps.Copy(wide, s.wide)
		wide[s.column()] = !wide[s.column()]
		s.wide = wide
	})
}

// Status says how the table differs from what was sent, if it does.
func (t *Table) Status() string {
	s := t.state.Load()
	var filtered, hidden string
	if s.Filter != "" {
		filtered = "filter: " + s.Filter + " · " + render.Comma(t.Rows()) + " of " + render.Count(len(t.rowEnds), "row")
	}
	if s.problem != nil {
		filtered = "filter: " + s.Filter + " · " + s.problem.Error()
	}
	if count := len(t.columns) - len(s.shown); count > 0 {
		hidden = render.Comma(count) + " hidden"
	}
	return render.Facts(render.OnlyIf(t.IsPart(), "only the first "+render.Count(t.Rows(), "row")), filtered, hidden)
}
