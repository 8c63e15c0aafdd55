package resultview

import (
	"cmp"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/app/describe"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/keys"
	"mcploupe/ui/pageview"
	"mcploupe/ui/pane"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

// slowPreview is how long a preview may take before it gets a progress bar.
const slowPreview = 400 * time.Millisecond

// A RunPane shows an entry, and its run if it has one: the progress, and then the outcome.
type RunPane struct {
	*pageview.Pane
	host   *pane.Host
	detail *Detail
	run    *workspace.Run
	// isWaiting says that the views were made before the run had an outcome.
	isWaiting bool
	// leading are views that go before its own.
	leading []pageview.View
	width   int
}

// Run returns the pane's run, or nil.
func (p *RunPane) Run() *workspace.Run { return p.run }

// Push opens the pane of a run, with any other views before its own.
func (d *Detail) Push(r *workspace.Run, leading ...pageview.View) {
	d.host.Stack.Push(d.newRunPane(r.Entry, r, leading...))
}

func (d *Detail) newRunPane(entry *app.Entry, r *workspace.Run, leading ...pageview.View) *RunPane {
	entry = d.host.Workspace.Lists.Listed(entry)
	content := pageview.Content{Title: entry.Name, Entry: entry, Address: entry.ID, FollowLink: d.Requests.followLink}
	if r != nil {
		content.Exchange, content.Address = r.Exchange, cmp.Or(r.Subject(), entry.ID)
	}
	content.Exchange.Entry = entry
	content.Views = slices.Concat(leading, views(d.host, content.Exchange, r))
	return &RunPane{
		Pane: pageview.New(d.host, content), host: d.host, detail: d, run: r,
		isWaiting: r != nil && !r.HasOutcome(), leading: leading,
	}
}

const resultView, aboutView = "Result", "About"

func views(host *pane.Host, exchange app.Exchange, r *workspace.Run) []pageview.View {
	entry, answer, failure := exchange.Entry, exchange.Result, exchange.Failure
	if !r.HasOutcome() {
		about := pageview.NewView(host, aboutView, func() page.Page { return describe.Entry(entry) })
		return []pageview.View{about, pageview.JSONView(host, entry.Definition)}
	}
	leftOut := r.LeftOut
	about := pageview.NewView(host, aboutView, func() page.Page { return describe.Request(entry, exchange, leftOut) })
	if failure == nil {
		shown := pageview.NewView(host, resultView, func() page.Page {
			return page.Result(answer, host.PageOptions(entry))
		})
		return []pageview.View{
			shown, pageview.JSONView(host, answer.JSON), pageview.TreeView(host, "", answer.Data), about,
		}
	}
	shown := pageview.NewView(host, resultView, func() page.Page { return page.Failure(failure) })
	if failure.Answer.Exists() {
		return []pageview.View{shown, pageview.JSONView(host, failure.Answer), about}
	}
	return []pageview.View{shown, about}
}

// redefined returns a pane again for its entry's new definition, with the user's place kept.
func (d *Detail) redefined(old *RunPane, entry *app.Entry) *RunPane {
	p := d.newRunPane(entry, old.run)
	if p.isWaiting != old.isWaiting || len(p.Views) != len(old.Views) {
		return p
	}
	hasSameTitles := p.Entry.Definition.Get("outputSchema") == old.Entry.Definition.Get("outputSchema")
	for i, view := range p.Views {
		if old.run.HasOutcome() && view.Name != aboutView && (view.Name != resultView || hasSameTitles) {
			p.Views[i] = old.Views[i]
		} else {
			view.TakePlaceOf(old.Views[i].Pager)
		}
	}
	p.ShowSameView(old.Pane)
	return p
}

// showsProgress reports whether the pane has a progress bar in place of a view.
func (p *RunPane) showsProgress() bool {
	return p.run.IsRunning() && (!p.run.IsPreview() || time.Since(p.run.Started) > slowPreview)
}

// Show implements pane.Pane.
func (p *RunPane) Show(size render.Size) {
	p.width = size.Width
	p.Pane.Show(size)
}

// Draw implements pane.Pane.
func (p *RunPane) Draw(focused bool) pane.View {
	if p.showsProgress() {
		elapsed := render.Elapsed(time.Since(p.run.Started).Truncate(widget.Tick))
		frame := widget.Frame{TopRight: render.Say(render.Muted, elapsed)}
		return pane.View{Frame: frame, Lines: progressLines(p.run.Progress(), p.width)}
	}
	view := p.Pane.Draw(focused)
	view.Frame.TopRight = p.status()
	return view
}

func (p *RunPane) status() render.Line {
	r, session := p.run, p.host.Workspace.Connection.Session()
	switch _, uri := p.detail.watchable(); {
	case r == nil:
		return nil
	case p.host.Workspace.Watches.Has(uri):
		return render.Say(render.Good, render.Facts("◉ watching", r.Started.Format(time.TimeOnly)))
	case r.IsRunning():
		return nil
	case r.Session == nil:
		return render.Say(render.Muted, render.Facts(r.Started.Format("2 Jan 15:04"), cost(r)))
	case session != nil && r.Session != session:
		return render.Say(render.Muted, "from an earlier connection")
	}
	return render.Say(render.Muted, cost(r))
}

// cost says how long a run took, and how large its result is.
func cost(r *workspace.Run) string {
	if r.Result == nil {
		return render.Elapsed(r.Elapsed)
	}
	size := int64(r.Size())
	for _, part := range r.Result.Parts {
		if file := part.File(); file != nil {
			size += file.Size
		}
	}
	return render.Facts(render.Elapsed(r.Elapsed), render.Bytes(size))
}

// Actions implements pane.Pane.
func (p *RunPane) Actions() []keys.Action {
	if !p.showsProgress() {
		return p.Pane.Actions()
	}
	actions := share.Actions(p.host, p.Source)
	if p.host.Stack.IsFocused {
		actions = append(actions, pane.Motions.For(p)...)
	}
	return actions
}

// Click implements pane.Clicker.
func (p *RunPane) Click(x, y int) {
	if !p.showsProgress() {
		p.Pane.Click(x, y)
	}
}
