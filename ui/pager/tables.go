package pager

import (
	"slices"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/render/views/tree"
	"mcploupe/result/jsondoc"
)

const arrangeSlot task.Slot = "arrange"

// atHand returns the block of a type under the cursor, or else the first in view.
func atHand[B any](p *Pager) (found B, start int, ok bool) {
	for _, block := range p.cursorThenView() {
		found, ok = block.Block.(B)
		if ok {
			return found, block.start, true
		}
	}
	return found, 0, false
}

// Table returns the table under the cursor, or else the first in view, or nil.
func (p *Pager) Table() *table.Table {
	found, _, _ := atHand[*table.Table](p)
	return found
}

// Exporter returns the table or fields under the cursor, or else the first table or fields in view, or nil.
func (p *Pager) Exporter() table.Exporter {
	block, _ := p.blockAt(p.Cursor)
	if found, ok := block.Block.(table.Exporter); ok {
		return found
	}
	if found := p.Table(); found != nil {
		return found
	}
	found, _, _ := atHand[table.Exporter](p)
	return found
}

// EnterTable brings the cursor into the Table, if it is not there, and reports whether it was.
func (p *Pager) EnterTable() bool {
	found, start, _ := atHand[*table.Table](p)
	if p.Cursor >= start && p.Cursor < start+found.Len() {
		return true
	}
	p.MoveTo(max(start+min(table.HeaderLines, found.Len()-1), min(p.Top+table.HeaderLines, start+found.Len()-1)))
	return false
}

// MoveColumn moves the cursor of the table that it is in, and reports whether it moved.
func (p *Pager) MoveColumn(by int) bool {
	block, _ := p.blockAt(p.Cursor)
	found, ok := block.Block.(*table.Table)
	return ok && found.MoveCursor(by, p.contentSize().Width)
}

// IsOnRow reports whether the cursor is on a row of a table.
func (p *Pager) IsOnRow() bool {
	block, _ := p.blockAt(p.Cursor)
	_, ok := block.Block.(*table.Table)
	return ok && p.Cursor-block.start >= table.HeaderLines
}

// Row returns the whole row of a table under the cursor, which may be missing.
func (p *Pager) Row() (jsondoc.Path, jsondoc.Value) {
	block, _ := p.blockAt(p.Cursor)
	if found, ok := block.Block.(*table.Table); ok {
		return found.RowAt(p.Cursor - block.start)
	}
	return "", jsondoc.Value{}
}

// Arrange sorts or filters a table in the background, and then puts the cursor on its first row.
func (p *Pager) Arrange(target *table.Table, query table.Query) {
	work := target.Ask(query)
	p.tasks.Go(arrangeSlot, func(t *task.Task) {
		arrangement := work(t)
		t.Post(func() {
			target.Apply(arrangement)
			p.place()
			for _, block := range p.blocks {
				if found, ok := block.Block.(*table.Table); ok && found == target {
					p.MoveTo(block.start + min(table.HeaderLines, target.Len()-1))
				}
			}
		})
	})
}

// Tree returns the tree under the cursor and the cursor's line in it, or nil.
func (p *Pager) Tree() (_ *tree.Tree, line int) {
	block, _ := p.blockAt(p.Cursor)
	found, _ := block.Block.(*tree.Tree)
	return found, p.Cursor - block.start
}

// Fold folds or unfolds the Tree's line under the cursor.
func (p *Pager) Fold() {
	target, line := p.Tree()
	p.tasks.Go(arrangeSlot, func(t *task.Task) {
		rows := target.Toggled(line)
		t.Post(func() {
			target.Apply(rows)
			p.place()
		})
	})
}

// SwapTable shows another table in one's place.
func (p *Pager) SwapTable(old, replacement *table.Table) {
	for i, item := range p.items {
		at := slices.IndexFunc(item.blocks, func(b render.Block) bool {
			found, _ := b.(*table.Table)
			return found == old
		})
		if at >= 0 {
			p.items[i].blocks = slices.Clone(item.blocks) // a layout may still be reading them
			p.items[i].blocks[at] = replacement
		}
	}
	p.place()
}
