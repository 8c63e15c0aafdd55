package ui

import (
	"context"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/persist/recording"
	"mcploupe/render"
	"mcploupe/ui/dialog"
)

func (m *model) isReplay() bool { return m.client.Target().Replay != "" }

// runOf returns a run, not yet started, that gets just one recorded answer.
func (m *model) runOf(take *recording.Take) *run {
	return &run{Exchange: app.Exchange{Entry: m.listed(app.EntryOf(take.Request)), Arguments: take.Arguments, Label: take.Label}, take: take}
}

// offerTakes lets the user pick one of an entry's recorded calls, and reports whether it has any.
func (m *model) offerTakes(entry *app.Entry) bool {
	if m.server.session == nil || len(m.server.session.TakesOf(entry.Key)) == 0 {
		return false
	}
	takes := m.server.session.TakesOf(entry.Key)
	m.dialog = dialog.NewPicker("Recorded calls of "+excerpt(entry.Name), dialog.Source[*recording.Take]{
		Search: func(query string) func(context.Context) []*recording.Take {
			return func(context.Context) []*recording.Take {
				return slices.DeleteFunc(slices.Clone(takes), func(take *recording.Take) bool {
					return !strings.Contains(strings.ToLower(take.Label+take.Arguments.Raw()), strings.ToLower(query))
				})
			}
		},
		Row: func(take *recording.Take, query string, width int) render.Line {
			arguments := "no arguments"
			if take.Arguments.IsFilled() {
				arguments = take.Arguments.Excerpt(500)
			}
			return render.Spread(render.Say(render.Plain, render.Facts(excerpt(take.Label), arguments)).Mark(query), render.Say(render.Muted, take.Time.Local().Format("2 Jan 15:04")), width)
		},
		Pick: func(take *recording.Take) {
			if m.requireConnection() {
				m.launch(m.runOf(take), false)
			}
		},
	}, m.tasks)
	return true
}
