// Package tree shows a JSON value as a tree that folds.
package tree

import (
	"context"
	"slices"
	"strconv"
	"sync/atomic"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

const (
	// openLines is about how much is unfolded at first.
	openLines = 200
	excerpt   = 512
	maxIndent = 20
)

type node struct {
	parent *node
	name   string
	index  int // in an array; -1 for a member
	depth  int
	value  jsondoc.Value
}

// Rows are the nodes in view, each followed by its children if it is unfolded.
type Rows []*node

// A Tree is its own block at every size. Any goroutine may read it, and one may change it.
type Tree struct {
	path jsondoc.Path
	rows atomic.Pointer[Rows]
}

// New returns a tree with as many whole levels unfolded as make a short page. The protocol's _meta stays folded.
func New(value jsondoc.Value, path jsondoc.Path) *Tree {
	root := &node{value: value, depth: -1}
	rows := root.children()
	if rows == nil {
		rows = Rows{{name: "value", index: -1, value: value}}
	}
	for depth := 0; len(rows) <= openLines; depth++ {
		var deeper Rows
		for _, n := range rows {
			deeper = append(deeper, n)
			if n.depth == depth && len(deeper) <= openLines && n.name != "_meta" {
				deeper = append(deeper, n.children()...)
			}
		}
		if len(deeper) == len(rows) || len(deeper) > openLines && depth > 0 {
			break
		}
		rows = deeper
	}
	t := &Tree{path: path}
	t.Apply(rows)
	return t
}

func (n *node) children() (children Rows) {
	for name, member := range n.value.Members() {
		children = append(children, &node{n, name, -1, n.depth + 1, member})
	}
	for i, element := range n.value.Elements() {
		children = append(children, &node{n, "", i, n.depth + 1, element})
	}
	return children
}

func (r Rows) isOpen(i int) bool { return i+1 < len(r) && r[i+1].parent == r[i] }

// CanFold reports whether a line is a filled object or list.
func (t *Tree) CanFold(line int) bool { return (*t.rows.Load())[line].value.IsFilled() }

// IsOpen reports whether a line is unfolded.
func (t *Tree) IsOpen(line int) bool { return t.rows.Load().isOpen(line) }

// Parent returns the line that a line is inside, or -1.
func (t *Tree) Parent(line int) int {
	rows := *t.rows.Load()
	return slices.Index(rows, rows[line].parent)
}

// Toggled returns the rows with a line folded or unfolded, for Apply. Its time grows with the data.
func (t *Tree) Toggled(line int) Rows {
	rows := *t.rows.Load()
	if !rows.isOpen(line) {
		return slices.Concat(rows[:line+1], rows[line].children(), rows[line+1:])
	}
	end := line + 1
	for end < len(rows) && rows[end].depth > rows[line].depth {
		end++
	}
	return slices.Concat(rows[:line+1], rows[end:])
}

// Apply puts rows in view.
func (t *Tree) Apply(rows Rows) { t.rows.Store(&rows) }

// Layout implements render.Content.
func (t *Tree) Layout(context.Context, render.Size) []render.Block { return []render.Block{t} }

// Len implements render.Block.
func (t *Tree) Len() int { return len(*t.rows.Load()) }

// Line implements render.Block.
func (t *Tree) Line(i, _ int) render.Line {
	rows := *t.rows.Load()
	if i >= len(rows) { // a search may outlast a fold
		return nil
	}
	n, mark := rows[i], "  "
	value := render.Text(render.JSONRole(n.value.Raw()), n.value.Excerpt(excerpt))
	switch {
	case rows.isOpen(i):
		mark, value = "▾ ", render.Space(0)
	case n.value.IsFilled():
		mark = "▸ "
	case n.value.Raw() == `""`:
		value = render.Text(render.Muted, `""`)
	}
	name := render.Text(render.Key, n.name[:min(len(n.name), excerpt)])
	if n.index >= 0 {
		name = render.Text(render.Muted, strconv.Itoa(n.index))
	}
	return render.Line{
		render.Space(2 * min(n.depth, maxIndent)), render.Text(render.Accent, mark), name, render.Space(2), value,
	}
}

// ValueAt implements render.Valued.
func (t *Tree) ValueAt(i int) (jsondoc.Path, jsondoc.Value) {
	n := (*t.rows.Load())[i]
	return n.path(t.path), n.value
}

func (n *node) path(root jsondoc.Path) jsondoc.Path {
	switch {
	case n.parent == nil:
		return root
	case n.index >= 0:
		return n.parent.path(root).Element(n.index)
	}
	return n.parent.path(root).Member(n.name)
}
