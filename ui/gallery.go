package ui

import (
	"slices"
	"strings"
	"time"

	"mcploupe/app"
	"mcploupe/app/sweep"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/dialog"
	"mcploupe/ui/grid"
	"mcploupe/ui/pager"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

// A galleryFilter says which items are shown.
type galleryFilter int

const (
	toReview galleryFilter = iota // those that had no verdict when they were read
	everything
	onlyProblems
	filterCount
)

// gallery is the latest sweep, and the user's way through it.
type gallery struct {
	outcome   sweep.Outcome
	hasRun    bool
	pattern   string
	filter    galleryFilter
	wasJudged map[int]bool // by item
	shown     []int        // the items that pass the filter
	tally     sweep.Tally
	grid      *grid.Grid
	// unsaved is closed once the latest verdict is on disk. Each waits for the one before.
	unsaved chan struct{}
}

func (m *model) gallerySheet() *sheet {
	return &sheet{title: "Gallery", isGallery: true, views: []view{{"Gallery", pager.New(m.tasks, nil)}}}
}

// inGrid reports whether the thumbnails are in view, and inGallery whether they or one of their items are.
func (m *model) inGrid() bool { return m.detail.top().isGallery && browsing(m) }
func (m *model) inGallery() bool {
	return m.sidebar.section == gallerySection && browsing(m) && !m.detail.top().isServer
}

// itemInGrid returns the thumbnail's item that has the cursor, or nil.
func (m *model) itemInGrid() *sweep.Item {
	if !m.inGrid() {
		return nil
	}
	return m.gallery.current()
}

func (g *gallery) current() *sweep.Item {
	if g.grid == nil || g.grid.Cursor() >= len(g.shown) {
		return nil
	}
	return &g.outcome.Items[g.shown[g.grid.Cursor()]]
}

// refilter keeps the cursor on its item, or on the next that is shown.
func (g *gallery) refilter() {
	was := 0
	if g.current() != nil {
		was = g.shown[g.grid.Cursor()]
	}
	g.shown, g.tally = nil, g.outcome.Tally()
	for i := range g.outcome.Items {
		if item := &g.outcome.Items[i]; g.filter == everything || g.filter == toReview && !g.wasJudged[i] || g.filter == onlyProblems && item.HasProblem() {
			g.shown = append(g.shown, i)
		}
	}
	g.grid.SetCount(len(g.shown))
	at, _ := slices.BinarySearch(g.shown, was)
	g.grid.MoveTo(at)
}

// take puts a finished item in its place, with any verdict that has been given since it was read.
func (g *gallery) take(index int, item sweep.Item) {
	if old := g.outcome.Items[index]; old.IsDone {
		item.Verdict = old.Verdict
	} else {
		g.wasJudged[index] = item.Verdict.Mark != ""
	}
	g.outcome.Items[index] = item
}

func (m *model) openItem() {
	item := m.gallery.current()
	m.detail.sheets = m.detail.sheets[:1]
	if item == nil || !item.IsDone {
		return
	}
	r := &run{Exchange: item.Exchange, isPreview: true, session: m.server.session}
	if r.hasOutcome() {
		r.status = r.Status()
	} else if m.requireConnection() { // there was no room to keep it
		r = m.start(item.Entry, jsondoc.Value{}, true)
	} else {
		return
	}
	s, changes, options := m.runSheet(item.Entry, r), item.Changes, page.Options{Env: m.Previews}
	if len(changes) > 0 {
		s.views = slices.Insert(s.views, 0, m.view("Changes", func() page.Page { return page.Changes(changes, options) }))
	}
	m.detail.push(s)
}

// stepItem goes on or back, in the grid or from one opened item to another.
func (m *model) stepItem(by int) {
	g := m.gallery.grid
	was := g.Cursor()
	if g.MoveTo(was + by); m.inGrid() {
		return
	} else if g.Cursor() == was {
		m.detail.sheets = m.detail.sheets[:1]
	} else {
		m.openItem()
	}
}

// judge gives a verdict to all the items that have some content.
func (m *model) judge(sum string, mark result.Mark, note string) {
	g, verdict, store := &m.gallery, result.Verdict{Mark: mark, Note: strings.TrimSpace(note), Time: time.Now().UTC()}, app.Verdicts(m.Config.DataDir)
	for i := range g.outcome.Items {
		if g.outcome.Items[i].SHA256 == sum {
			g.outcome.Items[i].Verdict = verdict
		}
	}
	g.tally = g.outcome.Tally()
	earlier, saved := g.unsaved, make(chan struct{})
	g.unsaved = saved
	m.tasks.Go("", func(t *task.Task) {
		if earlier != nil {
			<-earlier
		}
		err := store.Put(sum, verdict)
		if close(saved); err != nil {
			t.Post(func() { m.say(render.Error, "The verdict was not stored: "+err.Error()+".") })
		}
	})
}

func (m *model) askForNote(mark result.Mark) {
	item := *m.gallery.current()
	m.dialog = &dialog.Prompt{Label: "It is " + string(mark) + ". Note, if any:", Input: widget.NewInput(item.Verdict.Note), Done: func(note string) {
		m.judge(item.SHA256, mark, note)
		m.stepItem(1)
	}}
}

var filterNames = [filterCount]string{toReview: "to review", everything: "everything", onlyProblems: "problems"}

// nextFilter leaves out everything while that is the same as what is to review.
func (g *gallery) nextFilter() galleryFilter {
	if g.filter == toReview && len(g.shown) == len(g.outcome.Items) {
		return onlyProblems
	}
	return (g.filter + 1) % filterCount
}
