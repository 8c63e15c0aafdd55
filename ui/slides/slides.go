// Package slides presents saved or recorded calls, one to a screen.
package slides

import (
	"strings"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result/secret"
	"mcploupe/ui/keys"
	"mcploupe/ui/pager"
	"mcploupe/ui/pane"
)

// A Presentation steps through calls. Its first slide is the title, so that beginning it sends nothing.
// It takes the whole window but the footer, and has no frame.
type Presentation struct {
	host    *pane.Host
	slides  []*slide
	current int
	size    render.Size
	shown   *pager.Pager
	isOver  bool
}

var _ interface {
	pane.Clicker
	pane.Scroller
} = (*Presentation)(nil)

type slide struct {
	title string
	// call has no entry on the title slide.
	call invoke.Call
	run  *workspace.Run // nil until the slide is reached
	page *pager.Pager   // nil until there is something to show
}

// New returns the presentation of a recording's steps, or else of the saved calls. If there is none, it says
// why and returns nil.
func New(host *pane.Host) *Presentation {
	if !host.RequireConnection() {
		return nil
	}
	w := host.Workspace
	p := &Presentation{host: host, slides: []*slide{{title: app.NameOf(w.Connection.Info(), w.Client.Target())}}}
	var agenda page.Page
	for i, call := range callsOf(w, host.Preferences.NoValidate) {
		call.Entry = w.Lists.Listed(call.Entry)
		s := &slide{title: titleOf(call), call: call}
		p.slides = append(p.slides, s)
		number := render.Say(render.Accent, render.Comma(i+1)).Fit(4)
		agenda.Add(render.Hanging(number, render.Plain, render.Facts(s.title, s.subtitle())))
	}
	if len(agenda) == 0 {
		advice := "Save some calls with " + host.Keys.Key("save-call") + ", or replay a recording."
		host.Say(render.Warning, "There is nothing to present. "+advice)
		return nil
	}
	p.slides[0].page = pager.New(host.Tasks, func() page.Page { return agenda })
	return p
}

func callsOf(w *workspace.Workspace, skipsValidation bool) (calls []invoke.Call) {
	if w.IsReplay() {
		for _, step := range w.Connection.Session().Steps() {
			if !step.IsUnanswered {
				calls = append(calls, invoke.Replayed(step))
			}
		}
		return calls
	}
	for _, saved := range w.History.SavedCalls() {
		call := invoke.Stored(saved.Request, saved.Label)
		call.SkipsValidation = skipsValidation
		calls = append(calls, call)
	}
	return calls
}

// titleOf leaves a URI's scheme and host out, where a resource has no other name.
func titleOf(call invoke.Call) string {
	title := render.Excerpt(call.Exchange().Title())
	if strings.Contains(title, "://") {
		title, _, _ = strings.Cut(title, "?")
		title = title[strings.LastIndex(strings.TrimRight(title, "/"), "/")+1:]
	}
	return title
}

// subtitle has the plain arguments, which say what the result is of.
func (s *slide) subtitle() string {
	const longestArguments = 1024
	if len(s.call.Arguments.Raw()) > longestArguments {
		return ""
	}
	var facts []string
	for name, value := range s.call.Arguments.Members() {
		if !value.IsFilled() && !strings.Contains(value.Text(), "://") && value.Text() != secret.Mask {
			facts = append(facts, strings.ReplaceAll(name, "_", " ")+": "+value.Text())
		}
	}
	return render.Facts(facts...)
}

// IsOver reports whether the user has ended the presentation.
func (p *Presentation) IsOver() bool { return p.isOver }

func (p *Presentation) slide() *slide { return p.slides[p.current] }

// turn goes on or back. A call is sent the first time that its slide is reached.
func (p *Presentation) turn(by int) {
	p.current = max(0, min(p.current+by, len(p.slides)-1))
	if p.current > 0 && p.slide().run == nil {
		p.send()
	}
}

func (p *Presentation) send() {
	s := p.slide()
	call := s.call
	call.Entry = p.host.Workspace.Lists.Listed(call.Entry)
	if len(call.LeftOut) > 0 {
		p.host.Say(render.Warning,
			string(call.LeftOut[0])+" was not saved with this call, so it cannot be sent from here.")
	} else if p.host.RequireListed(call.Entry) {
		p.host.ConfirmSending(call, func() { s.run, s.page = p.host.Workspace.Sender.Start(call), nil })
	}
}

// Cancellable returns the slide's request if it is running, or else the newest that is, or nil.
func (p *Presentation) Cancellable() *workspace.Run {
	if r := p.slide().run; r.IsRunning() {
		return r
	}
	return p.host.Workspace.Runs.NewestActive()
}

// Click implements pane.Clicker.
func (p *Presentation) Click(int, int) { p.turn(1) }

// Wheel implements pane.Scroller.
func (p *Presentation) Wheel(by int) {
	if shown := p.slide().page; shown != nil {
		shown.Scroll(by * pane.WheelStep)
	}
}

// Actions implements pane.Pane.
func (p *Presentation) Actions() []keys.Action { return slideKeys.For(p) }

func onTitleSlide(hint string) func(*Presentation) string {
	return func(p *Presentation) string { return render.OnlyIf(p.current == 0, hint) }
}

// Keys are the actions of a presentation.
var Keys = slideKeys.Entries

var slideKeys = keys.NewTable(keys.Slides, []keys.Spec[*Presentation]{
	{
		Name: "next-slide", Keys: "space, right, l, enter, pgdown", Help: "Next", Hint: onTitleSlide("begin"),
		Run: func(p *Presentation) { p.turn(1) },
	},
	{
		Name: "previous-slide",
		Keys: "left, h, backspace, pgup",
		Help: "Previous",
		Run:  func(p *Presentation) { p.turn(-1) },
	},
	{
		Name: "down", Keys: "j, down", Help: "Scroll down", Run: func(p *Presentation) { p.Wheel(1) },
		Hint: func(p *Presentation) string {
			shown := p.slide().page
			return render.OnlyIf(shown != nil && shown.Bottom() < shown.Rows(), "more below")
		},
	},
	{Name: "up", Keys: "k, up", Help: "Scroll up", Run: func(p *Presentation) { p.Wheel(-1) }},
	{
		Name: "again", Keys: "r", Help: "Run it again", Run: (*Presentation).send,
		When: func(p *Presentation) bool { return p.current > 0 && !p.slide().run.IsRunning() },
	},
	{
		Name: "cancel", Keys: "ctrl+c", Help: "Cancel it", WorksInForms: true,
		When: func(p *Presentation) bool { return p.Cancellable() != nil },
		Run:  func(p *Presentation) { p.Cancellable().Cancel() },
	},
	{
		Name: "end-presentation", Keys: "esc, q", Help: "End the presentation", Hint: onTitleSlide("end"),
		Run: func(p *Presentation) { p.isOver = true },
	},
})
