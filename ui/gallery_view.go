package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/app/sweep"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/preview"
	"mcploupe/result"
	"mcploupe/ui/grid"
	"mcploupe/ui/widget"
)

// statusLines are those below the grid, about the item that has the cursor.
const statusLines = 3

func (m *model) settleGallery(size render.Size) {
	if g := m.gallery.grid; g != nil && m.inGrid() {
		size.Height = max(size.Height-statusLines, 1)
		g.Show(size, m.tile)
	} else if g != nil {
		g.Hide()
	}
}

func (m *model) tile(position int) grid.Tile {
	index := m.gallery.shown[position]
	item, env := &m.gallery.outcome.Items[index], m.Previews
	tile := grid.Tile{ID: index, Label: render.Say(render.Plain, excerpt(item.Entry.Name)), Marks: marksOf(item)}
	switch face, failure := item.MainPart, item.Failure; {
	case !item.IsDone:
	case face != nil:
		tile.Draw = func(ctx context.Context, size render.Size) render.Block {
			return preview.Thumbnail(ctx, face, env, size)
		}
	case failure != nil:
		tile.Draw = func(_ context.Context, size render.Size) render.Block {
			return render.WrapLine(render.Say(render.Error, excerpt(failure.Cause)), size.Width, true)
		}
	default:
		tile.Draw = func(context.Context, render.Size) render.Block {
			return render.Lines{render.Say(render.Muted, "Nothing to show")}
		}
	}
	return tile
}

func verdictMark(verdict result.Verdict) render.Line {
	switch verdict.Mark {
	case result.Good:
		return render.Say(render.Good, "✓ good")
	case result.Bad:
		return render.Say(render.Error, "✕ bad")
	}
	return nil
}

// marksOf has a triangle for each finding, and the code of the first.
func marksOf(item *sweep.Item) (marks render.Line) {
	add := func(mark ...render.Span) { marks = append(append(marks, render.Space(min(len(marks), 1))), mark...) }
	if item.Verdict.Mark != "" {
		add(verdictMark(item.Verdict)...)
	}
	if len(item.Changes) > 0 {
		add(render.Text(render.Accent, "◆ "+string(item.Changes[0].Kind)))
	}
	if item.Status() == sweep.Unchecked && len(item.Findings) == 0 {
		add(render.Text(render.Muted, "? unchecked"))
	}
	if len(item.Findings) > 0 {
		add()
		for _, finding := range item.Findings[:min(len(item.Findings), 5)] {
			marks = append(marks, render.Text(page.RoleOf(finding), "▲"))
		}
		add(render.Text(page.RoleOf(item.Findings[0]), item.Findings[0].Code))
	}
	return marks
}

func (m *model) drawGallery(area area) []render.Line {
	g, size := &m.gallery, area.inside()
	frame := widget.Frame{Focused: true, TopLeft: render.Say(render.Strong, render.Facts("Gallery", g.pattern))}
	say := func(text string) []render.Line {
		lines := []render.Line{nil}
		for _, line := range render.Wrap(text, max(size.Width-4, 1)) {
			lines = append(lines, render.Say(render.Muted, "  "+line))
		}
		return lines
	}
	if !g.hasRun && m.server.session == nil {
		return frame.Draw(say("Once the server is connected, its resources can be checked here."), area.Size)
	} else if !g.hasRun {
		count := render.Count(len(m.server.lists[app.Resource].Entries), "resource")
		return frame.Draw(say("Press "+m.Keymap.key("check")+" to read and check "+count+", or "+m.Keymap.key("find")+" to narrow them by URI. No tool is called."), area.Size)
	}
	frame.TopRight, frame.Scroll = render.Say(render.Muted, g.tally.String()), g.grid.Window()
	total := len(g.outcome.Items)
	switch hidden := total - len(g.shown); {
	case m.tasks.Busy(sweepSlot):
		frame.BottomLeft = append(widget.Bar(float64(g.tally.Done)/float64(max(total, 1)), 20), render.Text(render.Muted, " "+render.Comma(g.tally.Done)+" of "+render.Comma(total)))
	case g.tally.Done < total:
		frame.BottomLeft = render.Say(render.Warning, "stopped with "+render.Comma(total-g.tally.Done)+" to go")
	case g.filter == onlyProblems:
		frame.BottomLeft = render.Say(render.Warning, "only the problems")
	case hidden > 0:
		frame.BottomLeft = render.Say(render.Muted, render.Comma(hidden)+" judged before, and hidden")
	}
	if remarks := len(g.outcome.Findings) + len(g.outcome.Changes) + len(g.outcome.NotRun); remarks > 0 {
		frame.BottomRight = render.Say(render.Warning, m.Keymap.key("server")+": "+render.Count(remarks, "remark")+" on the server")
	}
	item := g.current()
	if item == nil && m.tasks.Busy(sweepSlot) {
		return frame.Draw(say("Reading…"), area.Size)
	} else if i := slices.IndexFunc(g.outcome.Findings, result.Finding.IsReadFailure); total == 0 && i >= 0 {
		return frame.Draw(say("Nothing was checked. "+excerpt(g.outcome.Findings[i].Message)), area.Size)
	} else if item == nil {
		return frame.Draw(say(g.whyEmpty()), area.Size)
	}
	frame.BottomRight = append(frame.BottomRight, render.Text(render.Muted, render.OnlyIf(frame.BottomRight != nil, " · ")+render.Comma(g.grid.Cursor()+1)+" of "+render.Comma(len(g.shown))))
	return frame.Draw(append(g.grid.Lines(m.tile), itemStatus(item, size.Width)...), area.Size)
}

// whyEmpty says why no item is shown.
func (g *gallery) whyEmpty() string {
	switch {
	case len(g.outcome.Items) == 0:
		return "There are no resources, so nothing was checked."
	case g.filter == toReview:
		return "There is nothing new to review."
	case g.tally.Unchecked > 0:
		return "There are no problems in what was checked."
	}
	return "There are no problems."
}

func itemStatus(item *sweep.Item, width int) []render.Line {
	first := slices.Concat(render.Say(render.Key, " "+excerpt(item.ID())+"  "), verdictMark(item.Verdict), render.Say(render.Plain, " "+excerpt(item.Verdict.Note)))
	lines := []render.Line{first.Clip(width)}
	add := func(role render.Role, text string) {
		for _, line := range render.Wrap(strings.Join(strings.Fields(excerpt(text)), " "), max(width-2, 1)) {
			lines = append(lines, render.Say(role, " "+line))
		}
	}
	for _, finding := range item.Findings[:min(len(item.Findings), statusLines)] {
		add(page.RoleOf(finding), "▲ "+finding.Code+": "+finding.Message)
	}
	for _, change := range item.Changes[:min(len(item.Changes), statusLines)] {
		add(render.Accent, "◆ "+cmp.Or(change.Summary, "It is not in the baseline."))
	}
	if sentence := item.Inspection.Sentence(); sentence != "" {
		add(render.Muted, sentence)
	}
	return lines
}
