package ui

import (
	"context"
	"strings"

	"github.com/sahilm/fuzzy"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/widget"
)

// findEntry opens the finder over every resource, template, tool and prompt.
func (m *model) findEntry() {
	m.dialog = dialog.NewPicker("Find", dialog.Source[*app.Entry]{
		Search: func(query string) func(context.Context) []*app.Entry {
			var lists [][]*app.Entry
			for _, l := range m.server.lists {
				lists = append(lists, l.Entries)
			}
			return func(ctx context.Context) []*app.Entry { return app.Find(ctx, query, lists...) }
		},
		Row: func(entry *app.Entry, query string, width int) render.Line {
			detail := render.Facts(entry.Title, entry.Description)
			if detail == "" && entry.ID != entry.Name {
				detail = entry.ID
			}
			left := render.Line{render.Text(render.Plain, excerpt(entry.Name)), render.Text(render.Muted, "  "+strings.Join(strings.Fields(excerpt(detail)), " "))}
			return render.Spread(left.Mark(query), render.Say(render.Literal, entry.Kind.String()), width)
		},
		Pick: func(entry *app.Entry) {
			m.goTo(entry)
			m.open()
		},
	}, m.tasks)
}

// goTo selects a listed entry.
func (m *model) goTo(entry *app.Entry) {
	m.showSection(sectionOf(entry.Kind))
	m.moveCursorTo(entry.Key)
	m.noteUse()
	m.detail.sheets = nil
	m.followSelection()
}

// searchPage asks what to look for in the detail pane, and goes there as the user types.
func (m *model) searchPage() {
	p := m.pager()
	from := p.Cursor
	m.dialog = &dialog.Prompt{
		Label: "/", Input: widget.NewInput(""),
		Changed: func(text string) {
			if p.SetNeedle(text); text != "" {
				p.Seek(from, 1, func() {})
			}
		},
		Done: func(text string) {
			if text != "" {
				m.seek(from, 1)
			}
		},
	}
}

func (m *model) seek(from, direction int) {
	p := m.pager()
	p.Seek(from, direction, func() { m.say(render.Warning, "Not found: "+p.Needle()) })
}

// openPalette offers, by name, every action that applies now.
func (m *model) openPalette() {
	var offered []*action
	var names []string
	for _, a := range append(m.savedCallActions(), m.actions()...) {
		if a.when(m) && !a.isMotion {
			offered, names = append(offered, a), append(names, a.help)
		}
	}
	m.dialog = dialog.NewPicker("Commands", dialog.Source[*action]{
		Search: func(query string) func(context.Context) []*action {
			return func(context.Context) []*action {
				if query == "" {
					return offered
				}
				var matches []*action
				for _, match := range fuzzy.Find(query, names) {
					matches = append(matches, offered[match.Index])
				}
				return matches
			}
		},
		Row: func(a *action, query string, width int) render.Line {
			return render.Spread(render.Say(render.Plain, a.help).Mark(query), render.Say(render.Key, a.keyLabel()), width)
		},
		Pick: func(a *action) {
			if a.when(m) {
				a.run(m)
			}
		},
	}, m.tasks)
}
