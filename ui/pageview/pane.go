// Package pageview is the pane that shows pages, with the keys for what is on them: searching, tables, trees
// and previews. It knows nothing of requests.
package pageview

import (
	"math"
	"slices"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/page"
	"mcploupe/render/views/rawjson"
	"mcploupe/render/views/tree"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/keys"
	"mcploupe/ui/pager"
	"mcploupe/ui/pane"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

// A View is one way to look at something, such as its tables or its JSON.
type View struct {
	Name string
	*pager.Pager
}

// NewView returns a view whose page is built in the background, so build must touch no state of the screen.
func NewView(host *pane.Host, name string, build func() page.Page) View {
	return View{name, pager.New(host.Tasks, build)}
}

// JSONView shows a value as JSON.
func JSONView(host *pane.Host, value jsondoc.Value) View {
	return NewView(host, "JSON", func() page.Page { return page.Page{{Content: rawjson.Of(value)}} })
}

// TreeView shows the value at a path as a tree.
func TreeView(host *pane.Host, path jsondoc.Path, value func() jsondoc.Value) View {
	return NewView(host, "Tree", func() page.Page { return page.Page{{Content: tree.New(value(), path)}} })
}

// Content is what a Pane shows. All but the title and the views may be left out.
type Content struct {
	Title string
	Views []View
	// Entry gives the columns their titles, and has an address to copy. Address takes that one's place.
	Entry   *app.Entry
	Address string
	// Exchange is what is copied or exported when the cursor is on nothing smaller.
	Exchange app.Exchange
	// FollowLink reads a resource that the page points to.
	FollowLink func(uri string)
	// FollowsEnd keeps the cursor on the last line, once it is there, as the page grows.
	FollowsEnd bool

	path jsondoc.Path // of a value inside a result
}

// A Pane shows one of its content's views.
type Pane struct {
	Content
	// Source is what its keys share. That is the pane, unless one that wraps it knows better.
	Source  share.Source
	host    *pane.Host
	current int
	shown   *pager.Pager
}

var _ interface {
	pane.Backer
	pane.Clicker
	pane.Scroller
} = (*Pane)(nil)

// New returns a pane on its first view.
func New(host *pane.Host, content Content) *Pane {
	p := &Pane{Content: content, host: host}
	p.Source = p
	return p
}

// Title implements pane.Titled.
func (p *Pane) Title() string { return p.Content.Title }

// Pager returns that of the current view.
func (p *Pane) Pager() *pager.Pager { return p.Views[p.current].Pager }

// ShowSameView goes to the view that another pane is on, which must have as many.
func (p *Pane) ShowSameView(other *Pane) { p.current = other.current }

// asPane finds the Pane in whatever embeds one.
func (p *Pane) asPane() *Pane { return p }

// successor returns the pane that is on top now. While a prompt or a task waits, a new reading or definition
// may take this one's place, with or without its pagers.
func (p *Pane) successor() *Pane {
	if top, ok := p.host.Stack.Top().(interface{ asPane() *Pane }); ok {
		return top.asPane()
	}
	return p
}

// isInView is false under a form.
func (p *Pane) isInView() bool { return p.host.Stack.Cover() == nil }

func (p *Pane) hasFocus() bool { return p.isInView() && p.host.Stack.IsFocused }

// Show implements pane.Pane.
func (p *Pane) Show(size render.Size) {
	if p.shown != p.Pager() {
		p.Hide()
	}
	p.shown = p.Pager()
	p.shown.Show(size)
}

// Hide implements pane.Pane.
func (p *Pane) Hide() {
	if p.shown != nil {
		p.shown.Hide()
		p.shown = nil
	}
}

// Draw implements pane.Pane.
func (p *Pane) Draw(focused bool) pane.View {
	shown := p.Pager()
	frame := widget.Frame{Scroll: &shown.Window, BottomLeft: p.viewTabs()}
	if grid := shown.Table(); grid != nil && grid.Status() != "" {
		frame.BottomRight = render.Say(render.Warning, grid.Status())
	} else if shown.Rows() > shown.Height() {
		frame.BottomRight = pane.Position(shown.Cursor, shown.Rows())
	}
	return pane.View{Frame: frame, Lines: shown.Lines(focused), Pictures: shown.Pictures()}
}

func (p *Pane) viewTabs() (line render.Line) {
	if len(p.Views) < 2 {
		return nil
	}
	for i, view := range p.Views {
		if i > 0 {
			line = append(line, render.Text(render.Border, " · "))
		}
		if i == p.current {
			line = append(line, render.Text(render.Heading, "["+view.Name+"]"))
		} else {
			line = append(line, render.Text(render.Muted, view.Name))
		}
	}
	return line
}

// The actions of a Pane, in groups that are listed apart.
var (
	EnterKeys = enterKeys.Entries
	Keys      = slices.Concat(
		scrollKeys.Entries, viewKeys.Entries, searchKeys.Entries, tableKeys.Entries, previewKeys.Entries,
		share.Keys, rowKeys.Entries,
	)
)

// Actions implements pane.Pane.
func (p *Pane) Actions() []keys.Action {
	if !p.isInView() {
		return share.Actions(p.host, p.Source)
	}
	actions := slices.Concat(
		previewKeys.For(p), tableKeys.For(p), scrollKeys.For(p), viewKeys.For(p), searchKeys.For(p), enterKeys.For(p),
		share.Actions(p.host, p.Source), rowKeys.For(p),
	)
	if p.hasFocus() {
		actions = append(actions, pane.Motions.For(p)...)
	}
	return actions
}

type spec = keys.Spec[*Pane]

var says = keys.Says[*Pane]

func hasViews(p *Pane) bool { return len(p.Views) > 1 }

// viewAt returns the index of the next (1) or previous (-1) view, round the ends.
func (p *Pane) viewAt(by int) int { return (p.current + by + len(p.Views)) % len(p.Views) }

var viewKeys = keys.NewTable(keys.Go, []spec{
	{
		Name: "next-view", Keys: "]", Help: "Next view, such as the raw JSON", When: hasViews,
		Run:  func(p *Pane) { p.current = p.viewAt(1) },
		Hint: func(p *Pane) string { return p.Views[p.viewAt(1)].Name },
	},
	{Name: "previous-view", Keys: "[", Help: "Previous view", When: hasViews, Run: func(p *Pane) {
		p.current = p.viewAt(-1)
	}},
})

// Back implements pane.Backer. It ends a search, or else a filter, or else shrinks a picture.
func (p *Pane) Back() bool {
	switch grid := p.Pager().Table(); {
	case p.Pager().Needle() != "":
		p.Pager().SetNeedle("")
	case grid != nil && grid.Query().Filter != "":
		filterTable(p, grid, "")
	case isPanning(p):
		changePicture(p, func(v *picture.Viewer) { v.Zoom(math.MinInt32) })
	default:
		return false
	}
	return true
}
