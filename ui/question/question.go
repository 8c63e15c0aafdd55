// Package question is the pane of something that a server has asked. It has the keyboard until the question
// is answered or withdrawn.
package question

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/app/describe"
	"mcploupe/app/task"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/argsform"
	"mcploupe/ui/keys"
	"mcploupe/ui/pager"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

const (
	armSlot task.Slot = "arm"
	// armTime is how long the keyboard must rest before a question takes keys. Those before were meant for
	// something else.
	armTime = 400 * time.Millisecond
)

// A Pane shows one question.
type Pane struct {
	host  *pane.Host
	asked *workspace.Question
	// cancellable returns the request that the question is likely part of, or nil.
	cancellable func() *workspace.Run

	page    *pager.Pager
	form    *argsform.Pane // nil if it is about an address
	size    render.Size
	isArmed bool
}

var _ interface {
	pane.Typist
	pane.Scroller
} = (*Pane)(nil)

// New returns the pane of a question.
func New(host *pane.Host, asked *workspace.Question, cancellable func() *workspace.Run) *Pane {
	p := &Pane{host: host, asked: asked, cancellable: cancellable}
	p.page = pager.New(host.Tasks, func() page.Page { return describe.Question(asked.Question, host.PageOptions(nil)) })
	if asked.Input != nil {
		button := "Accept"
		if asked.Kind == app.Reply {
			button = "Send"
		}
		form := argsform.New(asked.Input, "", button)
		if asked.Defaults.IsFilled() {
			form.Load(asked.Defaults)
		}
		accept := func(content jsondoc.Value, _ bool) { p.answer(app.Answer{Action: app.Accept, Content: content}) }
		p.form = argsform.NewPane(host, form, argsform.Purpose{Verb: "send", Send: accept})
	}
	p.armSoon()
	return p
}

// IsOpen reports whether the question still awaits an answer.
func (p *Pane) IsOpen() bool { return slices.Contains(p.host.Workspace.Questions.Open(), p.asked) }

// IsArmed reports whether the question takes keys yet.
func (p *Pane) IsArmed() bool { return p.isArmed }

func (p *Pane) armSoon() { p.host.Tasks.After(armSlot, armTime, func() { p.isArmed = true }) }

func (p *Pane) answer(answer app.Answer) { p.host.Workspace.Questions.Answer(p.asked, answer) }

// Show implements pane.Pane.
func (p *Pane) Show(size render.Size) {
	p.size = size
	if p.form != nil {
		p.form.Show(size)
		size.Height = max(min(size.Height*2/3, size.Height-6), 1) // the rest is the form's
	}
	p.page.Show(size)
}

// Hide implements pane.Pane.
func (p *Pane) Hide() { p.page.Hide() }

// Draw implements pane.Pane.
func (p *Pane) Draw(bool) pane.View {
	title := describe.QuestionTitle(p.asked.Question, render.Excerpt(p.host.Workspace.Connection.ServerName()))
	frame := widget.Frame{Scroll: &p.page.Window, TopLeft: render.Say(render.Warning, title)}
	if waiting := len(p.host.Workspace.Questions.Open()) - 1; waiting > 0 {
		frame.TopRight = render.Say(render.Muted, render.Comma(waiting)+" more")
	}
	if p.page.Rows() > p.page.Height() {
		frame.BottomRight = render.Say(render.Warning, p.host.Keys.Key("page-down")+" for the rest")
	}
	lines := p.page.Lines(false)
	if p.form != nil {
		lines = append(lines, nil)
		rest := p.size
		rest.Height = max(rest.Height-len(lines), 1)
		lines = append(lines, p.form.Form().Lines(rest)...)
	}
	return pane.View{Frame: frame, Lines: lines, Pictures: p.page.Pictures()}
}

// Actions implements pane.Pane.
func (p *Pane) Actions() []keys.Action {
	if p.form == nil {
		return questionKeys.For(p)
	}
	return append(questionKeys.For(p), p.form.Actions()...)
}

// HasFields implements pane.Typist.
func (p *Pane) HasFields() bool { return p.form != nil }

// Claims implements pane.Typist.
func (p *Pane) Claims(key tea.KeyPressMsg) bool {
	return !p.isArmed && key.String() != "ctrl+c" || p.form != nil && p.form.Claims(key)
}

// Type implements pane.Typist.
func (p *Pane) Type(key tea.KeyPressMsg) {
	if !p.isArmed {
		p.armSoon()
	} else if p.form != nil {
		p.form.Type(key)
	}
}

// Paste implements pane.Typist.
func (p *Pane) Paste(text string) {
	switch {
	case !p.isArmed:
	case p.form != nil:
		p.form.Paste(text)
	case p.asked.Kind == app.SignIn:
		askForRedirect(p, text)
	}
}

// Wheel implements pane.Scroller.
func (p *Pane) Wheel(by int) { p.page.Scroll(by * pane.WheelStep) }
