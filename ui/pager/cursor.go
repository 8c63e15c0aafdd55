package pager

import (
	"slices"

	"mcploupe/render"
	"mcploupe/render/preview"
	"mcploupe/render/views/hexdump"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Part returns the part under the cursor, or nil.
func (p *Pager) Part() *result.Part {
	if block, ok := p.blockAt(p.Cursor); ok {
		return p.page[block.item].Part
	}
	return nil
}

// Value returns the JSON value under the cursor, which may be missing.
func (p *Pager) Value() (jsondoc.Path, jsondoc.Value) {
	block, _ := p.blockAt(p.Cursor)
	if valued, ok := block.Block.(render.Valued); ok {
		return valued.ValueAt(p.Cursor - block.start)
	}
	return "", jsondoc.Value{}
}

// Text returns the line under the cursor.
func (p *Pager) Text() string {
	if block, ok := p.blockAt(p.Cursor); ok {
		return block.Line(p.Cursor-block.start, 0).String()
	}
	return ""
}

// InView returns the first part in view that passes a test, and its line.
func (p *Pager) InView(wanted func(*result.Part) bool) (*result.Part, int) {
	blocks := p.blocksIn(p.Top, p.Bottom())
	i := slices.IndexFunc(blocks, func(b placedBlock) bool {
		part := p.page[b.item].Part
		return part != nil && wanted(part)
	})
	if i < 0 {
		return nil, 0
	}
	return p.page[blocks[i].item].Part, max(blocks[i].start, p.Top)
}

// IsOnFileLink reports whether the cursor is on the path of a saved file.
func (p *Pager) IsOnFileLink() bool {
	block, ok := p.blockAt(p.Cursor)
	return ok && block.Line(p.Cursor-block.start, p.contentSize().Width).HasLink()
}

// Preview returns the preview of the part under the cursor, or else the first in view, that passes a test.
func (p *Pager) Preview(wanted func(*preview.Preview) bool) *preview.Preview {
	for _, block := range p.cursorThenView() {
		if found := p.page[block.item].Preview; found != nil && wanted(found) {
			return found
		}
	}
	return nil
}

func (p *Pager) cursorThenView() []placedBlock {
	return slices.Concat(p.blocksIn(p.Cursor, p.Cursor+1), p.blocksIn(p.Top, p.Bottom()))
}

// Redraw lays a preview out again after a change to it, with its part at the top of the pane.
func (p *Pager) Redraw(changed *preview.Preview) {
	top := slices.IndexFunc(p.blocks, func(b placedBlock) bool { return p.page[b.item].Preview == changed })
	p.Cursor, p.Top, p.afterLayout = p.blocks[top].start, p.blocks[top].start, nil
	for i := range p.items {
		if shown, ok := p.page[i].Content.(*preview.Preview); ok && shown == changed {
			p.items[i].pending = true
		}
	}
	p.stopLayout()
}

// GoToOffset shows a preview's hex view at a byte.
func (p *Pager) GoToOffset(changed *preview.Preview, offset int64) {
	changed.ShowHex()
	p.Redraw(changed)
	p.afterLayout = func() {
		for _, block := range p.blocks {
			if dump, ok := block.Block.(*hexdump.Dump); ok && p.page[block.item].Preview == changed {
				p.Top = block.start + dump.LineOf(offset)
				p.MoveTo(p.Top)
			}
		}
	}
}
