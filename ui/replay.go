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
func (m *model) runOf(step *recording.Step) *run {
	return &run{Exchange: app.Exchange{Entry: m.listed(app.EntryOf(step.Request)), Arguments: step.Arguments, Label: step.Label}, step: step}
}

// offerSteps lets the user pick one of an entry's recorded calls, and reports whether it has any.
func (m *model) offerSteps(entry *app.Entry) bool {
	if m.server.session == nil || len(m.server.session.StepsOf(entry.Key)) == 0 {
		return false
	}
	steps := m.server.session.StepsOf(entry.Key)
	m.dialog = dialog.NewPicker("Recorded calls of "+excerpt(entry.Name), dialog.Source[*recording.Step]{
		Search: func(query string) func(context.Context) []*recording.Step {
			return func(context.Context) []*recording.Step {
				return slices.DeleteFunc(slices.Clone(steps), func(step *recording.Step) bool {
					return !strings.Contains(strings.ToLower(step.Label+step.Arguments.Raw()), strings.ToLower(query))
				})
			}
		},
		Row: func(step *recording.Step, query string, width int) render.Line {
			arguments := "no arguments"
			if step.Arguments.IsFilled() {
				arguments = step.Arguments.Excerpt(500)
			}
			return render.Spread(render.Say(render.Plain, render.Facts(excerpt(step.Label), arguments)).Mark(query), render.Say(render.Muted, step.Time.Local().Format("2 Jan 15:04")), width)
		},
		Pick: func(step *recording.Step) {
			if m.requireConnection() {
				m.launch(m.runOf(step), false)
			}
		},
	}, m.tasks)
	return true
}
