package pager

import (
	"sort"
	"strings"
	"time"

	"mcploupe/app/task"
	"mcploupe/render"
)

// seekGrace is how long a search counts as about to end.
const seekGrace = 250 * time.Millisecond

// IsAboutToChange reports whether a pager is being sorted, filtered or folded, or has only just begun a search.
// A key should wait for that.
func IsAboutToChange(tasks *task.Runner) bool {
	return tasks.Busy(arrangeSlot) || tasks.Busy(searchSlot) && tasks.Busy(graceSlot)
}

// StopSeeking gives up a search that is under way, so that it cannot move the cursor later.
func StopSeeking(tasks *task.Runner) { tasks.Stop(searchSlot) }

// Needle returns what is being searched for, in lower case.
func (p *Pager) Needle() string { return p.needle }

// SetNeedle highlights text, whatever its case. The empty text ends the search.
func (p *Pager) SetNeedle(text string) {
	p.needle = strings.ToLower(render.Inert(text))
	StopSeeking(p.tasks)
}

// Seek moves to the nearest line that has the needle, starting at a line and
// going up (-1) or down (1) round the whole page. It calls missed if there is none.
func (p *Pager) Seek(from, direction int, missed func()) {
	blocks, rows, needle := p.blocks, p.Rows(), p.needle
	p.tasks.After(graceSlot, seekGrace, func() {}) // its end lets waiting keys through
	p.tasks.Go(searchSlot, func(t *task.Task) {
		for step := 0; step < rows && t.Err() == nil; step++ {
			row := ((from+step*direction)%rows + rows) % rows
			block := blocks[sort.Search(len(blocks), func(i int) bool { return blocks[i].start > row })-1]
			// At width 0 a line has what a pane would cut short.
			if strings.Contains(strings.ToLower(block.Line(row-block.start, 0).String()), needle) {
				t.Post(func() {
					p.Follow = false
					p.MoveTo(row)
				})
				return
			}
		}
		t.Post(missed)
	})
}
