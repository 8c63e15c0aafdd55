// Package workspace holds all that is known of one server while it is open: the connection, lists, runs,
// watches and questions. It does its work in the background and says by events what has changed. It draws
// nothing, and is for the goroutine that owns its task runner.
package workspace

import (
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/app/profiles"
	"mcploupe/app/task"
	"mcploupe/persist/baseline"
)

// Options say which server to open, and how.
type Options struct {
	Config app.Config
	// Places are where profiles are, for the list of recent servers.
	Places profiles.Places
	// Baseline, if it is not nil, is what a review compares with.
	Baseline *baseline.Baseline
	// After, if it is not nil, is closed when the server before this one has gone. It may be the same
	// server, with a port or a file to itself.
	After <-chan struct{}
}

// A Workspace is one open server.
type Workspace struct {
	*core
	Connection *Connection
	Lists      *Lists
	Runs       *Runs
	Sender     *Sender
	History    *History
	Watches    *Watches
	Questions  *Questions
	Review     *Review
}

// core is what all the parts of a workspace have.
type core struct {
	Client    *app.Client
	tasks     *task.Runner
	listeners []func(Event)
}

// New returns a workspace that has not begun to connect.
func New(tasks *task.Runner, options Options) *Workspace {
	c := &core{tasks: tasks}
	w := &Workspace{core: c, Questions: &Questions{core: c}}
	config := options.Config
	config.Ask, config.IsUnattended, config.IsLive = w.Questions.asker(), false, true
	c.Client = app.NewClient(config)
	w.Connection = &Connection{core: c, after: options.After, places: options.Places}
	w.Connection.address = config.Target.String()
	w.Lists = &Lists{core: c, connection: w.Connection}
	w.Runs = &Runs{core: c, latest: map[app.Key]*Run{}}
	w.Sender = &Sender{core: c, connection: w.Connection, runs: w.Runs}
	w.History = &History{core: c, runs: w.Runs}
	w.Watches = &Watches{core: c, connection: w.Connection, isStale: map[string]bool{}}
	w.Review = &Review{core: c, connection: w.Connection, baseline: options.Baseline}
	w.Subscribe(w.followConnection)
	return w
}

// Start connects, and reads the history and the saved calls.
func (w *Workspace) Start() {
	w.Connection.Connect()
	w.History.load()
	w.History.LoadSavedCalls()
}

// IsLoading reports whether the connection or a list is still on its way.
func (w *Workspace) IsLoading() bool {
	return w.Connection.IsConnecting() || slices.ContainsFunc(w.Lists.byKind[:], func(l List) bool {
		return l.IsLoading
	})
}

// IsReplay reports whether the answers come from a recording.
func (w *Workspace) IsReplay() bool { return w.Client.Target().Replay != "" }

const (
	changesSlot task.Slot = "changes"
	// changePause bounds how often a server can have something read again.
	changePause = 200 * time.Millisecond
)

func (w *Workspace) followConnection(event Event) {
	if _, isAboutConnection := event.(ConnectionChanged); !isAboutConnection {
		return
	}
	switch {
	case w.Connection.IsConnecting():
		w.tasks.Stop(changesSlot)
		w.Lists.stop()
	case w.Connection.Session() != nil:
		w.Runs.forgetPreviews() // a restarted server may have other content
		w.Lists.Load()
		w.Watches.resubscribe()
		w.followChanges(w.Connection.Session())
	}
}

// followChanges marks what a server says has changed, for as long as the session lasts.
func (w *Workspace) followChanges(session *app.Session) {
	w.tasks.Listen(changesSlot, func(t *task.Task) {
		for {
			select {
			case <-session.Changed():
			case <-t.Done():
				return
			}
			changes := session.TakeChanges()
			t.Post(func() {
				for kind := range app.KindCount {
					if changes.Lists[kind] {
						w.Lists.markStale(kind)
					}
				}
				for uri := range changes.URIs {
					w.Watches.MarkStale(uri)
				}
			})
			t.Sleep(changePause)
		}
	})
}
