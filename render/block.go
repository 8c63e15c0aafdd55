package render

import (
	"context"

	"mcploupe/result/jsondoc"
)

// Size is the room that there is, in cells. A width of 0 means output to a
// pipe, where nothing is wrapped or cut short.
type Size struct {
	Width, Height int
	// Display is how pictures are drawn in those cells.
	Display Display
}

// Content is something to show, at any size.
type Content interface {
	// Layout may be slow, so the screen calls it in the background. Calls may overlap.
	Layout(ctx context.Context, size Size) []Block
}

// Slow is content that has something to show while it is being laid out.
type Slow interface {
	Content
	Placeholder(size Size) []Block
}

// A Block is laid-out content. Its lines are made on demand, each in a time
// that does not depend on how many there are. It is safe for concurrent use.
type Block interface {
	Len() int
	// Line returns line i for a pane of the given width, which it may exceed.
	Line(i, width int) Line
}

// Valued is a block whose lines stand for JSON values.
type Valued interface {
	// ValueAt returns a missing value for a line that stands for none.
	ValueAt(i int) (jsondoc.Path, jsondoc.Value)
}

// Lines is a block, and content, of ready-made lines.
type Lines []Line

// Len implements Block.
func (l Lines) Len() int { return len(l) }

// Line implements Block.
func (l Lines) Line(i, _ int) Line { return l[i] }

// Layout implements Content.
func (l Lines) Layout(context.Context, Size) []Block { return []Block{l} }

// Blank is one empty line.
var Blank = Lines{nil}

// LayoutFunc is content that is a function of the size.
type LayoutFunc func(Size) Block

// Layout implements Content.
func (f LayoutFunc) Layout(_ context.Context, size Size) []Block { return []Block{f(size)} }

// Stack is content made of other content, from top to bottom.
type Stack []Content

// Layout implements Content.
func (s Stack) Layout(ctx context.Context, size Size) []Block {
	var blocks []Block
	for _, content := range s {
		blocks = append(blocks, content.Layout(ctx, size)...)
	}
	return blocks
}
