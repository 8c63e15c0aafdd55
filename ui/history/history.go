// Package history is the section of the requests that the user has made, with comparing, reports and saved calls.
package history

import (
	"slices"
	"time"

	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/resultview"
	"mcploupe/ui/section"
)

// Section declares it.
var Section = section.Spec{
	Name: "History",
	Keys: slices.Concat(compareKeys.Entries, listKeys.Entries, storeKeys.Entries),
	New: func(context section.Context) section.Section {
		l := &list{List: section.List{Context: context}, forReport: map[*workspace.Run]bool{}}
		context.Workspace.Subscribe(l.onEvent)
		return l
	},
}

// A list is the runs, newest first.
type list struct {
	section.List
	isShown   bool
	marked    *workspace.Run // to compare with
	forReport map[*workspace.Run]bool
	// commands run the saved calls from the palette.
	commands []keys.Action
}

var _ interface {
	section.Global
	section.Listener
	pane.Clicker
	pane.Scroller
} = (*list)(nil)

func (l *list) Title() string { return "History" }

func (l *list) Count() string {
	count := len(l.Workspace.Runs.Kept())
	return render.OnlyIf(count > 0, render.Comma(count))
}

// runAt returns nil past the end.
func (l *list) runAt(row int) *workspace.Run {
	kept := l.Workspace.Runs.Kept()
	if row >= len(kept) {
		return nil
	}
	return kept[len(kept)-1-row]
}

func (l *list) selected() *workspace.Run { return l.runAt(l.Window.Cursor) }

func (l *list) onEvent(event workspace.Event) {
	switch event.(type) {
	case workspace.SavedCallsLoaded:
		l.commands = savedCallCommands(l)
	case workspace.RunKept:
		if count := len(l.Workspace.Runs.Kept()); l.isShown && count > 1 { // the cursor stays on its run
			l.Window.Resize(count, l.Window.Height())
			l.Window.Move(1)
		} else {
			l.Window.MoveTo(0)
		}
	}
}

func (l *list) Show(size render.Size) {
	l.Size, l.isShown = size, true
	l.Window.Resize(len(l.Workspace.Runs.Kept()), size.Height)
	subject := resultview.Subject{Run: l.selected(), IsPast: true, IsUsersChoice: l.IsUsersChoice}
	subject.OnResend = func() { l.Window.MoveTo(0) }
	if subject.Run != nil {
		subject.Entry = subject.Run.Entry
	}
	l.Detail.Follow(subject)
}

func (l *list) Hide() { l.isShown = false }

func (l *list) Draw(focused bool) pane.View {
	view := l.DrawRows(focused, func(row, width int) render.Line { return l.row(l.runAt(row), width) })
	if len(view.Lines) == 0 {
		view.Lines = section.Empty()
	}
	return view
}

func (l *list) row(r *workspace.Run, width int) render.Line {
	const longestArguments = 1024
	when, note := r.Started.Format("15:04 "), resultview.Mark(r)
	if r.Started.Format(time.DateOnly) != time.Now().Format(time.DateOnly) {
		when = r.Started.Format("2 Jan ")
	}
	if r == l.marked {
		note = append(render.Say(render.Warning, "◆ "), note...)
	}
	line := render.Line{render.Text(render.Muted, when), render.Text(render.Plain, render.Excerpt(r.Entry.Name))}
	if l.forReport[r] {
		line = append(render.Say(render.Accent, "■ "), line...)
	}
	if r.Record != nil && len(r.Record.Arguments.Raw()) < longestArguments { // these have no secrets
		for _, value := range r.Record.Arguments.Members() {
			line = append(line, render.Text(render.Muted, " "+value.Text()))
		}
	}
	return render.Spread(line, note, width)
}

func (l *list) Actions() []keys.Action { return append(listKeys.For(l), l.Motions()...) }

func (l *list) GlobalActions() []keys.Action {
	return slices.Concat(l.commands, compareKeys.For(l), storeKeys.For(l))
}

type spec = keys.Spec[*list]

var says = keys.Says[*list]

func isOnFinished(l *list) bool { return l.selected() != nil && !l.selected().IsRunning() }

var listKeys = keys.NewTable(keys.History, []spec{
	{
		Name: "mark", Keys: "m", Help: "In the history: mark a result to compare with", Hint: says("mark"),
		When: isOnFinished,
		Run: func(l *list) {
			if l.marked == l.selected() {
				l.marked = nil
			} else {
				l.marked = l.selected()
			}
		},
	},
	{
		Name: "choose", Keys: "space", Help: "In the history: choose a result for a report", Hint: says("choose"),
		When: isOnFinished,
		Run: func(l *list) {
			if r := l.selected(); l.forReport[r] {
				delete(l.forReport, r)
			} else {
				l.forReport[r] = true
			}
			l.Window.Move(1)
		},
	},
	{
		Name: "report", Keys: "E", Help: "In the history: write the chosen results as a report", Hint: says("report"),
		When: isOnFinished, Run: exportReport,
	},
})
