// Package gallery is the section that sweeps a server, shows each resource as a tile, and takes verdicts.
package gallery

import (
	"slices"

	"mcploupe/app/sweep"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/ui/dialog"
	"mcploupe/ui/grid"
	"mcploupe/ui/pageview"
	"mcploupe/ui/pane"
	"mcploupe/ui/section"
	"mcploupe/ui/widget"
)

// Section declares it.
var Section = section.Spec{
	Name: "Gallery", IsWide: true, Keys: slices.Concat(startKeys.Entries, stopKeys.Entries, reviewKeys.Entries),
	New: func(context section.Context) section.Section {
		g := &gallery{Context: context, review: context.Workspace.Review, grid: grid.New(context.Tasks)}
		context.Workspace.Subscribe(func(event workspace.Event) {
			if _, isAboutReview := event.(workspace.ReviewChanged); isAboutReview {
				g.refilter()
			}
		})
		return g
	},
}

// A filter says which items are shown.
type filter int

const (
	toReview filter = iota // those that had no verdict when they were read
	everything
	onlyProblems
	filterCount
)

var filterNames = [filterCount]string{toReview: "to review", everything: "everything", onlyProblems: "problems"}

// A gallery is the user's way through the workspace's review.
type gallery struct {
	section.Context
	review  *workspace.Review
	pattern string
	filter  filter
	shown   []int // the items that pass the filter
	grid    *grid.Grid
	size    render.Size
}

var _ interface {
	section.Global
	pane.Decorator
	pane.Clicker
	pane.Scroller
} = (*gallery)(nil)

func (g *gallery) Title() string { return "Gallery" }

func (g *gallery) Count() string { return "" }

func (g *gallery) start(pattern string) {
	if g.RequireConnection() {
		g.grid.Hide()
		g.pattern, g.shown, g.grid = pattern, nil, grid.New(g.Tasks)
		g.review.Start(pattern)
	}
}

// current returns the item that has the cursor, or nil.
func (g *gallery) current() *sweep.Item {
	if g.grid.Cursor() >= len(g.shown) {
		return nil
	}
	return &g.review.Outcome.Items[g.shown[g.grid.Cursor()]]
}

func (g *gallery) passes(index int) bool {
	switch g.filter {
	case toReview:
		return !g.review.WasJudged(index)
	case onlyProblems:
		return g.review.Outcome.Items[index].HasProblem()
	}
	return true
}

// refilter keeps the cursor on its item, or on the next that is shown.
func (g *gallery) refilter() {
	was := 0
	if g.grid.Cursor() < len(g.shown) {
		was = g.shown[g.grid.Cursor()]
	}
	g.shown = nil
	for i := range g.review.Outcome.Items {
		if g.passes(i) {
			g.shown = append(g.shown, i)
		}
	}
	g.grid.SetCount(len(g.shown))
	at, _ := slices.BinarySearch(g.shown, was)
	g.grid.MoveTo(at)
}

// nextFilter leaves out everything while that is the same as what is to review.
func (g *gallery) nextFilter() filter {
	if g.filter == toReview && len(g.shown) == len(g.review.Outcome.Items) {
		return onlyProblems
	}
	return (g.filter + 1) % filterCount
}

// isInGrid reports whether the tiles are in view, as against something that was opened from them.
func (g *gallery) isInGrid() bool { return len(g.Stack.Panes()) == 1 }

func (g *gallery) openItem() {
	item := g.current()
	g.Stack.PopToBottom()
	if item == nil || !item.IsDone {
		return
	}
	var leading []pageview.View
	if changes, options := item.Changes, g.PageOptions(nil); len(changes) > 0 {
		leading = append(leading, pageview.NewView(g.Host, "Changes", func() page.Page {
			return page.Changes(changes, options)
		}))
	}
	if item.Result != nil || item.Failure != nil {
		g.Detail.Push(workspace.Finished(item.Exchange, g.Workspace.Connection.Session()), leading...)
	} else if g.RequireConnection() { // there was no room to keep it
		g.Detail.Push(g.Workspace.Sender.Preview(item.Entry, workspace.PreviewLimit{}), leading...)
	}
}

// step goes on or back, in the grid or from one opened item to another.
func (g *gallery) step(by int) {
	was := g.grid.Cursor()
	g.grid.MoveTo(was + by)
	if g.isInGrid() || g.grid.Cursor() == was {
		g.Stack.PopToBottom()
	} else {
		g.openItem()
	}
}

func (g *gallery) askForNote(mark result.Mark) {
	item := *g.current()
	g.Dialogs.Push(&dialog.Prompt{
		Label: "It is " + string(mark) + ". Note, if any:",
		Input: widget.NewInput(item.Verdict.Note),
		Done: func(note string) {
			g.review.Judge(item.SHA256, mark, note)
			g.step(1)
		},
	})
}

func (g *gallery) Click(x, y int) {
	if position, found := g.grid.At(x, y); found && position == g.grid.Cursor() {
		g.openItem()
	} else if found {
		g.grid.MoveTo(position)
	}
}

func (g *gallery) Wheel(by int) { g.step(by * g.grid.Columns()) }
