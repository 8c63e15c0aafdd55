package resultview

import (
	"cmp"
	"fmt"
	"slices"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/ui/widget"
)

// largeTransfer is the size from which the bytes received are shown.
const largeTransfer = 512 << 10

func progressLines(progress result.Progress, width int) []render.Line {
	var lines []render.Line
	add := func(parts ...render.Line) {
		lines = append(lines, append(render.Line{render.Space(2)}, slices.Concat(parts...)...))
	}
	state := " Waiting for the server"
	if progress.Status != "" {
		state = " Running as a task: " + render.Excerpt(progress.Status)
	}
	add()
	add(render.Say(render.Accent, widget.Spinner()), render.Say(render.Plain, state))
	add()
	if progress.Total > 0 {
		percentage := render.Say(render.Muted, fmt.Sprintf(" %3.0f%%", 100*progress.Share()))
		add(widget.Bar(progress.Share(), min(width-10, 50)), percentage)
	} else if progress.Done > 0 {
		add(render.Say(render.Muted, fmt.Sprintf("Progress: %g", progress.Done)))
	}
	if message := cmp.Or(progress.Dropping, progress.Message); message != "" {
		for _, text := range render.Wrap(render.Excerpt(message), max(width-3, 1)) {
			add(render.Say(render.Plain, text))
		}
	}
	if progress.Received >= largeTransfer {
		add(render.Say(render.Plain, render.Bytes(progress.Received)+" received from the server"))
	}
	return lines
}

// Mark returns a run's state in one cell.
func Mark(r *workspace.Run) render.Line {
	switch {
	case r.IsRunning():
		return render.Say(render.Accent, widget.Spinner())
	case r.Ending() == app.StatusCancelled:
		return render.Say(render.Muted, "–")
	case r.Ending() == app.StatusFailed:
		return render.Say(render.Error, "✕")
	case r.Worst() != "":
		return render.Say(page.RoleOf(r.Worst()), "▲")
	}
	return render.Say(render.Good, "✓")
}
