package table

import (
	"cmp"
	"slices"
	"strconv"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const (
	// maxColumnDepth is how far nested objects are opened into dotted columns.
	maxColumnDepth = 3
	// cellExcerpt is how much of a value is looked at for a cell on the screen.
	cellExcerpt = 1024
)

type column struct {
	name, label string       // the members' names and their titles, with dots between levels
	path        jsondoc.Path // within a row
	width       int          // of its widest cell or label
	behind      jsondoc.Kind // of the values behind its formatted cells; Missing if it has none
	hasText     bool         // it is not all numbers and nulls
}

type cell struct {
	column int
	value  jsondoc.Value
}

// data is a list taken apart. Only the cells that are present take room.
type data struct {
	path    jsondoc.Path
	titles  Titles
	columns []column
	rows    []jsondoc.Value // nil unless the rows were sent as JSON
	cells   []cell
	rowEnds []int // in cells
	// exact has, by index in cells, the values behind those that are shown formatted. It is nil if there are none.
	exact map[int]jsondoc.Value
}

// A branch finds the column for a member, and those for the members inside it.
type branch struct {
	name, label string
	path        jsondoc.Path
	column      int // counted from 1; 0 until it has a cell
	branches    map[string]*branch
}

func (b *branch) child(name string, create func() *branch) *branch {
	child := b.branches[name]
	if child == nil {
		child = create()
		if b.branches == nil {
			b.branches = map[string]*branch{}
		}
		b.branches[name] = child
	}
	return child
}

// newData returns a list's columns: the union of its rows' keys, in the order first seen.
func newData(list jsondoc.Value, path jsondoc.Path, titles Titles) *data {
	d := &data{path: path, titles: titles}
	var members, positions branch
	const sampleRows = 1000
	taken := 0
	for _, row := range list.Elements() {
		if row.Kind() == jsondoc.Array && row.IsFilled() {
			for i, element := range row.Elements() {
				name := strconv.Itoa(i)
				d.addUnder(positions.child(name, func() *branch {
					return &branch{name: name, label: name, path: positions.path.Element(i)}
				}), element)
			}
		} else {
			d.add(&members, row, 0)
		}
		d.rows = append(d.rows, row)
		d.rowEnds = append(d.rowEnds, len(d.cells))
		taken += len(row.Raw()) + 1
		if len(d.rows) == sampleRows { // make room once, for a rest like these
			d.cells = slices.Grow(d.cells, len(d.cells)*(len(list.Raw())-taken)/taken)
		}
	}
	return d
}

// row returns a whole row.
func (d *data) row(row int) jsondoc.Value {
	if d.rows != nil {
		return d.rows[row]
	}
	var members []jsondoc.Member
	for _, c := range d.cellsOf(row) {
		members = append(members, jsondoc.Member{Name: d.columns[c.column].name, Value: c.value})
	}
	return jsondoc.NewObject(members...)
}

func (d *data) add(b *branch, value jsondoc.Value, depth int) {
	if value.Kind() != jsondoc.Object || !value.IsFilled() || depth == maxColumnDepth {
		d.addUnder(b, value)
		return
	}
	for name, member := range value.Members() {
		d.add(b.child(name, func() *branch {
			path := b.path.Member(name)
			return &branch{
				name:  dotted(b.name, name),
				label: d.titles.label(b.label, name, d.path.Element(0).Join(path)),
				path:  path,
			}
		}), member, depth+1)
	}
}

func (d *data) addUnder(b *branch, value jsondoc.Value) {
	if b.column == 0 {
		d.addColumn(cmp.Or(b.name, "value"), cmp.Or(b.label, "value"), b.path)
		b.column = len(d.columns)
	}
	d.addCell(b.column-1, value)
}

func (d *data) addColumn(name, label string, path jsondoc.Path) {
	d.columns = append(d.columns,
		column{name: name, label: label, path: path, width: render.Width(render.Inert(label))})
}

func (d *data) addCell(column int, value jsondoc.Value) {
	c := &d.columns[column]
	c.width = max(c.width, render.Width(render.Inert(textOf(value, cellExcerpt))))
	c.hasText = c.hasText || value.Kind() != jsondoc.Number && value.Kind() != jsondoc.Null
	d.cells = append(d.cells, cell{column, value})
}

// isSparse reports whether the rows share so few keys that columns would be nearly all blank.
func (d *data) isSparse() bool { return len(d.rows)*len(d.columns) > 20*len(d.cells)+10_000 }

func (d *data) cellsOf(row int) []cell {
	if row == 0 {
		return d.cells[:d.rowEnds[0]]
	}
	return d.cells[d.rowEnds[row-1]:d.rowEnds[row]]
}

// value returns a cell, which is missing if the row has none in that column.
func (d *data) value(row, column int) jsondoc.Value {
	if at := d.indexOf(row, column); at >= 0 {
		return d.cells[at].value
	}
	return jsondoc.Value{}
}

// exactValue is value for sorting, comparing and summing.
func (d *data) exactValue(row, column int) jsondoc.Value {
	if at := d.indexOf(row, column); at >= 0 {
		return cmp.Or(d.exact[at], d.cells[at].value)
	}
	return jsondoc.Value{}
}

// indexOf returns a cell's index in cells, or -1.
func (d *data) indexOf(row, column int) int {
	cells := d.cellsOf(row)
	first := d.rowEnds[row] - len(cells)
	if column < len(cells) && cells[column].column == column && len(cells) <= len(d.columns) {
		return first + column // the usual case: every row has the same keys
	}
	for i, c := range slices.Backward(cells) {
		if c.column == column {
			return first + i
		}
	}
	return -1
}

func (d *data) allColumns() []int {
	all := make([]int, len(d.columns))
	for i := range all {
		all[i] = i
	}
	return all
}
