package ui

import (
	"context"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"

	"mcploupe/app/describe"
	"mcploupe/ui/dialog"
	"mcploupe/ui/argsform"
	"mcploupe/ui/pager"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

const (
	questionsSlot task.Slot = "questions"
	armSlot       task.Slot = "arm"
	// armTime is how long the keyboard must rest before a question takes keys. Those before were meant for something else.
	armTime = 400 * time.Millisecond
)

// A question is something that a server has asked, shown in the detail pane until it is answered or withdrawn.
type question struct {
	app.Question
	wanted  context.Context
	answer  chan app.Answer
	page    *pager.Pager
	form    *argsform.Form // nil if it is about an address
	isArmed bool
}

type questions struct {
	shown   *question
	waiting []*question
}

// takeQuestions returns the asker for a client, whose questions it then brings to the screen.
func (m *model) takeQuestions() app.Asker {
	arrivals := make(chan *question)
	m.tasks.Go(questionsSlot, func(t *task.Task) {
		for {
			select {
			case q := <-arrivals:
				t.Post(func() { m.questions.waiting = append(m.questions.waiting, q) })
				context.AfterFunc(q.wanted, func() { t.Post(func() { m.dismiss(q) }) })
			case <-t.Done():
				return
			}
		}
	})
	return func(ctx context.Context, asked app.Question) app.Answer {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		q := &question{Question: asked, wanted: ctx, answer: make(chan app.Answer, 1)}
		for queue := arrivals; ; queue = nil {
			select {
			case queue <- q:
			case answer := <-q.answer:
				return answer
			case <-ctx.Done():
				return app.Answer{Action: app.Cancel}
			}
		}
	}
}

func (m *model) isAsked() bool { return m.questions.shown != nil }

func (m *model) dismiss(q *question) {
	m.questions.waiting = slices.DeleteFunc(m.questions.waiting, func(other *question) bool { return other == q })
	if m.questions.shown == q {
		m.questions.shown, m.dialog = nil, nil
	}
}

func (m *model) answer(q *question, answer app.Answer) {
	if m.questions.shown == q {
		q.answer <- answer
		m.dismiss(q)
	}
}

// settleQuestions shows the next question once nothing else has the keyboard.
func (m *model) settleQuestions() {
	if m.isAsked() || m.dialog != nil || len(m.questions.waiting) == 0 {
		return
	}
	q, options := m.questions.waiting[0], page.Options{Env: m.Previews}
	m.questions, m.chord = questions{q, m.questions.waiting[1:]}, ""
	q.page = pager.New(m.tasks, func() page.Page { return describe.Question(q.Question, options) })
	if q.Input != nil {
		q.form = argsform.New(q.Input, "", map[app.QuestionKind]string{app.FillIn: "Accept", app.Reply: "Send"}[q.Kind])
		if q.Defaults.IsFilled() {
			q.form.Load(q.Defaults)
		}
	}
	m.armSoon(q)
}

func (m *model) armSoon(q *question) { m.tasks.After(armSlot, armTime, func() { q.isArmed = true }) }

// pageSize leaves a form some of the pane.
func (q *question) pageSize(pane render.Size) render.Size {
	if q.form != nil {
		pane.Height = max(min(pane.Height*2/3, pane.Height-6), 1)
	}
	return pane
}

func (m *model) drawQuestion(area area) []render.Line {
	q, size, name := m.questions.shown, area.inside(), m.serverName()
	frame := widget.Frame{Focused: true, Scroll: &q.page.Window, TopLeft: render.Say(render.Warning, describe.QuestionTitle(q.Question, excerpt(name)))}
	if waiting := len(m.questions.waiting); waiting > 0 {
		frame.TopRight = render.Say(render.Muted, render.Comma(waiting)+" more")
	}
	if q.page.Rows() > q.page.Height() {
		frame.BottomRight = render.Say(render.Warning, m.Keymap.key("page-down")+" for the rest")
	}
	lines := q.page.Lines(false)
	if q.form != nil {
		lines = append(lines, nil)
		size.Height = max(size.Height-len(lines), 1)
		lines = append(lines, q.form.Lines(size)...)
	}
	return frame.Draw(lines, area.Size)
}

// consent follows the user's taking an address. A sign-in stays on the screen until the browser comes back.
func (m *model) consent() {
	if q := m.questions.shown; q.Kind == app.OpenAddress {
		m.answer(q, app.Answer{Action: app.Accept})
	}
}

func (m *model) openAddress() {
	q, desktop := m.questions.shown, m.Desktop
	m.say(render.Good, "Opening "+excerpt(q.Host))
	m.tasks.Go("", func(t *task.Task) {
		err := desktop.Browse(q.Address)
		t.Post(func() {
			if err != nil {
				m.say(render.Error, "Could not open it: "+err.Error()+". "+m.Keymap.key("copy-address")+" copies the address.")
			} else if m.questions.shown == q {
				m.consent()
			}
		})
	})
}

func (m *model) askForRedirect(pasted string) {
	q := m.questions.shown
	prompt := &dialog.Prompt{Label: "The address that the browser ended on:", Input: widget.NewInput(""), Done: func(text string) {
		m.answer(q, app.Answer{Action: app.Accept, Pasted: text})
	}}
	prompt.Paste(pasted)
	m.dialog = prompt
}

func questionActions() []*action {
	of := func(kinds ...app.QuestionKind) func(*model) bool {
		return func(m *model) bool { return m.isAsked() && slices.Contains(kinds, m.questions.shown.Kind) }
	}
	reply := func(action app.Action) func(*model) {
		return func(m *model) { m.answer(m.questions.shown, app.Answer{Action: action}) }
	}
	scroll := func(by int) func(*model) {
		return func(m *model) { m.pager().Scroll(by * max(m.pager().Height()-1, 1)) }
	}
	hasAddress := of(app.OpenAddress, app.SignIn)
	return []*action{
		{name: "open-address", keys: keys("o"), help: "Open the address in the browser", when: hasAddress, run: (*model).openAddress, hint: says("open in browser")},
		{name: "copy-address", keys: keys("c"), help: "Copy the address, to open it yourself", when: hasAddress, hint: says("copy address"), run: func(m *model) {
			m.copyText("the address", m.questions.shown.Address)
			m.consent()
		}},
		{name: "paste-redirect", keys: keys("p"), help: "Paste the address that a sign-in ended on", when: of(app.SignIn), run: func(m *model) { m.askForRedirect("") }, hint: says("paste the redirect")},
		{name: "decline", keys: keys("ctrl+d"), help: "Decline", when: of(app.FillIn, app.OpenAddress, app.Reply), run: reply(app.Decline), hint: says("decline")},
		{name: "back", keys: keys("esc"), help: "Cancel, which is no answer either way", when: (*model).isAsked, run: reply(app.Cancel), hint: says("cancel")},
		{name: "cancel", keys: keys("ctrl+c"), help: "Cancel the request too", when: func(m *model) bool { return m.isAsked() && m.cancellable() != nil }, run: func(m *model) {
			m.cancellable().cancel()
			reply(app.Cancel)(m)
		}},
		{name: "page-down", keys: keys("pgdown"), help: "Scroll the question down", when: (*model).isAsked, run: scroll(1)},
		{name: "page-up", keys: keys("pgup"), help: "Scroll the question up", when: (*model).isAsked, run: scroll(-1)},
	}
}
