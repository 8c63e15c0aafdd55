package pageview

import (
	"cmp"
	"strings"

	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

var scrollKeys = keys.NewTable(keys.Move, []spec{
	{
		Name: "scroll-down", Keys: "J", Help: "Scroll the result down, from either pane", IsMotion: true,
		Run: func(p *Pane) { p.Wheel(1) },
	},
	{
		Name: "scroll-up", Keys: "K", Help: "Scroll the result up, from either pane", IsMotion: true,
		Run: func(p *Pane) { p.Wheel(-1) },
	},
})

var enterKeys = keys.NewTable(keys.Requests, []spec{{
	Name: "open", Keys: "enter", Help: "In a result: read a link, drill in, or fold", When: (*Pane).hasFocus,
	Run:  func(p *Pane) { whatEnterDoes(p).run() },
	Hint: func(p *Pane) string { return whatEnterDoes(p).hint },
}})

// MoveCursor implements pane.Mover.
func (p *Pane) MoveCursor(move func(*widget.Window)) {
	shown := p.Pager()
	move(&shown.Window)
	shown.Follow = p.FollowsEnd && shown.Cursor == shown.Rows()-1
}

// Wheel implements pane.Scroller.
func (p *Pane) Wheel(by int) { p.MoveCursor(func(w *widget.Window) { w.Scroll(by * pane.WheelStep) }) }

// Right implements pane.Mover.
func (p *Pane) Right() {
	shown := p.Pager()
	switch folding, line := shown.Tree(); {
	case shown.Table() != nil:
		if shown.EnterTable() {
			shown.MoveColumn(1)
		}
	case folding != nil && folding.CanFold(line) && !folding.IsOpen(line):
		shown.Fold()
	}
}

// Left implements pane.Mover.
func (p *Pane) Left() {
	shown := p.Pager()
	if shown.MoveColumn(-1) {
		return
	}
	switch folding, line := shown.Tree(); {
	case folding != nil && folding.IsOpen(line):
		shown.Fold()
	case folding != nil && folding.Parent(line) >= 0:
		shown.Move(folding.Parent(line) - line)
	case shown.IsOnRow(): // holding h stops at the first column, and keeps the filter
	default:
		p.host.Stack.Back()
	}
}

// Click implements pane.Clicker.
func (p *Pane) Click(_, y int) { p.ClickToOpen(y, func() { whatEnterDoes(p).run() }) }

// ClickToOpen puts the cursor on a line in view, and calls open if it was there already or is a link.
func (p *Pane) ClickToOpen(y int, open func()) {
	shown := p.Pager()
	row := shown.Top + y
	if y < 0 || row >= shown.Bottom() {
		return
	}
	wasSelected := row == shown.Cursor
	shown.Cursor, shown.Follow = row, false
	switch file := p.Source.File(); {
	case shown.IsOnFileLink() && file != nil: // with the mouse captured, many terminals leave their links to us
		share.Open(p.host, file)
	case wasSelected || shown.Part().IsLink():
		open()
	}
}

// A lineAction is what enter does on a line, and a word for it.
type lineAction struct {
	hint string
	run  func()
}

func whatEnterDoes(p *Pane) lineAction {
	shown := p.Pager()
	path, value := shown.Value()
	folding, _ := shown.Tree()
	switch link, line := shown.InView((*result.Part).IsLink); {
	case shown.Part().IsLink() && p.FollowLink != nil:
		return lineAction{"read link", func() { p.FollowLink(shown.Part().URI) }}
	case folding != nil && value.IsFilled():
		return lineAction{"fold", shown.Fold}
	case value.IsFilled():
		return lineAction{"drill in", func() { p.openValue(path, value) }}
	case shown.IsOnRow():
		return lineAction{"open row", func() { p.openValue(shown.Row()) }}
	case value.Exists():
		return lineAction{"", func() { p.openValue(path, value) }}
	case pictureAtHand(p) != nil && shown.Part().File() != nil:
		return lineAction{"", func() { p.host.Stack.IsZoomed = !p.host.Stack.IsZoomed }}
	case link != nil:
		return lineAction{"go to link", func() { shown.MoveTo(line) }}
	}
	return lineAction{"", func() {}}
}

// openValue opens a pane for something inside this one.
func (p *Pane) openValue(path jsondoc.Path, value jsondoc.Value) {
	entry := p.Entry
	tables := NewView(p.host, "Table", func() page.Page {
		return page.Page{{Content: table.At(value, path, p.host.PageOptions(entry).Titles)}}
	})
	wayFromHere := strings.TrimPrefix(strings.TrimPrefix(string(path), string(p.path)), ".")
	p.host.Stack.Push(New(p.host, Content{
		Title:   cmp.Or(wayFromHere, "value"),
		Views:   []View{tables, JSONView(p.host, value), TreeView(p.host, path, func() jsondoc.Value { return value })},
		Entry:   entry,
		Address: p.Address,
		path:    path,
	}))
}
