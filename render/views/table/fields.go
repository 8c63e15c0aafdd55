package table

import (
	"context"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// maxPadding keeps one long name or cell from widening every line of piped output.
const maxPadding = 80

type field struct {
	label    string
	path     jsondoc.Path
	value    jsondoc.Value
	isMarked bool
}

// fields are rows of a name and a value. Both wrap, so nothing is cut short.
type fields []field

type fieldLine struct {
	field       *field
	label, text string
}

type fieldBlock struct {
	fields     fields
	labelWidth int
	lines      []fieldLine
}

func (f fields) Layout(_ context.Context, size render.Size) []render.Block {
	block := &fieldBlock{fields: f}
	for _, field := range f {
		block.labelWidth = max(block.labelWidth, render.Width(render.Inert(field.label)))
	}
	block.labelWidth = min(block.labelWidth, maxPadding)
	labelRoom, valueRoom := 0, 0
	if size.Width > 0 {
		block.labelWidth = min(block.labelWidth, max(size.Width/2, 2))
		labelRoom, valueRoom = block.labelWidth, max(size.Width-block.labelWidth-3, 2)
	}
	for i := range f {
		labels := render.Chop(render.Inert(f[i].label), labelRoom)
		texts := render.Wrap(textOf(f[i].value, 0), valueRoom)
		for row := range max(len(labels), len(texts)) {
			block.lines = append(block.lines, fieldLine{&f[i], at(labels, row), at(texts, row)})
		}
	}
	return []render.Block{block}
}

func at(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

func (b *fieldBlock) Len() int { return len(b.lines) }

func (b *fieldBlock) Line(i, _ int) render.Line {
	line := b.lines[i]
	label := render.Line{
		render.Text(render.Key, line.label), render.Space(b.labelWidth - render.Width(line.label)), separator(),
	}
	if line.field.isMarked {
		return append(label, render.Text(render.Error, line.text), pointer())
	}
	return append(label, render.Text(styleOf(line.field.value), line.text))
}

func (b *fieldBlock) ValueAt(i int) (jsondoc.Path, jsondoc.Value) {
	return b.lines[i].field.path, b.lines[i].field.value
}
