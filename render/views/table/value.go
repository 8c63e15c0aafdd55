// Package table shows a JSON value as tables: an object as field and value
// rows, and a list as columns.
package table

import (
	"cmp"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// maxFieldDepth is how far objects are opened into dotted fields. Below it they show as JSON.
const maxFieldDepth = 6

// Titles are what a schema calls the members of a value, by their paths without indexes, such as rows[].price.
type Titles map[jsondoc.Path]string

// label returns the dotted name of a member, by its title if it has one.
func (t Titles) label(parent, name string, path jsondoc.Path) string {
	if len(t) > 0 {
		name = cmp.Or(t[path.General()], name)
	}
	return dotted(parent, name)
}

// Of returns the tables for any value: its fields first, then one table for each list in it.
func Of(value jsondoc.Value) render.Content { return At(value, "", nil) }

// At is Of for a value at a path in a document that has titles.
func At(value jsondoc.Value, path jsondoc.Path, titles Titles) render.Content {
	if !value.IsFilled() {
		return render.Paragraph(styleOf(value), textOf(value, 0))
	}
	if value.Kind() == jsondoc.Array {
		if table := newTable(value, path, titles); table != nil {
			return table
		}
	}
	split := splitter{titles: titles}
	split.open(value, "", path, 0)
	if len(split.fields) == 0 {
		return split.tables[1:] // without the blank line above the first
	}
	return append(render.Stack{split.fields}, split.tables...)
}

// A splitter sorts the inside of a value into fields and captioned tables.
type splitter struct {
	titles Titles
	fields fields
	tables render.Stack
}

func (s *splitter) open(value jsondoc.Value, label string, path jsondoc.Path, depth int) {
	for name, member := range value.Members() {
		s.add(member, s.titles.label(label, name, path.Member(name)), path.Member(name), depth+1)
	}
	for i, element := range value.Elements() {
		s.add(element, string(jsondoc.Path(label).Element(i)), path.Element(i), depth+1)
	}
}

func (s *splitter) add(value jsondoc.Value, label string, path jsondoc.Path, depth int) {
	if !value.IsFilled() || depth >= maxFieldDepth || isShortList(value) {
		s.fields = append(s.fields, field{label: label, path: path, value: value})
		return
	}
	if value.Kind() == jsondoc.Array {
		if table := newTable(value, path, s.titles); table != nil {
			caption := render.Line{
				render.Text(render.Key, label), render.Text(render.Muted, "  "+render.Count(table.Rows(), "row")),
			}
			s.tables = append(s.tables, render.Lines{nil}, render.Lines{caption}, table)
			return
		}
	}
	s.open(value, label, path, depth)
}

func dotted(parent, name string) string {
	if name == "" {
		name = `""`
	}
	if parent == "" {
		return name
	}
	return parent + "." + name
}
