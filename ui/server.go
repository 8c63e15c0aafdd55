package ui

import (
	"cmp"
	"slices"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
)

const connectionSlot task.Slot = "connection"

func listSlot(kind app.Kind) task.Slot { return task.Slot("list " + kind.String()) }

// server is the connection and what it lists. The lists outlive the connection.
type server struct {
	session *app.Session    // nil unless connected
	failure *result.Failure // why not, unless still connecting
	info    mcpconn.Info
	address string
	lists   [app.KindCount]list
}

type list struct {
	app.Listing
	loading   bool
	hasLoaded bool
	isStale   bool // the server has said that it changed
	failure   *result.Failure
}

func (s *server) isConnecting() bool { return s.session == nil && s.failure == nil }

func (s *server) isBusy() bool {
	return s.isConnecting() || slices.ContainsFunc(s.lists[:], func(l list) bool { return l.loading })
}

func (m *model) serverName() string {
	return cmp.Or(m.server.info.Title, m.server.info.Name, m.client.Target().Profile.Name, m.server.address)
}

// connect starts a connection, in place of any there is, and watches it until it ends.
func (m *model) connect() {
	m.server.session, m.server.failure, m.server.address = nil, nil, m.client.Target().String()
	m.tasks.Stop(changesSlot)
	for kind := range app.KindCount {
		m.tasks.Stop(listSlot(kind))
		m.server.lists[kind].loading = false
	}
	m.refreshServerSheet()
	client, othersClosed := m.client, m.closed
	m.tasks.Go(connectionSlot, func(t *task.Task) {
		<-othersClosed // it may be the same server, with a port or a file to itself
		session, err := client.Connect(t)
		if err == nil {
			t.Post(func() { m.connected(session) })
			select {
			case <-session.Done():
				err = session.Err()
			case <-t.Done():
				return
			}
		}
		t.Post(func() {
			m.server.session, m.server.failure = nil, result.AsFailure(err)
			m.refreshServerSheet()
		})
	})
}

func (m *model) connected(session *app.Session) {
	m.server.session, m.server.info, m.hasConnected, m.Adjust = session, session.Info(), true, nil
	m.runs.forgetPreviews() // a restarted server may have other content
	m.loadLists()
	m.followChanges(session)
	m.noteRecent()
	m.refreshServerSheet()
}

func (m *model) loadLists() {
	for kind := range app.KindCount {
		m.loadList(kind)
	}
}

// loadList shows a first load page by page. A reload keeps the old entries until it is complete.
func (m *model) loadList(kind app.Kind) {
	l, session := &m.server.lists[kind], m.server.session
	earlier, isFirst := l.Entries, len(l.Entries) == 0
	l.loading, l.isStale = true, false
	m.tasks.Go(listSlot(kind), func(t *task.Task) {
		listing, err := session.List(t, kind, func(entries []*app.Entry) {
			if isFirst {
				t.Post(func() {
					m.setEntries(kind, entries)
					// A search that is under way is left to finish, or with quick pages none ever would.
					if searcher, ok := m.dialog.(dialog.Searcher); ok && !searcher.Searching() {
						searcher.Refresh()
					}
				})
			}
		})
		if !isFirst {
			listing.KeepUnchanged(earlier)
		}
		t.Post(func() {
			l.loading, l.Findings, l.failure = false, listing.Findings, nil
			if err != nil {
				l.failure = result.AsFailure(err)
			}
			if err == nil || isFirst {
				m.setEntries(kind, listing.Entries)
			}
			l.hasLoaded = true
			m.refreshServerSheet()
			m.refreshUnlistedSheet()
			if searcher, ok := m.dialog.(dialog.Searcher); ok {
				searcher.Refresh()
			}
		})
	})
}

func (m *model) setEntries(kind app.Kind, entries []*app.Entry) {
	home := sectionOf(kind)
	selected := m.entryAt(home, m.sidebar.windows[home].Cursor)
	m.server.lists[kind].Entries = entries
	if selected != nil && (m.sidebar.isHeld[home] || m.server.lists[kind].hasLoaded) {
		m.moveCursorTo(selected.Key)
	}
}

// switchTo leaves the present server, if there is one, and connects to another.
func (m *model) switchTo(target mcpconn.Target) {
	awaitWork, old, earlier, closed := m.tasks.Reset(), m.client, m.closed, make(chan struct{})
	go func() {
		defer close(closed)
		if awaitWork(); old != nil {
			old.Close()
			<-earlier
		}
	}()
	m.visit, m.closed, m.dialog, m.toast = newVisit(), closed, nil, nil
	if m.hasConnected { // these were for the first server
		m.Config.Recorder, m.Baseline = nil, nil
	}
	settings := m.Config
	settings.Previews = m.Previews
	settings.Target, settings.Ask, settings.IsUnattended, settings.IsLive = target, m.takeQuestions(), false, true
	m.client = app.NewClient(settings)
	m.connect()
	m.loadHistory()
}

// noteRecent puts the server first in the list for next time.
func (m *model) noteRecent() {
	target, places, recents, log := m.client.Target(), m.Directory.Places, app.Recents(m.Config.DataDir), m.client.Log()
	if !target.Demo && !m.client.Config().NoHistory {
		m.tasks.Go("", func(*task.Task) {
			if err := recents.Note(target, places); err != nil {
				log.Add(wire.Client, "The server was not added to the recent ones: "+err.Error())
			}
		})
	}
}
