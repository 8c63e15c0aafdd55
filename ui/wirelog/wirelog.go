// Package wirelog is the section of the log: messages, HTTP exchanges and the server's own output.
package wirelog

import (
	"bufio"
	"context"
	"io"

	"mcploupe/app/describe"
	"mcploupe/app/task"
	"mcploupe/mcpconn/wire"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/rawjson"
	"mcploupe/render/views/tree"
	"mcploupe/result"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/pager"
	"mcploupe/ui/pageview"
	"mcploupe/ui/pane"
	"mcploupe/ui/section"
	"mcploupe/ui/share"
	"mcploupe/ui/widget"
)

const followSlot task.Slot = "log"

// Section declares it.
var Section = section.Spec{Name: "Log", IsWide: true, Keys: logKeys.Entries, New: newLogPane}

type logPane struct {
	*pageview.Pane
	host    *pane.Host
	entries filtered
}

var _ interface {
	section.Restarter
	pane.Backer
	pane.Clicker
} = (*logPane)(nil)

func newLogPane(c section.Context) section.Section {
	lines := pager.New(c.Tasks, nil)
	lines.Replace()
	content := pageview.Content{Title: "Log", Views: []pageview.View{{Name: "Log", Pager: lines}}, FollowsEnd: true}
	p := &logPane{Pane: pageview.New(c.Host, content), host: c.Host}
	p.Source = p
	return p
}

func (p *logPane) Count() string { return "" }

// Restart goes to the end of the log.
func (p *logPane) Restart() {
	p.Pager().Follow = true
	p.Pager().SetNeedle("")
}

// Show keeps the log up to date while the cursor is at its end.
func (p *logPane) Show(size render.Size) {
	p.Pane.Show(size)
	tasks := p.host.Tasks
	if !p.Pager().Follow {
		tasks.Stop(followSlot)
		return
	}
	if tasks.Busy(followSlot) {
		return
	}
	log, was := p.host.Workspace.Client.Log(), p.entries
	tasks.Listen(followSlot, func(t *task.Task) {
		now := was.with(t, log.Entries())
		t.Post(func() {
			p.entries = now
			p.Pager().Replace(now.shown)
		})
		select {
		case <-log.Changed():
			t.Sleep(widget.Tick) // a flood redraws no faster than this
		case <-t.Done():
		}
	})
}

func (p *logPane) Hide() {
	p.Pane.Hide()
	p.host.Tasks.Stop(followSlot)
}

func (p *logPane) Draw(focused bool) pane.View {
	view := p.Pane.Draw(focused)
	if p.entries.filter != "" {
		view.Frame.TopRight = render.Say(render.Warning, "filter: "+p.entries.filter)
	}
	return view
}

func (p *logPane) Actions() []keys.Action { return append(logKeys.For(p), p.Pane.Actions()...) }

func isOnEntry(p *logPane) bool { return p.entry() != nil }

var logKeys = keys.NewTable(keys.NewHeading("Log"), []keys.Spec[*logPane]{
	{
		Name: "open", Keys: "enter", Help: "Open a message, with its request and answer",
		When: isOnEntry, Run: (*logPane).openEntry, Hint: keys.Says[*logPane]("open"),
	},
	{
		Name: "find",
		Keys: "/",
		Help: "Filter the log",
		Run:  (*logPane).askForFilter,
		Hint: keys.Says[*logPane]("filter"),
	},
	{
		Name: "copy", Keys: "y y", Help: "Copy the entry, as JSON", ChordHint: "value", When: isOnEntry,
		Run: func(p *logPane) { share.CopyJSON(p.host, "the entry", p.entry().JSON()) },
	},
})

// Back ends a search, or else the filter.
func (p *logPane) Back() bool {
	if p.Pane.Back() {
		return true
	}
	wasFiltered := p.entries.filter != ""
	if wasFiltered {
		p.setFilter("")
	}
	return wasFiltered
}

func (p *logPane) Click(_, y int) { p.ClickToOpen(y, p.openEntry) }

func (p *logPane) setFilter(filter string) {
	p.host.Tasks.Stop(followSlot)
	p.entries = filtered{filter: filter, shown: p.entries.shown} // keys act on what is still in view
	p.Pager().Follow = true
}

func (p *logPane) askForFilter() {
	p.host.Dialogs.Push(&dialog.Prompt{
		Label:     "Filter, such as tools/call, stderr, failed or !http:",
		Input:     widget.NewInput(p.entries.filter),
		Changed:   p.setFilter,
		Done:      func(string) {},
		Cancelled: func() { p.setFilter("") },
	})
}

// entry returns the one under the cursor, or nil.
func (p *logPane) entry() *wire.Entry {
	if cursor := p.Pager().Cursor; cursor < len(p.entries.shown) {
		return p.entries.shown[cursor]
	}
	return nil
}

func (p *logPane) openEntry() {
	entry := p.entry()
	asTree := pageview.NewView(p.host, "Tree", func() page.Page {
		shown := describe.LogEntry(entry)
		if whole := describe.LogDetail(entry); whole.IsFilled() {
			shown.Gap()
			shown.Add(tree.New(whole, ""))
		}
		return shown
	})
	asJSON := pageview.NewView(p.host, "JSON", func() page.Page {
		return page.Page{{Content: rawjson.Of(describe.LogDetail(entry))}}
	})
	p.host.Stack.Push(
		pageview.New(p.host, pageview.Content{Title: entry.Text(), Views: []pageview.View{asTree, asJSON}}))
}

// File returns the first of the entry under the cursor, or nil.
func (p *logPane) File() *result.File {
	if entry := p.entry(); entry != nil && len(entry.Files()) > 0 {
		return entry.Files()[0]
	}
	return nil
}

// Exporter writes every entry that passes the filter, as JSON Lines.
func (p *logPane) Exporter() (export func(), isHinted bool) {
	return func() {
		wanted := filtered{filter: p.entries.filter}
		entries := p.host.Workspace.Client.Log().Entries()
		share.Of("Export the log as:", "log.jsonl", func(w io.Writer) error {
			out := bufio.NewWriter(w)
			for _, entry := range wanted.with(context.Background(), entries).shown {
				_, _ = out.WriteString(render.InertJSON(entry.JSON().Raw()) + "\n") // Flush has any error
			}
			return out.Flush()
		}).Ask(p.host)
	}, true
}
