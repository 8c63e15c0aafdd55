package ui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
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
	"mcploupe/ui/task"
	"mcploupe/ui/widget"
)

const sweepSlot task.Slot = "sweep"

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

func (m *model) startSweep(pattern string) {
	if !m.requireConnection() {
		return
	}
	g := &m.gallery
	*g = gallery{hasRun: true, pattern: pattern, filter: g.filter, wasJudged: map[int]bool{}, grid: grid.New(m.tasks), unsaved: g.unsaved}
	client, session := m.client, m.server.session
	options := sweep.Options{Patterns: strings.Fields(pattern), Jobs: sweep.DefaultJobs, Baseline: m.Baseline}
	g.outcome = sweep.Outcome{Server: m.serverName(), Started: time.Now(), WasCompared: m.Baseline != nil}
	m.tasks.Go(sweepSlot, func(t *task.Task) {
		var mu sync.Mutex
		done := map[int]sweep.Item{}
		options.Reconnect = func(context.Context) (*app.Session, error) { return m.reconnectFor(t) }
		options.OnStart = func(items []sweep.Item) {
			t.Post(func() {
				g.outcome.Items = items
				g.refilter()
			})
		}
		options.OnItem = func(index int, item sweep.Item) {
			mu.Lock()
			defer mu.Unlock()
			if done[index] = item; len(done) > 1 {
				return
			}
			time.AfterFunc(tickInterval, func() { // one redraw for all that are done by then
				mu.Lock()
				batch := done
				done = map[int]sweep.Item{}
				mu.Unlock()
				t.Post(func() {
					for index, item := range batch {
						g.take(index, item)
					}
					g.refilter()
				})
			})
		}
		outcome, err := sweep.Run(t, client, session, options)
		t.Post(func() {
			m.tasks.Stop(sweepSlot) // a batch that is still to come is older than this
			for index, item := range outcome.Items {
				g.take(index, item)
			}
			outcome.Items = g.outcome.Items
			g.outcome = outcome
			if g.refilter(); errors.Is(err, sweep.ErrNoMatch) {
				m.say(render.Warning, "No listed resource matches "+pattern+".")
			}
		})
	})
}

// reconnectFor is for a task whose session has ended. It returns the next one.
func (m *model) reconnectFor(t *task.Task) (*app.Session, error) {
	type state struct {
		session *app.Session
		failure *result.Failure
	}
	states := make(chan state, 1)
	for isFirst := true; ; isFirst = false {
		t.Post(func() {
			if s := m.server.session; isFirst && !m.server.isConnecting() && (s == nil || s.Err() != nil) {
				m.connect()
			}
			states <- state{m.server.session, m.server.failure}
		})
		select {
		case now := <-states:
			if now.session != nil {
				return now.session, nil
			} else if now.failure != nil {
				return nil, now.failure
			}
			t.Sleep(tickInterval)
		case <-t.Done():
			return nil, t.Err()
		}
	}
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

func galleryActions() []*action {
	hasItems := func(m *model) bool { return m.inGrid() && m.gallery.current() != nil }
	canJudge := func(m *model) bool {
		return m.inGallery() && len(m.detail.sheets) <= 2 && m.gallery.current() != nil && m.gallery.current().SHA256 != ""
	}
	isSweeping := func(m *model) bool { return m.tasks.Busy(sweepSlot) }
	move := func(name, help string, by func(*grid.Grid) int, defaults ...string) *action {
		return &action{name: name, keys: defaults, help: help, isMotion: true, when: hasItems, run: func(m *model) { m.stepItem(by(m.gallery.grid)) }}
	}
	step := func(name, help string, by int, defaults ...string) *action {
		return &action{name: name, keys: defaults, help: help, when: func(m *model) bool { return m.inGallery() && m.gallery.current() != nil }, run: func(m *model) { m.stepItem(by) }}
	}
	return []*action{
		{name: "open", keys: keys("enter"), help: "Open the item", when: hasItems, run: (*model).openItem, hint: says("open")},
		{name: "check", keys: keys("enter", "r"), help: "Read and check the resources", when: func(m *model) bool { return m.inGrid() && m.server.failure == nil },
			run: func(m *model) { m.startSweep(m.gallery.pattern) }, hint: func(m *model) string { return map[bool]string{false: "check"}[m.gallery.hasRun] }},
		{name: "cancel", keys: keys("ctrl+c"), help: "Stop checking", when: isSweeping, run: func(m *model) { m.tasks.Stop(sweepSlot) }, hint: says("stop checking")},
		{name: "good", keys: keys("a"), help: "Mark it good, and go on", when: canJudge, hint: says("good"), run: func(m *model) {
			m.judge(m.gallery.current().SHA256, result.Good, "")
			m.stepItem(1)
		}},
		{name: "good-with-note", keys: keys("A"), help: "Mark it good, with a note", when: canJudge, run: func(m *model) { m.askForNote(result.Good) }},
		{name: "bad", keys: keys("x"), help: "Mark it bad, with a note", when: canJudge, run: func(m *model) { m.askForNote(result.Bad) }, hint: says("bad")},
		{name: "no-verdict", keys: keys("u"), help: "Take the verdict back", when: canJudge, run: func(m *model) { m.judge(m.gallery.current().SHA256, "", "") }},
		{name: "review", keys: keys("f"), help: "Show what is to review, everything, or only the problems", when: func(m *model) bool { return m.inGrid() && m.gallery.hasRun },
			hint: func(m *model) string { return filterNames[m.gallery.nextFilter()] }, run: func(m *model) {
				m.gallery.filter = m.gallery.nextFilter()
				m.gallery.refilter()
			}},
		{name: "find", keys: keys("/"), help: "Check only the URIs that match a pattern", when: (*model).inGrid, hint: says("pattern"), run: func(m *model) {
			m.dialog = &dialog.Prompt{Label: "Check the URIs that match, as in *.png:", Input: widget.NewInput(m.gallery.pattern), Done: m.startSweep}
		}},
		{name: "export", keys: keys("ctrl+s"), help: "Write the report", when: func(m *model) bool { return m.inGrid() && m.gallery.hasRun }, hint: says("report"), run: func(m *model) {
			m.askToExport(m.exportReport(m.gallery.outcome.Report(), nil))
		}},
		step("next-item", "Next item, also when one is open", 1, "space"), step("previous-item", "Previous item", -1, "backspace"),
		move("right", "Right", func(*grid.Grid) int { return 1 }, "l", "right"), move("left", "Left", func(*grid.Grid) int { return -1 }, "h", "left"),
		move("down", "Down", (*grid.Grid).Columns, "j", "down"), move("up", "Up", func(g *grid.Grid) int { return -g.Columns() }, "k", "up"),
		move("page-down", "A page down", (*grid.Grid).PerPage, "pgdown", "ctrl+d"), move("page-up", "A page up", func(g *grid.Grid) int { return -g.PerPage() }, "pgup", "ctrl+u"),
		move("top", "First", func(g *grid.Grid) int { return -g.Cursor() }, "g", "home"), move("bottom", "Last", (*grid.Grid).Count, "G", "end"),
	}
}

var filterNames = [filterCount]string{toReview: "to review", everything: "everything", onlyProblems: "problems"}

// nextFilter leaves out everything while that is the same as what is to review.
func (g *gallery) nextFilter() galleryFilter {
	if g.filter == toReview && len(g.shown) == len(g.outcome.Items) {
		return onlyProblems
	}
	return (g.filter + 1) % filterCount
}
