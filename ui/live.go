package ui

import (
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/app/task"
)

const (
	changesSlot task.Slot = "changes"
	updateSlot  task.Slot = "update"
	// changePause bounds how often a server can have something read again.
	changePause = 200 * time.Millisecond
)

// followChanges acts on what a server says has changed, for as long as the session lasts.
func (m *model) followChanges(session *app.Session) {
	for uri := range m.watched {
		m.subscribe(uri, true)
	}
	m.tasks.Go(changesSlot, func(t *task.Task) {
		for {
			select {
			case <-session.Changed():
			case <-t.Done():
				return
			}
			changes := session.TakeChanges()
			t.Post(func() {
				for kind, changed := range changes.Lists {
					m.server.lists[kind].isStale = m.server.lists[kind].isStale || changed
				}
				for uri := range changes.URIs {
					m.markStale(uri)
				}
			})
			t.Sleep(changePause)
		}
	})
}

// settleChanges reads again what is stale: lists at once, and a resource when it is in view.
func (m *model) settleChanges() {
	session := m.server.session
	if session == nil {
		return
	}
	for kind := range app.KindCount {
		if l := m.server.lists[kind]; l.isStale && !l.loading {
			m.loadList(kind)
		}
	}
	s := m.detail.top()
	entry, uri := m.watchable()
	if !m.watched[uri] || !s.run.hasOutcome() || m.tasks.Busy(updateSlot) {
		return
	}
	m.watched[uri] = false
	client := m.client
	update := &run{Exchange: app.Exchange{Entry: entry, Arguments: s.run.Arguments, Started: time.Now()}, isPreview: true, session: session}
	m.tasks.Go(updateSlot, func(t *task.Task) {
		var err error
		if update.Result, err = session.Do(t, update.request(), nil); err != nil {
			update.Failure = result.AsFailure(err)
		}
		update.Elapsed, update.status = time.Since(update.Started), update.Status()
		client.Record(update.Exchange, true)
		t.Post(func() { m.showUpdate(s, update, uri) })
	})
}

// showUpdate puts a new reading in a sheet's place, in the same view and at the same line.
func (m *model) showUpdate(old *sheet, update *run, uri string) {
	if m.detail.top() != old || m.detail.form != nil {
		m.markStale(uri)
		return
	}
	fresh := m.runSheet(old.entry, update)
	if len(fresh.views) == len(old.views) {
		fresh.current = old.current
		fresh.pager().TakePlaceOf(old.pager())
	}
	m.detail.replace(old, fresh)
	if m.runs.finish(update); m.runs.latest[old.entry.Key] == old.run {
		m.runs.latest[old.entry.Key] = update
	}
	if len(m.detail.sheets) == 1 {
		m.detail.subject.run = m.runs.latest[old.entry.Key]
	}
}

// watchable returns the resource in view and its URI, if there is one.
func (m *model) watchable() (*app.Entry, string) {
	switch s := m.detail.top(); {
	case s.entry == nil || m.sidebar.section >= historySection || m.detail.form != nil:
	case s.entry.Kind == app.Resource:
		return s.entry, s.entry.ID
	case s.entry.Kind == app.Template && s.run != nil:
		uri, _ := s.run.request().Subject()
		return s.entry, uri
	}
	return nil, ""
}

func (m *model) isWatched(uri string) bool {
	_, isWatched := m.watched[uri]
	return isWatched
}

func (m *model) markStale(uri string) {
	if m.isWatched(uri) {
		m.watched[uri] = true
	}
}

func (m *model) toggleWatch() {
	entry, uri := m.watchable()
	if !m.requireConnection() {
		return
	}
	wasWatched := m.isWatched(uri)
	if delete(m.watched, uri); !wasWatched {
		m.watched[uri] = false
	}
	if m.subscribe(uri, !wasWatched); !wasWatched && m.detail.top().run == nil {
		m.send(entry, jsondoc.Value{}, false)
	}
}

func (m *model) subscribe(uri string, on bool) {
	session := m.server.session
	m.tasks.Go(task.Slot("watch "+uri), func(t *task.Task) {
		err := session.Watch(t, uri, on)
		t.Post(func() {
			switch {
			case !on:
			case err != nil:
				delete(m.watched, uri)
				m.say(render.Warning, "It cannot be watched. "+err.Error())
			default: // it may have changed since it was read
				m.markStale(uri)
			}
		})
	})
}
