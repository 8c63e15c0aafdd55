package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mcploupe/app"
	"mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/render/graphics"
	"mcploupe/ui/canvas"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pager"
	"mcploupe/app/task"
)

const (
	tickSlot  task.Slot = "tick"
	toastSlot task.Slot = "toast"

	tickInterval = 100 * time.Millisecond
	toastTime    = 3 * time.Second
)

type model struct {
	Options
	tasks *task.Runner
	cmds  []tea.Cmd // to return from this Update

	size    render.Size
	colours colorprofile.Profile
	theme   *render.Theme
	toast   render.Line
	probe   graphics.Probe
	canvas  *canvas.Canvas
	// blankPager stands in where there is no page yet.
	blankPager *pager.Pager

	life   context.Context
	client *app.Client   // nil until a server has been picked
	closed chan struct{} // once the servers before this one have gone
	visit

	dialog       dialog.Dialog
	hasConnected bool // to any server
	autoPreview  bool
	allowed      map[allowedTool]bool
	chord        string    // the first key of two
	waitingInput []tea.Msg // keys and pastes that are ahead of some background work
}

// A visit is all the state that belongs to one server.
type visit struct {
	server    server
	sidebar   sidebar
	detail    detail
	runs      runs
	calls     []history.Call // saved for this server
	drafts    map[app.Key]draft
	questions questions
	log       logView
	gallery   gallery
	show      *show // nil unless presenting
	// watched has the URIs that are followed, and whether each has changed since it was read.
	watched map[string]bool

	inDetail bool // the detail pane has the focus
	zoomed   bool
}

func newVisit() visit {
	return visit{runs: runs{latest: map[app.Key]*run{}}, drafts: map[app.Key]draft{}, watched: map[string]bool{}}
}

func newModel(life context.Context, options Options) *model {
	tasks := task.NewRunner()
	if options.Keymap == nil {
		options.Keymap = defaultKeymap()
	}
	return &model{
		life: life, Options: options, tasks: tasks, blankPager: pager.New(tasks, nil), theme: render.Neutral, autoPreview: true,
		probe: graphics.Probe{Getenv: func(string) string { return "" }}, canvas: canvas.New(), allowed: map[allowedTool]bool{},
	}
}

func (m *model) Init() tea.Cmd {
	if !m.StartsOnPicker {
		m.switchTo(m.Config.Target)
	}
	m.settle()
	return tea.Batch(m.tasks.Next, tea.RequestBackgroundColor)
}

func (m *model) close() {
	if m.tasks.Close(); m.client != nil {
		m.client.Close()
		<-m.closed
	}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case task.Done:
		m.tasks.Apply(msg)
		m.do(m.tasks.Next)
	case tea.KeyPressMsg, tea.PasteMsg:
		if !m.stopsReading(msg) {
			m.waitingInput = append(m.waitingInput, msg)
		}
	case resumed:
		msg()
	case tea.MouseClickMsg:
		m.click(msg.Mouse())
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	default:
		m.noteTerminal(msg)
	}
	m.settle()
	for len(m.waitingInput) > 0 && !m.mustWait(m.waitingInput[0]) {
		switch input := m.waitingInput[0].(type) {
		case tea.KeyPressMsg:
			m.press(input)
		case tea.PasteMsg:
			m.paste(input.Content)
		}
		m.waitingInput = m.waitingInput[1:]
		m.settle()
	}
	cmd := tea.Batch(m.cmds...)
	m.cmds = nil
	return m, cmd
}

// mustWait holds back a key, and those behind it, whose meaning depends on
// work that will be done in a moment. Quick typing then does what slow typing would.
func (m *model) mustWait(input tea.Msg) bool {
	if searcher, ok := m.dialog.(dialog.Searcher); ok {
		key, _ := input.(tea.KeyPressMsg)
		return key.String() == "enter" && searcher.Searching()
	}
	if key, _ := input.(tea.KeyPressMsg); m.dialog != nil || key.String() == "ctrl+c" && m.client == nil {
		return false
	}
	isBusy := m.tasks.Busy(pickSlot) || m.tasks.Busy(submitSlot) || m.tasks.Busy(wholeTableSlot)
	return m.client == nil || isBusy || m.pager().IsArranging() || m.pager().IsAboutToFind()
}

// settle brings everything that follows from the state up to date.
func (m *model) settle() {
	if m.client == nil {
		if m.dialog == nil && !m.tasks.Busy(pickSlot) && !m.tasks.Busy(resolveSlot) {
			m.pickServer()
		}
		return
	}
	if m.Presents && m.server.session != nil && !m.server.isBusy() && !m.tasks.Busy(savedCallsSlot) {
		m.Presents = false
		m.present()
	}
	m.settleQuestions()
	areas := m.areas()
	m.settleSidebar(areas.list)
	m.followSelection()
	m.settleDetail(areas.detail)
	m.settleForm()
	m.settleChanges()
	if m.isWorking() && !m.tasks.Busy(tickSlot) {
		m.tasks.After(tickSlot, tickInterval, func() {}) // any message redraws
	}
}

func (m *model) isWorking() bool { return m.server.isBusy() || len(m.runs.active) > 0 }

func (m *model) do(cmd tea.Cmd) { m.cmds = append(m.cmds, cmd) }

// say shows a short message in the footer for a moment.
func (m *model) say(role render.Role, text string) {
	m.toast = render.Say(role, text)
	m.tasks.After(toastSlot, toastTime, func() { m.toast = nil })
}

// press routes a key: to a dialog, else to an action, else to the form.
func (m *model) press(key tea.KeyPressMsg) {
	m.toast = nil
	if m.noteUse(); m.client != nil {
		m.pager().StopSeeking()
	}
	name := key.String()
	switch q := m.questions.shown; {
	case m.client == nil && name == "ctrl+c":
		m.do(tea.Quit)
	case m.client == nil && name == "ctrl+z":
		m.do(tea.Suspend)
	case m.dialog != nil && (name == "esc" || name == "ctrl+c"):
		if prompt, ok := m.dialog.(*dialog.Prompt); ok && prompt.Cancelled != nil {
			prompt.Cancelled()
		}
		m.dialog = nil
	case m.dialog != nil && name != "ctrl+z":
		if then := m.dialog.Key(key); then != nil {
			m.dialog = nil
			then()
		}
	case q != nil && !q.isArmed && name != "ctrl+c":
		m.armSoon(q)
	case m.inForm() && key.Text != "" && m.form().IsTyping():
		m.form().Key(key)
	case !m.dispatch(name) && m.inForm():
		m.form().Key(key)
	}
}

func (m *model) paste(text string) {
	paster, isPaster := m.dialog.(dialog.Paster)
	switch q := m.questions.shown; {
	case isPaster:
		paster.Paste(text)
	case m.dialog != nil, q != nil && !q.isArmed:
	case m.inForm():
		m.form().Insert(text)
	case q != nil && q.Kind == app.SignIn:
		m.askForRedirect(text)
	}
}
