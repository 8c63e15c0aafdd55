// Package resultview keeps the right side of the screen on what a list has selected, and sends requests from
// there.
package resultview

import (
	"slices"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/ui/pane"
)

// A Subject is what a list has selected.
type Subject struct {
	// Entry is nil for an empty list, and Run is nil for an entry that has had none.
	Entry *app.Entry
	Run   *workspace.Run
	// IsPast says that it is one run of the history, and not an entry with whichever run is its latest.
	IsPast bool
	// IsUsersChoice is false while arriving entries, and not the user, decide what is selected.
	IsUsersChoice bool
	// OnResend, if it is set, is called when the subject has been sent again.
	OnResend func()
}

// A Detail keeps the stack of panes on the right in step with a subject and with the workspace.
type Detail struct {
	Requests *Requests
	host     *pane.Host
	subject  Subject
	// isFollowing is set while the bottom pane is that of the subject.
	isFollowing bool
}

// New returns the detail of the host's workspace.
func New(host *pane.Host) *Detail {
	d := &Detail{host: host}
	d.Requests = &Requests{host: host, detail: d, drafts: map[app.Key]draft{}}
	host.Workspace.Subscribe(d.onEvent)
	return d
}

// Restart has the next Follow start from a new pane, even for the same subject.
func (d *Detail) Restart() { d.isFollowing = false }

// Leave gives the subject up, since its list is no longer in view.
func (d *Detail) Leave() {
	d.host.Workspace.Runs.DropPreview(d.subject.Run)
	d.subject, d.isFollowing = Subject{}, false
}

// Follow makes the bottom pane that of a subject. It reports whether that is a different one than before.
func (d *Detail) Follow(now Subject) (hasMoved bool) {
	was, stack := d.subject, d.host.Stack
	d.subject = now
	isSameEntry := was.Entry == now.Entry || was.Entry != nil && now.Entry != nil && was.Entry.Key == now.Entry.Key
	switch bottom := d.bottom(); {
	case !d.isFollowing || !isSameEntry || now.IsPast && was.Run != now.Run:
		d.moveOn(was)
		return true
	case was.Run == now.Run && was.Entry == now.Entry:
	case was.Run != now.Run && !d.isOnServer() && d.Request() == bottom:
		stack.Replace(bottom, d.newRunPane(now.Entry, now.Run))
	case bottom.run == now.Run:
		stack.Swap(bottom, d.redefined(bottom, now.Entry))
	default:
		stack.Swap(bottom, d.newRunPane(now.Entry, now.Run))
	}
	return false
}

func (d *Detail) moveOn(was Subject) {
	now, stack := d.subject, d.host.Stack
	if was.Run != now.Run {
		d.host.Workspace.Runs.DropPreview(was.Run)
	}
	// Where arriving entries have moved the selection, the user goes on reading about the server.
	top := stack.Top()
	staysOnServer := d.isFollowing && !now.IsUsersChoice && stack.IsFocused && d.isOnServer()
	d.isFollowing = true
	if now.Entry == nil {
		stack.Reset(newServerPane(d.host, ""))
		return
	}
	stack.Reset(d.newRunPane(now.Entry, now.Run))
	if staysOnServer {
		stack.Push(top)
	}
}

// bottom returns the subject's pane, or nil if that is not about a request.
func (d *Detail) bottom() *RunPane {
	if len(d.host.Stack.Panes()) == 0 {
		return nil
	}
	p, _ := d.host.Stack.Panes()[0].(*RunPane)
	return p
}

// Request returns the topmost pane that is about a request, or nil.
func (d *Detail) Request() *RunPane {
	for _, each := range slices.Backward(d.host.Stack.Panes()) {
		if p, ok := each.(*RunPane); ok {
			return p
		}
	}
	return nil
}

// RunInView returns the run of the top pane, or nil.
func (d *Detail) RunInView() *workspace.Run {
	if p, ok := d.host.Stack.Top().(*RunPane); ok {
		return p.run
	}
	return nil
}

// Cancellable returns the request that ctrl+c would cancel: the one in view, or else the newest, or nil.
func (d *Detail) Cancellable() *workspace.Run {
	if r := d.RunInView(); r.IsRunning() {
		return r
	}
	return d.host.Workspace.Runs.NewestActive()
}

func (d *Detail) isOnServer() bool {
	_, ok := d.host.Stack.Top().(serverPane)
	return ok
}

// ShowServer opens the page about the server.
func (d *Detail) ShowServer() {
	stack := d.host.Stack
	if !d.isOnServer() {
		address := ""
		if p := d.Request(); p != nil {
			address = p.Address
		}
		stack.Push(newServerPane(d.host, address))
	}
	stack.SetCover(nil)
	stack.IsFocused = true
}

// onEvent makes again the panes that an event has put out of date.
func (d *Detail) onEvent(event workspace.Event) {
	switch event := event.(type) {
	case workspace.ConnectionChanged:
		d.refreshServerPanes()
	case workspace.ListChanged:
		if !event.IsComplete {
			return
		}
		d.refreshServerPanes()
		// A run from the history gets its definition once the lists have it.
		if p := d.bottom(); p != nil && d.host.Workspace.Lists.Listed(p.Entry) != p.Entry {
			d.host.Stack.Swap(p, d.redefined(p, p.Entry))
		}
	}
}

func (d *Detail) refreshServerPanes() {
	for _, p := range d.host.Stack.Panes() {
		if old, ok := p.(serverPane); ok {
			d.host.Stack.Swap(p, newServerPane(d.host, old.Address))
		}
	}
}

// Settle shows outcomes that have come, and fetches what the top pane lacks. Call it after every change.
func (d *Detail) Settle() {
	for _, each := range d.host.Stack.Panes() {
		if p, ok := each.(*RunPane); ok && p.isWaiting && p.run.HasOutcome() {
			d.host.Stack.Swap(p, d.newRunPane(p.Entry, p.run, p.leading...))
		}
	}
	stored := d.host.Workspace.History
	if r := d.RunInView(); r != nil && !r.IsRunning() && !r.HasOutcome() && !stored.IsRecalling() {
		stored.Recall(r, func() {})
	}
	d.rereadIfStale()
}
