package pager

import (
	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/views/table"
	"mcploupe/ui/canvas"
)

// Lines returns what is in view. The cursor shows only when the pane has the focus.
func (p *Pager) Lines(focused bool) []render.Line {
	width := p.contentSize().Width
	var lines []render.Line
	for _, block := range p.blocksIn(p.Top, p.Bottom()) {
		grid, isTable := block.Block.(*table.Table)
		hasCursor := focused && p.Cursor >= block.start && p.Cursor < block.start+block.Len()
		for row := max(block.start, p.Top); row < min(block.start+block.Len(), p.Bottom()); row++ {
			i, draw := row-block.start, block.Line
			if inView := row - p.Top; isTable && inView < table.HeaderLines && p.pinsHeader(block) {
				i = inView
			}
			if isTable && hasCursor && (row == p.Cursor || i < table.HeaderLines) {
				draw = grid.LineWithCursor
			}
			content := draw(i, width).Clip(width).Mark(p.needle)
			switch _, isPicture := block.Block.(*picture.Block); {
			case !focused || row != p.Cursor:
				content = append(render.Line{render.Space(margin)}, content...)
			case isPicture:
				content = append(render.Say(render.Heading, "› "), content...)
			default:
				content = append(render.Say(render.Heading, "› "), content...).Fit(p.size.Width).Selected()
			}
			lines = append(lines, content)
		}
	}
	return lines
}

// Pictures returns where the pictures in view are, counted from the pane's corner.
func (p *Pager) Pictures() []canvas.Placement {
	if p.laidFor != p.size { // they might not fit
		return nil
	}
	var placements []canvas.Placement
	for _, block := range p.blocksIn(p.Top, p.Bottom()) {
		shown, ok := block.Block.(*picture.Block)
		if !ok || shown.Pixels == nil || shown.Pixels.Display != p.size.Display ||
			shown.Pixels.Columns > p.contentSize().Width {
			continue
		}
		first, end := max(block.start, p.Top), min(block.start+block.Len(), p.Bottom())
		placements = append(placements, canvas.Placement{
			Picture:  shown.Pixels,
			X:        margin,
			Y:        first - p.Top,
			Width:    p.size.Width - margin,
			FirstRow: first - block.start,
			Rows:     end - first,
		})
	}
	return placements
}

// pinsHeader reports whether a table's header has scrolled away, and can cover its first rows in view.
func (p *Pager) pinsHeader(block placedBlock) bool {
	below := p.Top + table.HeaderLines
	return block.start < p.Top && below < block.start+block.Len() && p.Cursor >= below
}
