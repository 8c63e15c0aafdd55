package ui

import (
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"mcploupe/render"
	"mcploupe/render/graphics"
	"mcploupe/app/task"
)

// noteTerminal takes in what the terminal says of itself. Nothing waits for
// it: pictures are half blocks until the answers have come.
func (m *model) noteTerminal(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.EnvMsg:
		m.probe.Getenv = msg.Getenv
		m.askTerminal()
	case tea.WindowSizeMsg:
		m.size = render.Size{Width: msg.Width, Height: msg.Height}
		if file, ok := m.Output.(interface{ Fd() uintptr }); ok {
			m.probe.WindowCell = graphics.WindowCell(file.Fd())
		}
		if m.probe.Answered { // the font may have changed, and sixel's limit follows the window
			m.askTerminal()
		}
	case tea.BackgroundColorMsg:
		if m.theme = render.Light; msg.IsDark() {
			m.theme = render.Dark
		}
	case tea.ColorProfileMsg:
		m.colours, m.probe.HasColour = msg.Profile, msg.Profile >= colorprofile.ANSI
	case tea.ModeReportMsg:
		// The same rule as the renderer's.
		if msg.Mode == ansi.ModeUnicodeCore && (msg.Value.IsSet() || msg.Value == ansi.ModeReset) {
			render.MeasureGraphemes()
		}
	case tea.TerminalVersionMsg:
		m.probe.Note(uv.TerminalVersionEvent{Name: msg.Name})
	default:
		m.probe.Note(msg)
	}
}

func (m *model) askTerminal() {
	if m.Graphics.NeedsAnswers() {
		m.do(tea.Raw(m.probe.Queries()))
	}
	if m.probe.InTmux() {
		m.tasks.Go("tmux", func(t *task.Task) {
			tmux := graphics.AskTmux(t)
			t.Post(func() { m.probe.Tmux = tmux })
		})
	}
}
