package workspace

import (
	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/result"
)

// Lists are what a server offers. They outlive its connection.
type Lists struct {
	*core
	connection *Connection
	byKind     [app.KindCount]List
}

// A List is the entries of one kind, and how reading them went.
type List struct {
	app.Listing
	IsLoading bool
	// Failure says why the last reading ended early, if it did.
	Failure *result.Failure
	// isStale is set if the server has said that the list changed, since the reading began.
	isStale bool
}

func listSlot(kind app.Kind) task.Slot { return task.Slot("list " + kind.String()) }

// Of returns the list of a kind.
func (ls *Lists) Of(kind app.Kind) List { return ls.byKind[kind] }

// Listed returns the server's own entry for one that was stored, if it still lists it.
func (ls *Lists) Listed(entry *app.Entry) *app.Entry {
	return invoke.Listed(entry, ls.byKind[entry.Kind].Listing)
}

// Load reads all the lists. It needs a session.
func (ls *Lists) Load() {
	for kind := range app.KindCount {
		ls.load(kind)
	}
}

func (ls *Lists) stop() {
	for kind := range app.KindCount {
		ls.tasks.Stop(listSlot(kind))
		ls.byKind[kind].IsLoading = false
	}
}

func (ls *Lists) markStale(kind app.Kind) {
	ls.byKind[kind].isStale = true
	ls.reloadIfStale(kind)
}

// reloadIfStale lets a reading finish first, or a server that keeps changing would never be read to the end.
func (ls *Lists) reloadIfStale(kind app.Kind) {
	if l := ls.byKind[kind]; l.isStale && !l.IsLoading && ls.connection.Session() != nil {
		ls.load(kind)
	}
}

// load shows a first reading page by page. A later one keeps the old entries until it is complete.
func (ls *Lists) load(kind app.Kind) {
	l, session := &ls.byKind[kind], ls.connection.Session()
	earlier, isFirst := l.Entries, len(l.Entries) == 0
	l.IsLoading, l.isStale = true, false
	ls.tasks.Go(listSlot(kind), func(t *task.Task) {
		listing, err := session.List(t, kind, func(entries []*app.Entry) {
			if isFirst {
				t.Post(func() {
					l.Entries = entries
					ls.emit(ListChanged{Kind: kind})
				})
			}
		})
		if !isFirst {
			listing.KeepUnchanged(earlier)
		}
		t.Post(func() {
			l.IsLoading, l.Findings, l.Failure = false, listing.Findings, nil
			if err != nil {
				l.Failure = result.AsFailure(err)
			}
			if err == nil || isFirst {
				l.Entries = listing.Entries
			}
			ls.emit(ListChanged{Kind: kind, IsComplete: true})
			ls.reloadIfStale(kind)
		})
	})
}
