package gallery

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcploupe/app/sweep"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/preview"
	"mcploupe/result"
	"mcploupe/ui/grid"
)

func (g *gallery) tile(position int) grid.Tile {
	index := g.shown[position]
	item, env := &g.review.Outcome.Items[index], g.Previews
	tile := grid.Tile{ID: index, Label: render.Say(render.Plain, render.Excerpt(item.Entry.Name)), Marks: marksOf(item)}
	switch part, failure := item.MainPart, item.Failure; {
	case !item.IsDone:
	case part != nil:
		tile.Draw = func(ctx context.Context, size render.Size) render.Block {
			return preview.Thumbnail(ctx, part, env, size)
		}
	case failure != nil:
		tile.Draw = func(_ context.Context, size render.Size) render.Block {
			return render.WrapLine(render.Say(render.Error, render.Excerpt(failure.Cause)), size.Width, true)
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
			marks = append(marks, render.Text(page.RoleOf(finding.Severity), "▲"))
		}
		add(render.Text(page.RoleOf(item.Findings[0].Severity), string(item.Findings[0].Code)))
	}
	return marks
}

func itemStatus(item *sweep.Item, width int) []render.Line {
	first := slices.Concat(render.Say(render.Key, " "+render.Excerpt(item.ID())+"  "), verdictMark(item.Verdict),
		render.Say(render.Plain, " "+render.Excerpt(item.Verdict.Note)))
	lines := []render.Line{first.Clip(width)}
	add := func(role render.Role, text string) {
		for _, line := range render.Wrap(strings.Join(strings.Fields(render.Excerpt(text)), " "), max(width-2, 1)) {
			lines = append(lines, render.Say(role, " "+line))
		}
	}
	for _, finding := range item.Findings[:min(len(item.Findings), statusLines)] {
		add(page.RoleOf(finding.Severity), "▲ "+finding.Text())
	}
	for _, change := range item.Changes[:min(len(item.Changes), statusLines)] {
		add(render.Accent, "◆ "+cmp.Or(change.Summary, "It is not in the baseline."))
	}
	if sentence := item.Inspection.Sentence(); sentence != "" {
		add(render.Muted, sentence)
	}
	return lines
}
