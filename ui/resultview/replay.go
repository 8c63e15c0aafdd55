package resultview

import (
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/persist/recording"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pane"
)

func recordedSteps(host *pane.Host, entry *app.Entry) []*recording.Step {
	if session := host.Workspace.Connection.Session(); session != nil {
		return session.StepsOf(entry.Key)
	}
	return nil
}

// offerRecordedSteps lets the user pick one of an entry's recorded calls.
func offerRecordedSteps(host *pane.Host, entry *app.Entry) {
	steps := recordedSteps(host, entry)
	matching := func(query string) []*recording.Step {
		return slices.DeleteFunc(slices.Clone(steps), func(step *recording.Step) bool {
			return !strings.Contains(strings.ToLower(step.Label+step.Arguments.Raw()), strings.ToLower(query))
		})
	}
	pick := func(step *recording.Step) {
		if host.RequireConnection() {
			call := invoke.Replayed(step)
			call.Entry = host.Workspace.Lists.Listed(call.Entry)
			host.Workspace.Sender.Start(call)
		}
	}
	source := dialog.Source[*recording.Step]{Search: dialog.Among(matching), Row: stepRow, Pick: pick}
	host.Dialogs.Push(dialog.NewPicker("Recorded calls of "+render.Excerpt(entry.Name), source, host.Tasks))
}

func stepRow(step *recording.Step, query string, width int) render.Line {
	arguments := "no arguments"
	if step.Arguments.IsFilled() {
		arguments = step.Arguments.Excerpt(500)
	}
	left := render.Say(render.Plain, render.Facts(render.Excerpt(step.Label), arguments)).Mark(query)
	return render.Spread(left, render.Say(render.Muted, step.Time.Local().Format("2 Jan 15:04")), width)
}
