package resultview

import (
	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/workspace"
	"mcploupe/result/jsondoc"
)

// watchable returns the top pane and its URI, if that is a resource in one of the server's lists.
func (d *Detail) watchable() (*RunPane, string) {
	switch p, isRun := d.host.Stack.Top().(*RunPane); {
	case !isRun || !d.isFollowing || d.subject.IsPast || d.host.Stack.Cover() != nil:
	case p.Entry.Kind == app.Resource, p.Entry.Kind == app.Template && p.run != nil:
		return p, p.Address
	}
	return nil, ""
}

func (d *Detail) toggleWatch() {
	if !d.host.RequireConnection() {
		return
	}
	p, uri := d.watchable()
	watches := d.host.Workspace.Watches
	watches.Toggle(uri)
	if watches.Has(uri) && p.run == nil {
		d.Requests.send(invoke.Of(p.Entry, jsondoc.Value{}), false)
	}
}

func (d *Detail) rereadIfStale() {
	if p, uri := d.watchable(); p != nil && p.run.HasOutcome() {
		call := invoke.Of(p.Entry, p.run.Arguments)
		d.host.Workspace.Watches.RereadIfStale(uri, call, func(update *workspace.Run) { d.showUpdate(p, update) })
	}
}

// showUpdate puts a new reading in a pane's place, in the same view and at the same line.
func (d *Detail) showUpdate(old *RunPane, update *workspace.Run) {
	if inView, _ := d.watchable(); inView != old {
		d.host.Workspace.Watches.MarkStale(old.Address)
		return
	}
	fresh := d.newRunPane(old.Entry, update)
	if len(fresh.Views) == len(old.Views) {
		fresh.ShowSameView(old.Pane)
		fresh.Pager().TakePlaceOf(old.Pager())
	}
	d.host.Stack.Replace(old, fresh)
	runs := d.host.Workspace.Runs
	runs.Supersede(old.run, update)
	if fresh == d.bottom() {
		d.subject.Run = runs.Latest(old.Entry.Key)
	}
}
