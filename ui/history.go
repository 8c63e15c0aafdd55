package ui

import (
	"cmp"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/app/describe"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
)

const (
	recallSlot     task.Slot = "recall"
	savedCallsSlot task.Slot = "saved calls"
)

// loadHistory puts the requests of earlier runs, and of other instances, below this one's.
func (m *model) loadHistory() {
	client := m.client
	m.tasks.Go("history", func(t *task.Task) {
		records, err := client.History()
		stored := make([]*run, len(records))
		for i, record := range records {
			stored[i] = &run{status: cmp.Or(record.Status, app.StatusOK), record: record, leftOut: record.LeftOut, Exchange: app.Exchange{
				Entry: app.EntryOf(record.Request), Arguments: record.Arguments,
				Started: record.Time.Local(), Elapsed: time.Duration(record.ElapsedMS) * time.Millisecond,
			}}
		}
		t.Post(func() {
			if m.runs.history = append(stored, m.runs.history...); err != nil {
				m.say(render.Warning, "Some of the history is not shown: "+err.Error())
			}
		})
	})
	m.loadSavedCalls()
}

// remember writes a finished run to the history on disk.
func (m *model) remember(r *run) {
	client, exchange := m.client, r.Exchange
	m.tasks.Go("", func(t *task.Task) { m.store(t, client, r, exchange) })
}

// store is remember's work in the background.
func (m *model) store(t *task.Task, client *app.Client, r *run, exchange app.Exchange) {
	record, err := client.Remember(exchange)
	t.Post(func() {
		if r.record = record; err != nil {
			m.say(render.Warning, exchange.Entry.Name+": "+err.Error())
		}
	})
}

// recall reads a run's outcome from disk, unless it is at hand.
func (m *model) recall(r *run, then func()) {
	if r.hasOutcome() {
		then()
		return
	}
	record := r.record
	m.tasks.Go(recallSlot, func(t *task.Task) {
		answer, failure := app.Recall(record)
		t.Post(func() {
			r.Result, r.Failure = answer, failure
			m.runs.finish(r)
			then()
		})
	})
}

// last returns the newest finished run of an entry that is older than before, which may be nil.
func (rs *runs) last(key app.Key, before *run) *run {
	for _, r := range slices.Backward(rs.history) {
		if r.Entry.Key == key && r != before && (before == nil || !r.isRunning() && r.Started.Before(before.Started)) {
			return r
		}
	}
	return nil
}

// listed returns the server's own entry for one from the history, if it still lists it.
func (m *model) listed(entry *app.Entry) *app.Entry {
	if entry.Definition.Exists() {
		return entry
	}
	entries := m.server.lists[entry.Kind].Entries
	if i := slices.IndexFunc(entries, func(e *app.Entry) bool { return e.Key == entry.Key }); i >= 0 {
		return entries[i]
	}
	return entry
}

// requireListed matters because only the definition says what is secret or destructive.
func (m *model) requireListed(entry *app.Entry) bool {
	if !entry.Definition.Exists() {
		m.say(render.Warning, "The server does not list "+excerpt(entry.Name)+" now.")
	}
	return entry.Definition.Exists()
}

// counterpart returns what the run in view would be compared with: the marked run, or else the one before it.
func (m *model) counterpart() *run {
	r := m.detail.top().run
	switch {
	case !browsing(m) || !r.hasOutcome():
		return nil
	case m.runs.marked != nil && m.runs.marked != r:
		return m.runs.marked
	}
	return m.runs.last(r.Entry.Key, r)
}

func (m *model) compare() {
	shown, other := m.detail.top(), m.counterpart()
	now := shown.run.Exchange
	m.recall(other, func() {
		if m.detail.top() != shown {
			return
		}
		before, after := other.Exchange, now
		if after.Started.Before(before.Started) {
			before, after = after, before
		}
		before.Entry, after.Entry = m.listed(before.Entry), m.listed(after.Entry)
		secrets := m.client.Secrets().Extend()
		changes := m.view("Changes", func() page.Page { return describe.Changes(before, after, secrets) })
		m.detail.push(&sheet{title: "changes", views: []view{changes}})
		m.inDetail = true
	})
}

func (m *model) askToClearHistory() {
	client := m.client
	m.dialog = &dialog.Confirm{Title: "Clear the history?", Question: "This server's requests and results will be forgotten. Saved files and saved calls stay.", Verb: "clear it", Yes: func() {
		m.tasks.Go("history", func(t *task.Task) {
			err := client.ClearHistory()
			t.Post(func() {
				if err != nil {
					m.say(render.Error, "It was not cleared: "+err.Error())
					return
				}
				for _, r := range slices.Clone(m.runs.history) {
					if !r.isRunning() {
						m.runs.forget(r)
					}
				}
				m.runs.marked = nil
				m.say(render.Good, "The history is cleared.")
			})
		})
	}}
}

func historyActions() []*action {
	inHistory := func(m *model) bool {
		return browsing(m) && m.sidebar.section == historySection && m.detail.subject.run != nil
	}
	isOnFinished := func(m *model) bool { return inHistory(m) && !m.detail.subject.run.isRunning() }
	return []*action{
		{name: "compare", keys: keys("c"), help: "Compare with the marked result, or the one before", when: func(m *model) bool { return m.counterpart() != nil }, run: (*model).compare, hint: says("compare")},
		{name: "mark", keys: keys("m"), help: "In the history: mark a result to compare with", when: isOnFinished, hint: says("mark"), run: func(m *model) {
			if r := m.detail.subject.run; m.runs.marked == r {
				m.runs.marked = nil
			} else {
				m.runs.marked = r
			}
		}},
		{name: "choose", keys: keys("space"), help: "In the history: choose a result for a report", when: isOnFinished, hint: says("choose"), run: func(m *model) {
			m.detail.subject.run.isChosen = !m.detail.subject.run.isChosen
			m.sidebar.window().Move(1)
		}},
		{name: "report", keys: keys("E"), help: "In the history: write the chosen results as a report", when: isOnFinished, run: (*model).reportHistory, hint: says("report")},
		{name: "save-call", keys: keys("b"), help: "Save the call under a name", when: (*model).hasRequest, run: (*model).askToSaveCall},
		{name: "clear-history", help: "Clear the history", when: func(m *model) bool { return len(m.runs.history) > 0 }, run: (*model).askToClearHistory},
	}
}
