package ui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/ui/widget"
)

const (
	// slowPreview is how long a preview may take before it gets a progress bar.
	slowPreview = 400 * time.Millisecond
	// largeTransfer is the size from which the bytes received are shown.
	largeTransfer = 512 << 10
)

func sinceStart(r *run) time.Duration { return time.Since(r.Started) }

func (m *model) drawDetail(area area) []render.Line {
	if m.isAsked() {
		return m.drawQuestion(area)
	} else if m.detail.top().isGallery {
		return m.drawGallery(area)
	}
	s, size := m.detail.top(), area.inside()
	frame := widget.Frame{Focused: m.inDetail, TopLeft: m.detail.breadcrumbs()}
	if over := frame.TopLeft.Width() - size.Width*2/3; over > 0 && len(m.detail.sheets) > 1 {
		frame.TopLeft = append(render.Say(render.Muted, "…"), frame.TopLeft.Slice(over+1, frame.TopLeft.Width())...)
	}
	switch {
	case m.detail.form != nil:
		frame.TopLeft, frame.TopRight = render.Say(render.Strong, excerpt(m.detail.sheets[0].title)), render.Say(render.Muted, "arguments")
		return frame.Draw(m.detail.form.Lines(size), area.Size)
	case s.showsProgress():
		frame.TopRight = render.Say(render.Muted, render.Elapsed(sinceStart(s.run).Truncate(tickInterval)))
		return frame.Draw(progressLines(s.run, size.Width), area.Size)
	}
	if r := s.run; r != nil && !r.isRunning() {
		frame.TopRight = render.Say(render.Muted, outcome(r))
		if r.session == nil {
			frame.TopRight = render.Say(render.Muted, render.Facts(r.Started.Format("2 Jan 15:04"), outcome(r)))
		} else if m.server.session != nil && r.session != m.server.session {
			frame.TopRight = render.Say(render.Muted, "from an earlier connection")
		}
	}
	if _, uri := m.watchable(); m.isWatched(uri) && s.run != nil {
		frame.TopRight = render.Say(render.Good, render.Facts("◉ watching", s.run.Started.Format(time.TimeOnly)))
	} else if m.inGallery() && m.gallery.current() != nil && m.gallery.current().Verdict.Mark != "" {
		frame.TopRight = verdictMark(m.gallery.current().Verdict)
	} else if s.isLog && m.log.filter != "" {
		frame.TopRight = render.Say(render.Warning, "filter: "+m.log.filter)
	}
	p := s.pager()
	frame.Scroll, frame.BottomLeft = &p.Window, s.viewTabs()
	if shown := p.Table(); shown != nil && shown.Status() != "" {
		frame.BottomRight = render.Say(render.Warning, shown.Status())
	} else if p.Rows() > p.Height() {
		frame.BottomRight = render.Say(render.Muted, render.Comma(p.Cursor+1)+" of "+render.Comma(p.Rows()))
	}
	return frame.Draw(p.Lines(m.inDetail), area.Size)
}

func outcome(r *run) string {
	if r.Result == nil {
		return render.Elapsed(r.Elapsed)
	}
	size := int64(r.size())
	for _, part := range r.Result.Parts {
		if file := part.File(); file != nil {
			size += file.Size
		}
	}
	return render.Facts(render.Elapsed(r.Elapsed), render.Bytes(size))
}

func (s *sheet) viewTabs() render.Line {
	if len(s.views) < 2 {
		return nil
	}
	var line render.Line
	for i, v := range s.views {
		if i > 0 {
			line = append(line, render.Text(render.Border, " · "))
		}
		if i == s.current {
			line = append(line, render.Text(render.Heading, "["+v.name+"]"))
		} else {
			line = append(line, render.Text(render.Muted, v.name))
		}
	}
	return line
}

func progressLines(r *run, width int) []render.Line {
	var progress result.Progress
	if latest := r.progress.Load(); latest != nil {
		progress = *latest
	}
	margin := render.Line{render.Space(2)}
	state := " Waiting for the server"
	if progress.Status != "" {
		state = " Running as a task: " + excerpt(progress.Status)
	}
	lines := []render.Line{nil, {render.Space(2), render.Text(render.Accent, spinner()), render.Text(render.Plain, state)}, nil}
	if progress.Total > 0 {
		share := progress.Share()
		lines = append(lines, slices.Concat(margin, widget.Bar(share, min(width-10, 50)), render.Say(render.Muted, fmt.Sprintf(" %3.0f%%", 100*share))))
	} else if progress.Done > 0 {
		lines = append(lines, slices.Concat(margin, render.Say(render.Muted, fmt.Sprintf("Progress: %g", progress.Done))))
	}
	if message := cmp.Or(progress.Dropping, progress.Message); message != "" {
		for _, text := range render.Wrap(excerpt(message), max(width-3, 1)) {
			lines = append(lines, slices.Concat(margin, render.Say(render.Plain, text)))
		}
	}
	if progress.Received >= largeTransfer {
		lines = append(lines, slices.Concat(margin, render.Say(render.Plain, render.Bytes(progress.Received)+" received from the server")))
	}
	return lines
}

func spinner() string {
	frames := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	return string(frames[time.Now().UnixMilli()/tickInterval.Milliseconds()%int64(len(frames))])
}
