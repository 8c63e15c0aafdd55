// Package pager scrolls through a page. It lays the page out in the
// background, and slow items such as pictures only when they come near the view.
package pager

import (
	"slices"
	"sort"
	"sync"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/widget"
)

const (
	layoutSlot task.Slot = "layout"
	searchSlot task.Slot = "search"
	graceSlot  task.Slot = "search grace"
	// margin is the cells for the cursor's mark, and gutter adds one on the right.
	margin, gutter = 2, 3
)

// A Pager shows one page. It is for the model's goroutine.
type Pager struct {
	widget.Window
	// Follow keeps the cursor on the last line as the page grows.
	Follow bool

	tasks *task.Runner
	build func() page.Page
	page  page.Page

	size               render.Size // of the pane
	laidFor, layingFor render.Size // of the items, and of the layout under way
	items              []laidItem
	blocks             []placedBlock
	needle             string
	// afterLayout runs once the next slow item has been laid out.
	afterLayout func()
}

type laidItem struct {
	blocks []render.Block
	// pending is set while a slow item shows a placeholder or an old layout.
	pending bool
}

type placedBlock struct {
	render.Block
	item, start int
}

// New returns a pager for the page that build will make, once and in the background, when it is
// first needed. With a nil build, it shows only what Replace gives it.
func New(tasks *task.Runner, build func() page.Page) *Pager {
	if build != nil {
		build = sync.OnceValue(build) // a superseded layout may still be running beside the next
	}
	return &Pager{tasks: tasks, build: build}
}

// Replace shows other blocks, which need no layout, in the same place.
func (p *Pager) Replace(blocks ...render.Block) {
	p.page, p.items = page.Page{{Content: render.Stack{}}}, []laidItem{{blocks: blocks}}
	p.build = nil
	p.place()
}

// TakePlaceOf shows what another pager does, at its position, until the page is laid out.
func (p *Pager) TakePlaceOf(old *Pager) {
	p.Window, p.needle, p.page, p.blocks = old.Window, old.needle, old.page, old.blocks
	p.items = slices.Clone(old.items)
}

func (p *Pager) contentSize() render.Size {
	size := p.size
	size.Width = max(size.Width-gutter, 1)
	return size
}

// Show starts whatever layout the pane needs. Call it after every change for the one pager in view.
func (p *Pager) Show(size render.Size) {
	p.size = size
	p.Resize(p.Rows(), size.Height)
	switch {
	case p.build == nil:
	case p.layingFor != size:
		p.layOut()
	case !p.tasks.Busy(layoutSlot):
		p.layOutSlowItem()
	}
}

// Hide stops the pager's background work.
func (p *Pager) Hide() {
	p.stopLayout()
	StopSeeking(p.tasks)
}

func (p *Pager) stopLayout() {
	p.tasks.Stop(layoutSlot)
	p.layingFor = p.laidFor
}

func (p *Pager) layOut() {
	p.layingFor = p.size
	build, size := p.build, p.contentSize()
	p.tasks.Go(layoutSlot, func(t *task.Task) {
		built := build()
		items := make([]laidItem, len(built))
		for i, item := range built {
			if slow, ok := item.Content.(render.Slow); ok {
				items[i] = laidItem{slow.Placeholder(size), true}
			} else if t.Err() == nil {
				items[i].blocks = item.Content.Layout(t, size)
			}
		}
		t.Post(func() {
			for i, old := range p.items[:min(len(p.items), len(items))] {
				if items[i].pending {
					items[i].blocks = old.blocks
				}
			}
			p.page, p.items, p.laidFor = built, items, p.layingFor
			p.place()
		})
	})
}

// layOutSlowItem starts on the first pending item in view, or else within a screen of it.
func (p *Pager) layOutSlowItem() {
	for _, reach := range []int{0, p.Height()} {
		for _, block := range p.blocksIn(p.Top-reach, p.Bottom()+reach) {
			if !p.items[block.item].pending {
				continue
			}
			content := p.page[block.item].Content
			size := p.contentSize()
			end := p.endOf(block.item)
			p.tasks.Go(layoutSlot, func(t *task.Task) {
				blocks := content.Layout(t, size)
				t.Post(func() {
					p.Shift(end, lineCount(blocks)-lineCount(p.items[block.item].blocks))
					p.items[block.item] = laidItem{blocks: blocks}
					p.releaseFarItems(block.item)
					p.place()
					if then := p.afterLayout; then != nil {
						p.afterLayout = nil
						then()
					}
				})
			})
			return
		}
	}
}

// releaseFarItems keeps a page of thousands of pictures from holding them all.
func (p *Pager) releaseFarItems(near int) {
	const keep = 200 // items on either side, headings and links included
	for i := range p.items {
		if _, slow := p.page[i].Content.(render.Slow); slow && !p.items[i].pending && max(i-near, near-i) > keep {
			p.items[i] = laidItem{[]render.Block{make(render.Lines, lineCount(p.items[i].blocks))}, true}
		}
	}
}

func lineCount(blocks []render.Block) int {
	count := 0
	for _, block := range blocks {
		count += block.Len()
	}
	return count
}

func (p *Pager) endOf(item int) int {
	if next := sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].item > item }); next < len(p.blocks) {
		return p.blocks[next].start
	}
	return p.Rows()
}

// place numbers the lines.
func (p *Pager) place() {
	p.blocks = nil // a search may still be reading the old slice
	lines := 0
	for i, item := range p.items {
		for _, block := range item.blocks {
			if block.Len() > 0 {
				p.blocks = append(p.blocks, placedBlock{block, i, lines})
				lines += block.Len()
			}
		}
	}
	p.Resize(lines, p.size.Height)
	if p.Follow {
		p.MoveTo(lines)
	}
}

// blocksIn returns the blocks that have lines from top up to bottom.
func (p *Pager) blocksIn(top, bottom int) []placedBlock {
	first := sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].start+p.blocks[i].Len() > top })
	end := sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].start >= bottom })
	return p.blocks[first:max(first, end)]
}

func (p *Pager) blockAt(line int) (placedBlock, bool) {
	if blocks := p.blocksIn(line, line+1); len(blocks) > 0 {
		return blocks[0], true
	}
	return placedBlock{}, false
}
