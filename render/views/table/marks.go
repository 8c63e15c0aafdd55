package table

import (
	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// Marks are the paths of values that are wrong, and of those that hold them.
type Marks map[jsondoc.Path]bool

// pointer follows a marked value, so that the mark does not depend on colour.
func pointer() render.Span { return render.Text(render.Error, "◂") }

// Marked returns what Of or At has just made, with marks on its cells.
func Marked(content render.Content, marks Marks) render.Content {
	switch c := content.(type) {
	case *Table:
		c.marks = marks
	case fields:
		for i := range c {
			c[i].isMarked = marks[c[i].path]
		}
	case render.Stack:
		for _, inner := range c {
			Marked(inner, marks)
		}
	}
	return content
}

func (t *Table) isMarked(row, column int) bool {
	return len(t.marks) > 0 && t.marks[t.path.Element(row).Join(t.columns[column].path)]
}
