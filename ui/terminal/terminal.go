// Package terminal learns what the screen's terminal can do, and paints frames for it.
package terminal

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/render/graphics"
	"mcploupe/ui/canvas"
	"mcploupe/ui/pane"
)

// A Terminal is what is known so far. Nothing waits for its answers: pictures are half blocks until they have come.
type Terminal struct {
	Size   render.Size
	Canvas *canvas.Canvas

	host       *pane.Host
	preference graphics.Preference
	chosen     *render.Theme // by the settings, or nil
	theme      *render.Theme // by the background
	colours    colorprofile.Profile
	probe      graphics.Probe
}

// New returns a terminal of which nothing is known. With a nil theme, it follows the background.
func New(host *pane.Host, preference graphics.Preference, theme *render.Theme) *Terminal {
	t := &Terminal{Canvas: canvas.New(), host: host, preference: preference, chosen: theme, theme: render.Neutral}
	t.probe.Getenv = func(string) string { return "" }
	return t
}

// Note takes in a message, if it is from the terminal.
func (t *Terminal) Note(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.EnvMsg:
		t.probe.Getenv = msg.Getenv
		t.ask()
	case tea.WindowSizeMsg:
		t.Size = render.Size{Width: msg.Width, Height: msg.Height}
		if file, ok := t.host.Terminal.(interface{ Fd() uintptr }); ok {
			t.probe.WindowCell = graphics.WindowCell(file.Fd())
		}
		if t.probe.Answered { // the font may have changed, and sixel's limit follows the window
			t.ask()
		}
	case tea.BackgroundColorMsg:
		t.theme = render.ThemeFor(msg.IsDark())
	case tea.ColorProfileMsg:
		t.colours, t.probe.HasColour = msg.Profile, msg.Profile >= colorprofile.ANSI
	case tea.ModeReportMsg:
		// The same rule as the renderer's.
		if msg.Mode == ansi.ModeUnicodeCore && (msg.Value.IsSet() || msg.Value == ansi.ModeReset) {
			render.MeasureGraphemes()
		}
	case tea.TerminalVersionMsg:
		t.probe.Note(uv.TerminalVersionEvent{Name: msg.Name})
	default:
		t.probe.Note(msg)
	}
}

func (t *Terminal) ask() {
	if t.preference.NeedsAnswers() {
		t.host.Do(tea.Raw(t.probe.Queries()))
	}
	if t.probe.InTmux() {
		t.host.Tasks.Go("tmux", func(work *task.Task) {
			tmux := graphics.AskTmux(work)
			work.Post(func() { t.probe.Tmux = tmux })
		})
	}
}

// WithDisplay adds to a size how pictures are drawn.
func (t *Terminal) WithDisplay(size render.Size) render.Size {
	size.Display, _ = t.probe.Choose(t.preference)
	return size
}

// Paint returns a frame.
func (t *Terminal) Paint(lines []render.Line, pictures []canvas.Placement) tea.View {
	styles := cmp.Or(t.chosen, t.theme).For(t.colours)
	var frame strings.Builder
	for i, line := range t.Canvas.Compose(lines, pictures) {
		if i > 0 {
			frame.WriteByte('\n')
		}
		frame.WriteString(styles.Paint(line.Slice(0, t.Size.Width)))
	}
	view := tea.NewView(frame.String())
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}
