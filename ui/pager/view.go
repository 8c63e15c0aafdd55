package pager

import (
	"slices"

	"mcploupe/render"
	"mcploupe/render/table"
)

// Lines returns what is in view. The cursor shows only when the pane has the focus.
func (p *Pager) Lines(focused bool) []render.Line {
	width := p.contentSize().Width
	var lines []render.Line
	for _, block := range p.blocksIn(p.Top, p.Bottom()) {
		_, isTable := block.Block.(*table.Table)
		for row := max(block.start, p.Top); row < min(block.start+block.Len(), p.Bottom()); row++ {
			i := row - block.start
			if inView := row - p.Top; isTable && inView < table.HeaderLines && p.pinsHeader(block) {
				i = inView
			}
			content := block.Line(i, width).Clip(width).Mark(p.needle)
			if focused && row == p.Cursor {
				lines = append(lines, append(render.Say(render.Heading, "› "), content...).Fit(p.size.Width).Selected())
			} else {
				lines = append(lines, append(render.Line{render.Space(2)}, content...))
			}
		}
	}
	return lines
}

// pinsHeader reports whether a table's header has scrolled away, and can cover its first rows in view.
func (p *Pager) pinsHeader(block placedBlock) bool {
	below := p.Top + table.HeaderLines
	return block.start < p.Top && below < block.start+block.Len() && p.Cursor >= below
}

// Table returns the table under the cursor, or else the first in view, or nil.
func (p *Pager) Table() *table.Table {
	for _, block := range slices.Concat(p.blocksIn(p.Cursor, p.Cursor+1), p.blocksIn(p.Top, p.Bottom())) {
		if t, ok := block.Block.(*table.Table); ok {
			return t
		}
	}
	return nil
}

// ScrollSideways moves the table in view by columns, and reports whether it moved.
func (p *Pager) ScrollSideways(by int) bool {
	t := p.Table()
	return t != nil && t.Scroll(by, p.contentSize().Width)
}
