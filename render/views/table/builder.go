package table

import (
	"cmp"
	"strconv"
	"strings"

	"mcploupe/result/jsondoc"
)

// A Builder makes a table from rows of cells under a header. A row may be shorter or longer than the header.
type Builder struct {
	data   *data
	labels map[string]bool
}

// NewBuilder starts a table.
func NewBuilder(header []string) *Builder {
	b := &Builder{data: &data{}, labels: map[string]bool{}}
	for _, label := range header {
		b.addColumn(label)
	}
	return b
}

// addColumn numbers a column that has no name, or another's.
func (b *Builder) addColumn(name string) {
	number := "(" + strconv.Itoa(len(b.data.columns)+1) + ")"
	label := cmp.Or(strings.TrimSpace(name), number)
	if b.labels[label] {
		label += " " + number
	}
	b.labels[label] = true
	b.data.addColumn(label, label, jsondoc.Path("").Member(label))
}

// Add appends a row. exact, which may be nil, has the values behind the cells that are formatted.
func (b *Builder) Add(cells, exact []jsondoc.Value) {
	d := b.data
	for len(d.columns) < len(cells) {
		b.addColumn("")
	}
	for i, value := range cells {
		if !value.Exists() {
			continue
		}
		hadText := d.columns[i].hasText
		d.addCell(i, value)
		if i >= len(exact) || !exact[i].Exists() || exact[i] == value {
			continue
		}
		if d.exact == nil {
			d.exact = map[int]jsondoc.Value{}
		}
		d.exact[len(d.cells)-1], d.columns[i].behind = exact[i], exact[i].Kind()
		d.columns[i].hasText = hadText || exact[i].Kind() != jsondoc.Number
	}
	d.rowEnds = append(d.rowEnds, len(d.cells))
}

// Table returns the table. leftOut names what its source has besides, for an export to say.
func (b *Builder) Table(leftOut ...string) *Table {
	t := fromData(b.data)
	t.leftOut = leftOut
	return t
}

// FromRows returns a table of cells under a header.
func FromRows(header []string, rows [][]jsondoc.Value) *Table {
	b := NewBuilder(header)
	for _, row := range rows {
		b.Add(row, nil)
	}
	return b.Table()
}
