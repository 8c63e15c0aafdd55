package browse

import (
	"fmt"
	"path"
	"slices"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/pane"
	"mcploupe/ui/resultview"
	"mcploupe/ui/section"
	"mcploupe/ui/widget"
)

func (l *list) Draw(focused bool) pane.View {
	view := l.DrawRows(focused, func(row, width int) render.Line { return l.row(l.entryAt(row), width) })
	switch {
	case l.isLoading():
		view.Frame.BottomLeft = render.Say(render.Muted, widget.Spinner()+" loading")
	case len(view.Lines) == 0 && l.Workspace.Connection.Session() != nil:
		view.Lines = section.Empty()
	}
	gap := make([]render.Line, max(0, l.Window.Height()-len(view.Lines)))
	view.Lines = slices.Concat(view.Lines, gap, l.notices())
	return view
}

func (l *list) row(entry *app.Entry, width int) render.Line {
	const longestType = 8
	var note render.Line
	switch r, subtype := l.Workspace.Runs.Latest(entry.Key), path.Base(entry.MIME); {
	case l.Workspace.Watches.Has(entry.ID):
		note = render.Say(render.Good, "◉")
	case r != nil && (!r.IsPreview() || r.Ending() == app.StatusFailed || r.Worst() != ""):
		note = resultview.Mark(r)
	case entry.Kind == app.Template:
		note = render.Say(render.Literal, "{…}")
	case entry.Kind == app.Resource && path.Ext(entry.Name) == "" && entry.MIME != "" && len(subtype) <= longestType:
		note = render.Say(render.Muted, subtype)
	}
	if entry.IsDestructive {
		note = append(render.Line{render.Text(render.Warning, "!"), render.Space(note.Width())}, note...)
	}
	room := width - note.Width() - min(note.Width(), 1)
	return render.Spread(render.Say(render.Plain, render.Excerpt(entry.Name)).ClipMiddle(room), note, width)
}

// notices returns what went wrong with the lists, for the foot of the pane.
func (l *list) notices() (lines []render.Line) {
	add := func(role render.Role, text string) {
		text = text[:min(len(text), l.Size.Width*l.Size.Height)]
		for _, line := range render.Wrap(text, max(l.Size.Width-2, 1)) {
			lines = append(lines, render.Say(role, " "+line))
		}
	}
	for _, kind := range l.kinds {
		listed := l.Workspace.Lists.Of(kind)
		if listed.Failure != nil && l.Workspace.Connection.Session() != nil {
			add(render.Error, fmt.Sprintf("✕ The %ss are incomplete. %s", kind, listed.Failure.Cause))
		}
		if len(listed.Findings) > 0 {
			add(page.RoleOf(listed.Findings[0].Severity), "▲ "+listed.Findings[0].Message)
		}
	}
	return lines[:min(len(lines), l.Size.Height/3)]
}
