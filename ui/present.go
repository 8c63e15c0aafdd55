package ui

import (
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/pager"
	"mcploupe/ui/widget"
)

// A show steps through saved or recorded calls. Its first slide is the title, so that beginning it sends nothing.
type show struct {
	slides  []*slide
	current int
}

type slide struct {
	title string
	// run is nil for the title, and has not been started until the slide is reached.
	run       *run
	isStarted bool
	page      *pager.Pager // nil until there is something to show
}

func (m *model) isPresenting() bool { return m.show != nil }

func (s *show) slide() *slide { return s.slides[s.current] }

func (m *model) present() {
	if !m.requireConnection() {
		return
	}
	var runs []*run
	for _, step := range m.server.session.Steps() {
		if !step.IsUnanswered {
			runs = append(runs, m.runOf(step))
		}
	}
	for _, call := range m.calls {
		if !m.isReplay() {
			runs = append(runs, &run{Exchange: app.Exchange{Entry: m.listed(app.EntryOf(call.Request)), Arguments: call.Arguments, Label: call.Label}, leftOut: call.LeftOut})
		}
	}
	if len(runs) == 0 {
		m.say(render.Warning, "There is nothing to present. Save some calls with "+m.Keymap.key("save-call")+", or replay a recording.")
		return
	}
	opening := &slide{title: app.NameOf(m.server.info, m.client.Target())}
	m.show = &show{slides: []*slide{opening}}
	var agenda page.Page
	for i, r := range runs {
		s := &slide{title: slideTitle(r), run: r}
		m.show.slides = append(m.show.slides, s)
		agenda.Add(render.Hanging(render.Say(render.Accent, render.Comma(i+1)).Fit(4), render.Plain, render.Facts(s.title, s.subtitle())))
	}
	opening.page = pager.New(m.tasks, func() page.Page { return agenda })
}

// slideTitle leaves a URI's scheme and host out, where a resource has no other name.
func slideTitle(r *run) string {
	title := excerpt(r.Title())
	if strings.Contains(title, "://") {
		title, _, _ = strings.Cut(title, "?")
		title = title[strings.LastIndex(strings.TrimRight(title, "/"), "/")+1:]
	}
	return title
}

// turnSlide goes on or back. A call is sent the first time that its slide is reached.
func (m *model) turnSlide(by int) {
	m.show.current = max(0, min(m.show.current+by, len(m.show.slides)-1))
	if s := m.show.slide(); s.run != nil && !s.isStarted {
		m.runSlide()
	}
}

func (m *model) runSlide() {
	s := m.show.slide()
	r := &run{Exchange: app.Exchange{Entry: m.listed(s.run.Entry), Arguments: s.run.Arguments, Label: s.run.Label}, step: s.run.step, leftOut: s.run.leftOut}
	switch {
	case len(r.leftOut) > 0:
		m.say(render.Warning, string(r.leftOut[0])+" was not saved with this call, so it cannot be sent from here.")
	case r.Entry.Kind != app.Resource && !m.requireListed(r.Entry):
	default:
		m.confirmSending(r.Entry, r.Arguments, func() {
			s.run, s.isStarted, s.page = r, true, nil
			r.isValidated = !m.NoValidate && r.step == nil
			m.launch(r, false)
		})
	}
}

// slidePager returns the page of the slide in view, making it if its answer has come.
func (m *model) slidePager() *pager.Pager {
	s := m.show.slide()
	switch r := s.run; {
	case s.page != nil:
		return s.page
	case s.isStarted && !r.isRunning() && !r.hasOutcome(): // it has been let go
		s.isStarted = false
	case s.isStarted && r.hasOutcome():
		answer, failure, entry, env := r.Result, r.Failure, r.Entry, m.Previews
		s.page = pager.New(m.tasks, func() page.Page {
			if answer == nil {
				return page.FailedSlide(failure)
			}
			return page.Slide(answer, page.Options{Env: env, Titles: entry.Titles()})
		})
		return s.page
	}
	return m.blankPager
}

func (m *model) drawShow() []render.Line {
	s, area := m.show.slide(), m.areas().detail
	if m.isAsked() {
		return append(make([]render.Line, area.y), m.drawQuestion(area)...)
	}
	var place render.Line
	if m.isReplay() {
		place = render.Say(render.Warning, "replay  ")
	}
	if m.show.current > 0 {
		place = append(place, render.Text(render.Muted, render.Comma(m.show.current)+" of "+render.Comma(len(m.show.slides)-1)+"   "))
	}
	lines := []render.Line{nil, render.Spread(render.Say(render.Heading, "   "+s.title), place, m.size.Width), render.Say(render.Muted, "   "+s.subtitle()).Clip(m.size.Width), nil}
	body := m.pager().Lines(false)
	if s.page == nil && s.isStarted {
		body = []render.Line{{render.Space(2), render.Text(render.Accent, spinner())}}
		if progress := s.run.progress.Load(); progress != nil && progress.Total > 0 {
			body[0] = slices.Concat(body[0], render.Line{render.Space(2)}, widget.Bar(progress.Share(), 40))
		}
	} else if s.page == nil {
		body = []render.Line{render.Say(render.Muted, "  It has not been run. "+m.Keymap.key("again")+" runs it.")}
	}
	for _, line := range body {
		lines = append(lines, append(render.Line{render.Space(1)}, line...))
	}
	return append(lines, make([]render.Line, max(m.size.Height-1-len(lines), 0))...)
}

// subtitle has the plain arguments, which say what the result is of.
func (s *slide) subtitle() string {
	if s.run == nil || len(s.run.Arguments.Raw()) > 1024 {
		return ""
	}
	var facts []string
	for name, value := range s.run.Arguments.Members() {
		if !value.IsFilled() && !strings.Contains(value.Text(), "://") && value.Text() != "***" {
			facts = append(facts, strings.ReplaceAll(name, "_", " ")+": "+value.Text())
		}
	}
	return render.Facts(facts...)
}

func showActions() []*action {
	presenting := (*model).isPresenting
	scroll := func(by int) func(*model) { return func(m *model) { m.pager().Scroll(by) } }
	return []*action{
		{name: "next-slide", keys: keys("space", "right", "l", "enter", "pgdown"), help: "Next", when: presenting, run: func(m *model) { m.turnSlide(1) }, hint: func(m *model) string {
			return render.OnlyIf(m.show.current == 0, "begin")
		}},
		{name: "previous-slide", keys: keys("left", "h", "backspace", "pgup"), help: "Previous", when: presenting, run: func(m *model) { m.turnSlide(-1) }},
		{name: "down", keys: keys("j", "down"), help: "Scroll down", when: presenting, run: scroll(wheelStep), hint: func(m *model) string {
			return render.OnlyIf(m.pager().Bottom() < m.pager().Rows(), "more below")
		}},
		{name: "up", keys: keys("k", "up"), help: "Scroll up", when: presenting, run: scroll(-wheelStep)},
		{name: "again", keys: keys("r"), help: "Run it again", when: func(m *model) bool {
			return m.isPresenting() && m.show.slide().run != nil && (!m.show.slide().isStarted || !m.show.slide().run.isRunning())
		}, run: (*model).runSlide},
		{name: "cancel", keys: keys("ctrl+c"), help: "Cancel it", when: func(m *model) bool { return m.isPresenting() && m.cancellable() != nil }, run: func(m *model) { m.cancellable().cancel() }},
		{name: "end-presentation", keys: keys("esc", "q"), help: "End the presentation", when: presenting, run: func(m *model) { m.show = nil }, hint: func(m *model) string {
			return render.OnlyIf(m.show.current == 0, "end")
		}},
	}
}
