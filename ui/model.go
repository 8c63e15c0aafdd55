package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app/task"
	"mcploupe/app/workspace"
	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pager"
	"mcploupe/ui/pane"
	"mcploupe/ui/servers"
	"mcploupe/ui/terminal"
	"mcploupe/ui/widget"
)

const tickSlot task.Slot = "tick"

// The model is what outlasts any one server.
type model struct {
	options  Options
	host     *pane.Host
	terminal *terminal.Terminal
	picker   *servers.Picker
	input    inputQueue
	screen   *serverScreen // nil until a server has been picked
	closed   chan struct{} // once the servers before this one have gone
}

func newModel(life context.Context, options Options) *model {
	if options.Keymap == nil {
		options.Keymap, _ = NewKeymap(nil) // only the user's keys can be wrong
	}
	m := &model{options: options}
	m.host = &pane.Host{
		Tasks: task.NewRunner(), Keys: options.Keymap, Holds: pane.Holds{},
		Preferences: pane.Preferences{NoValidate: options.NoValidate, Allowed: map[pane.AllowedTool]bool{}},
		Environment: pane.Environment{
			Life: life, Desktop: options.Desktop, Previews: options.Previews, Terminal: options.Output,
		},
	}
	m.terminal = terminal.New(m.host, options.Graphics, options.Theme)
	m.picker = &servers.Picker{Host: m.host, Directory: options.Directory, Config: options.Config, SwitchTo: m.switchTo}
	m.picker.Adjust = options.AdjustLater
	if options.Adjust != nil {
		m.picker.Adjust = options.Adjust
	}
	m.input.host = m.host
	return m
}

func (m *model) Init() tea.Cmd {
	if !m.options.StartsOnPicker {
		m.switchTo(m.options.Config.Target)
	}
	m.settle()
	return tea.Batch(m.nextResult, tea.RequestBackgroundColor)
}

// nextResult is the command that waits for background work. Exactly one is outstanding.
func (m *model) nextResult() tea.Msg {
	if done, isOpen := m.host.Tasks.Next(); isOpen {
		return done
	}
	return nil
}

func (m *model) close() {
	m.host.Tasks.Close()
	if m.screen != nil {
		m.host.Workspace.Client.Close()
		<-m.closed
	}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case task.Done:
		m.host.Tasks.Apply(msg)
		m.host.Do(m.nextResult)
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		m.input.add(msg)
	case pane.Resumed:
		msg()
	default:
		m.terminal.Note(msg)
	}
	m.settle()
	for input := range m.input.ready() {
		m.route(input)
		m.settle()
	}
	commands := tea.Batch(m.host.Commands...)
	m.host.Commands = nil
	return m, commands
}

// route gives an input to the top dialog, or else to the server's screen.
func (m *model) route(input tea.Msg) {
	dialogs := &m.host.Dialogs
	key, isKey := input.(tea.KeyPressMsg)
	paste, isPaste := input.(tea.PasteMsg)
	if isKey {
		m.host.Toast = nil
		pager.StopSeeking(m.host.Tasks)
	}
	if m.screen != nil {
		m.screen.noteInput()
	}
	switch {
	case key.String() == "ctrl+c" && m.screen == nil:
		m.host.Do(tea.Quit)
	case key.String() == "ctrl+z" && dialogs.Top() != nil:
		m.host.Do(tea.Suspend)
	case dialogs.Top() == nil:
		m.screen.route(input)
	case isKey:
		dialogs.Key(key)
	case isPaste:
		dialogs.Paste(paste.Content)
	}
}

// settle brings everything that follows from the state up to date.
func (m *model) settle() {
	if m.screen == nil {
		if m.host.Dialogs.Top() == nil && !m.picker.IsBusy() {
			m.picker.Open()
		}
		return
	}
	open := m.host.Workspace
	if m.options.Presents && open.Connection.Session() != nil && !open.IsLoading() &&
		!open.History.IsLoadingSavedCalls() {
		m.options.Presents = false
		m.screen.present()
	}
	m.screen.settle()
	if isWorking := open.IsLoading() || open.Runs.NewestActive() != nil; isWorking && !m.host.Tasks.Busy(tickSlot) {
		m.host.Tasks.Listen(tickSlot, func(t *task.Task) { t.Sleep(widget.Tick) }) // its end redraws
	}
}

// IsIdle reports whether every input has been acted on, and all the work that it led to is done.
func (m *model) IsIdle() bool {
	return m.input.isEmpty() && m.host.Tasks.IsIdle() && (m.screen == nil || !m.host.Workspace.IsLoading())
}

// switchTo leaves the present server, if there is one, and connects to another.
func (m *model) switchTo(target mcpconn.Target) {
	awaitWork := m.host.Tasks.Reset()
	old := m.host.Workspace
	earlier := m.closed
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		awaitWork()
		if old != nil {
			old.Client.Close()
			<-earlier
		}
	}()
	config := m.options.Config
	config.Target, config.Previews = target, m.options.Previews
	open := workspace.New(m.host.Tasks, workspace.Options{
		Config: config, Places: m.options.Directory.Places, Baseline: m.options.Baseline, After: closed,
	})
	open.Subscribe(m.onEvent)
	m.closed = closed
	m.host.Workspace = open
	m.host.Dialogs = dialog.Stack{}
	m.host.Toast = nil
	m.screen = newServerScreen(m.host, m.terminal, m.picker.Open)
	open.Start()
}

func (m *model) onEvent(event workspace.Event) {
	if problem, isProblem := event.(workspace.Problem); isProblem {
		m.host.Say(page.RoleOf(problem.Severity), problem.Text)
	}
	if m.host.Workspace.Connection.HasConnected() { // these were for the first server
		m.options.Config.Recorder = nil
		m.options.Baseline = nil
		m.picker.Adjust = m.options.AdjustLater
	}
}

func (m *model) View() tea.View {
	size := m.terminal.Size
	if size.Width == 0 || size.Height == 0 {
		return m.terminal.Paint(nil, nil)
	}
	body := pane.View{Lines: []render.Line{render.Say(render.Heading, " mcploupe")}}
	if m.screen != nil {
		body = m.screen.draw()
	}
	lines := make([]render.Line, size.Height)
	copy(lines, body.Lines)
	lines[size.Height-1] = append(render.Line{render.Space(1)}, m.footer(size.Width-2)...)
	m.host.Dialogs.Draw(lines, size)
	if m.host.Dialogs.HidesPictures() { // they stay, as half blocks
		body.Pictures = nil
	}
	return m.terminal.Paint(lines, body.Pictures)
}

func (m *model) footer(width int) render.Line {
	switch top := m.host.Dialogs.Top(); {
	case top != nil && m.screen == nil: // there is nothing to close it onto
		hints := slices.DeleteFunc(top.Hints(), func(hint widget.Hint) bool { return hint.Key == "esc" })
		return widget.Hints(width, append(hints, widget.Hint{Key: "ctrl+c", Text: "quit"})...)
	case top != nil:
		return widget.Hints(width, top.Hints()...)
	case m.screen == nil:
		return nil
	}
	return m.screen.footer(width)
}
