package gallery

import (
	"slices"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

// statusLines are those below the grid, about the item that has the cursor.
const statusLines = 3

func (g *gallery) Show(size render.Size) {
	g.size = size
	size.Height = max(size.Height-statusLines, 1)
	g.grid.Show(size, g.tile)
}

func (g *gallery) Hide() { g.grid.Hide() }

// Decorate shows an opened item's verdict.
func (g *gallery) Decorate(frame *widget.Frame) {
	if item := g.current(); item != nil && item.Verdict.Mark != "" {
		frame.TopRight = verdictMark(item.Verdict)
	}
}

func (g *gallery) Draw(bool) pane.View {
	view := pane.View{Frame: widget.Frame{TopLeft: render.Say(render.Strong, render.Facts("Gallery", g.pattern))}}
	if !g.review.HasBegun() {
		view.Lines = g.message(g.invitation())
		return view
	}
	frame, outcome := &view.Frame, g.review.Outcome
	frame.TopRight = render.Say(render.Muted, g.review.Tally.String())
	frame.Scroll, frame.BottomLeft = g.grid.Window(), g.state()
	if remarks := len(outcome.Findings) + len(outcome.Changes) + len(outcome.NotRun); remarks > 0 {
		text := g.Keys.Key("server") + ": " + render.Count(remarks, "remark") + " on the server"
		frame.BottomRight = render.Say(render.Warning, text)
	}
	item := g.current()
	if item == nil {
		view.Lines = g.message(g.whyEmpty())
		return view
	}
	separator := render.Say(render.Muted, render.OnlyIf(frame.BottomRight != nil, " · "))
	frame.BottomRight = slices.Concat(frame.BottomRight, separator, pane.Position(g.grid.Cursor(), len(g.shown)))
	view.Lines = append(g.grid.Lines(g.tile), itemStatus(item, g.size.Width)...)
	view.Pictures = g.grid.Pictures(g.tile)
	return view
}

func (g *gallery) message(text string) []render.Line {
	lines := []render.Line{nil}
	for _, line := range render.Wrap(text, max(g.size.Width-4, 1)) {
		lines = append(lines, render.Say(render.Muted, "  "+line))
	}
	return lines
}

func (g *gallery) invitation() string {
	if g.Workspace.Connection.Session() == nil {
		return "Once the server is connected, its resources can be checked here."
	}
	count := render.Count(len(g.Workspace.Lists.Of(app.Resource).Entries), "resource")
	return "Press " + g.Keys.Key("check") + " to read and check " + count + ", or " + g.Keys.Key("find") +
		" to narrow them by URI. No tool is called."
}

// state says how far the sweep has got, or what is not shown of it.
func (g *gallery) state() render.Line {
	total, done := len(g.review.Outcome.Items), g.review.Tally.Done
	switch hidden := total - len(g.shown); {
	case g.review.IsRunning():
		count := render.Text(render.Muted, " "+render.Comma(done)+" of "+render.Comma(total))
		return append(widget.Bar(float64(done)/float64(max(total, 1)), 20), count)
	case done < total:
		return render.Say(render.Warning, "stopped with "+render.Comma(total-done)+" to go")
	case g.filter == onlyProblems:
		return render.Say(render.Warning, "only the problems")
	case hidden > 0:
		return render.Say(render.Muted, render.Comma(hidden)+" judged before, and hidden")
	}
	return nil
}

// whyEmpty says why no item is shown.
func (g *gallery) whyEmpty() string {
	outcome := g.review.Outcome
	switch failed := slices.IndexFunc(outcome.Findings, result.Finding.IsReadFailure); {
	case g.review.IsRunning():
		return "Reading…"
	case len(outcome.Items) == 0 && failed >= 0:
		return "Nothing was checked. " + render.Excerpt(outcome.Findings[failed].Message)
	case len(outcome.Items) == 0 && outcome.Unmatched > 0:
		return "No resource matches the pattern, so nothing was checked."
	case len(outcome.Items) == 0:
		return "There are no resources, so nothing was checked."
	case g.filter == toReview:
		return "There is nothing new to review."
	case g.review.Tally.Unchecked > 0:
		return "There are no problems in what was checked."
	}
	return "There are no problems."
}
