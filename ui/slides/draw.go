package slides

import (
	"slices"

	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/canvas"
	"mcploupe/ui/pager"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

// A slide's content is below its title and subtitle, and inside a margin.
const headLines, margin = 4, 1

// Show implements pane.Pane.
func (p *Presentation) Show(size render.Size) {
	s := p.slide()
	switch r := s.run; {
	case s.page != nil || r == nil || r.IsRunning():
	case r.HasOutcome():
		exchange := r.Exchange
		s.page = pager.New(p.host.Tasks, func() page.Page {
			if exchange.Failure != nil {
				return page.FailedSlide(exchange.Failure)
			}
			return page.Slide(exchange.Result, p.host.PageOptions(exchange.Entry))
		})
	default: // its outcome has been let go
		s.run = nil
	}
	if p.shown != s.page {
		p.Hide()
	}
	p.size, p.shown = size, s.page
	if p.shown != nil {
		size.Width = max(size.Width-2*margin, 0)
		size.Height = max(size.Height-headLines, 0)
		p.shown.Show(size)
	}
}

// Hide implements pane.Pane.
func (p *Presentation) Hide() {
	if p.shown != nil {
		p.shown.Hide()
		p.shown = nil
	}
}

// Draw implements pane.Pane.
func (p *Presentation) Draw(bool) pane.View {
	s := p.slide()
	var place render.Line
	if p.host.Workspace.IsReplay() {
		place = render.Say(render.Warning, "replay  ")
	}
	if p.current > 0 {
		place = slices.Concat(place, pane.Position(p.current-1, len(p.slides)-1), render.Line{render.Space(3)})
	}
	title := render.Spread(render.Say(render.Heading, "   "+s.title), place, p.size.Width)
	subtitle := render.Say(render.Muted, "   "+s.subtitle()).Clip(p.size.Width)
	view := pane.View{Lines: []render.Line{nil, title, subtitle, nil}}
	for _, line := range p.body() {
		view.Lines = append(view.Lines, append(render.Line{render.Space(margin)}, line...))
	}
	if s.page != nil {
		view.Pictures = canvas.Moved(s.page.Pictures(), margin, headLines)
	}
	return view
}

func (p *Presentation) body() []render.Line {
	s := p.slide()
	switch {
	case s.page != nil:
		return s.page.Lines(false)
	case s.run == nil:
		return []render.Line{render.Say(render.Muted, "  It has not been run. "+p.host.Keys.Key("again")+" runs it.")}
	}
	line := render.Say(render.Accent, "  "+widget.Spinner())
	if progress := s.run.Progress(); progress.Total > 0 {
		line = slices.Concat(line, render.Line{render.Space(2)}, widget.Bar(progress.Share(), 40))
	}
	return []render.Line{line}
}
