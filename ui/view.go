package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/ui/widget"
)

const (
	tabsRow = 1
	// minSplitWidth is the narrowest window that has room for both panes.
	minSplitWidth = 64
	// minHeadedHeight is the lowest window that has room for the header and the tabs.
	minHeadedHeight = 9
)

// An area is a pane's place on the screen, border included. A hidden pane has no width.
type area struct {
	x, y int
	render.Size
}

func (a area) inside() render.Size {
	return render.Size{Width: max(a.Width-2, 0), Height: max(a.Height-2, 0)}
}

func (a area) contains(x, y int) bool {
	return x >= a.x && x < a.x+a.Width && y >= a.y && y < a.y+a.Height
}

type areas struct{ list, detail area }

func (m *model) areas() areas {
	top := 0
	if m.hasHeader() {
		top = tabsRow + 1
	}
	if m.isPresenting() { // below the title, and without a frame to draw
		const title = 3
		height := m.size.Height - title
		if m.isAsked() { // which has a frame, and must end above the footer
			height--
		}
		return areas{detail: area{0, title, render.Size{Width: m.size.Width, Height: max(height, 2)}}}
	}
	if m.hasBanner() {
		top++
	}
	listWidth := max(26, min(m.size.Width*3/10, 44))
	switch alone := m.zoomed || m.size.Width < minSplitWidth; {
	case m.sidebar.isHidden(), alone && (m.inDetail || m.isAsked()):
		listWidth = 0
	case alone:
		listWidth = m.size.Width
	}
	height := max(m.size.Height-top-1, 2)
	return areas{
		list:   area{0, top, render.Size{Width: listWidth, Height: height}},
		detail: area{listWidth, top, render.Size{Width: m.size.Width - listWidth, Height: height}},
	}
}

func (m *model) View() tea.View {
	var frame strings.Builder
	for i, line := range m.canvas.Compose(m.draw(), m.pictures()) {
		if i > 0 {
			frame.WriteByte('\n')
		}
		frame.WriteString(cmp.Or(m.Theme, m.theme).For(m.colours).Paint(line.Slice(0, m.size.Width)))
	}
	view := tea.NewView(frame.String())
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

func (m *model) draw() []render.Line {
	if m.size.Width == 0 || m.size.Height == 0 {
		return nil
	}
	lines := append([]render.Line{render.Say(render.Heading, " mcploupe")}, make([]render.Line, max(m.size.Height-2, 0))...)
	if m.isPresenting() {
		lines = m.drawShow()
	} else if m.client != nil {
		lines = m.drawVisit()
	}
	lines = append(lines, m.footer())
	if prompt, ok := m.dialog.(*dialog.Prompt); ok {
		foot := prompt.Draw(m.size)
		widget.Overlay(lines, foot, 0, len(lines)-len(foot))
	} else if m.dialog != nil {
		box := m.dialog.Draw(m.size)
		widget.Overlay(lines, box, (m.size.Width-box[0].Width())/2, max((m.size.Height-len(box))/3, 0))
	}
	return lines[:min(len(lines), m.size.Height)]
}

func (m *model) drawVisit() []render.Line {
	var lines []render.Line
	if m.hasHeader() {
		lines = append(lines, m.header(), m.tabs())
	}
	if m.hasBanner() {
		lines = append(lines, m.banner())
	}
	areas := m.areas()
	panes := make([]render.Line, areas.list.Height)
	if areas.list.Width > 0 {
		panes = m.drawSidebar(areas.list)
	}
	if areas.detail.Width > 0 {
		for i, line := range m.drawDetail(areas.detail) {
			panes[i] = slices.Concat(panes[i], line)
		}
	}
	return append(lines, panes...)
}

func (m *model) hasHeader() bool { return m.size.Height >= minHeadedHeight }

// hasBanner reports whether a lost connection needs a line of its own, since no pane explains it.
func (m *model) hasBanner() bool { return m.server.failure != nil && m.server.info.Protocol != "" }

func (m *model) banner() render.Line {
	hints := [][2]string{m.hint("reconnect", "reconnect"), m.hint("server", "details ")}
	if m.inForm() {
		hints = [][2]string{m.hint("run", "reconnect ")}
	}
	return render.Spread(render.Say(render.Error, " ✕ "+excerpt(m.server.failure.Cause)), widget.Hints(m.size.Width/2, hints...), m.size.Width)
}

func (m *model) header() render.Line {
	name := strings.TrimSpace(excerpt(m.serverName()) + " " + excerpt(m.server.info.Version))
	left := render.Line{
		render.Text(render.Heading, " mcploupe  "), render.Text(render.Strong, name),
		render.Text(render.Muted, " · "+render.Facts(cmp.Or(m.server.info.Transport, m.client.Target().Way()), m.server.info.Protocol)),
	}
	status := render.Say(render.Good, "● connected ")
	switch {
	case m.server.isConnecting():
		status = render.Say(render.Warning, spinner()+" connecting ")
	case m.server.session == nil:
		status = render.Say(render.Error, "○ not connected ")
	case m.isReplay():
		status = append(render.Say(render.Inverse, " REPLAY "), render.Text(render.Warning, " of a recording, with no server "))
	}
	if m.client.RecordingErr() != nil {
		status = append(render.Say(render.Error, "✕ recording incomplete  "), status...)
	} else if m.client.IsRecording() {
		count := m.client.MaskedInRecording()
		label := render.Facts("◉ recording", render.OnlyIf(count > 0, render.Count(count, "secret")+" masked"))
		status = append(render.Say(render.Error, label+"  "), status...)
	}
	return render.Spread(left, status, m.size.Width)
}

// tab returns a section's tab. Resources count their templates apart, as in 14+2.
func (m *model) tab(s section) render.Line {
	var count string
	switch {
	case s == historySection && len(m.runs.history) > 0:
		count = " " + render.Comma(len(m.runs.history))
	case s < historySection && m.server.info.Protocol != "":
		count = " " + render.Comma(len(m.server.lists[sections[s].kinds[0]].Entries))
		if templates := len(m.server.lists[app.Template].Entries); s == resourcesSection && templates > 0 {
			count += "+" + render.Comma(templates)
		}
	}
	line := render.Line{render.Text(render.Muted, fmt.Sprintf(" %d ", s+1)), render.Text(render.Plain, sections[s].name), render.Text(render.Muted, count+" ")}
	if s == m.sidebar.section {
		line = line.As(render.Inverse)
	}
	return append(line, render.Space(1))
}

func (m *model) tabs() render.Line {
	var line render.Line
	for s := range sectionCount {
		line = append(line, m.tab(s)...)
	}
	if line.Width() > m.size.Width+2 {
		return m.tab(m.sidebar.section)
	}
	label := "server "
	if len(m.client.Findings()) > 0 {
		label = "▲ finding "
	} else if len(m.server.info.Notes) > 0 || m.Config.DataDir == "" {
		label = "▲ note "
	} else if m.server.info.Instructions != "" {
		label = "instructions "
	}
	return render.Spread(line, widget.Hints(m.size.Width-line.Width()-1, m.hint("server", label), m.hint("servers", "servers ")), max(m.size.Width, line.Width()))
}

func (m *model) footer() render.Line {
	margin, width := render.Line{render.Space(1)}, m.size.Width-2
	switch {
	case m.client == nil && m.dialog == nil, m.isAsked() && !m.questions.shown.isArmed:
		return nil
	case m.client == nil:
		return append(margin, widget.Hints(width, append(slices.DeleteFunc(m.dialog.Hints(), func(hint [2]string) bool { return hint[0] == "esc" }), [2]string{"ctrl+c", "quit"})...)...)
	case m.dialog != nil:
		return append(margin, widget.Hints(width, m.dialog.Hints()...)...)
	case m.toast != nil:
		return append(margin, m.toast.Clip(width)...)
	case m.chord != "":
		return append(margin, widget.Hints(width, m.chordHints()...)...)
	}
	always := widget.Hints(width, m.hint("help", "help"), m.hint("quit", "quit"))
	if m.inForm() {
		always = widget.Hints(width, m.hint("help", "help"))
	} else if m.isPresenting() {
		always = nil
	}
	return append(margin, render.Spread(widget.Hints(width-always.Width()-2, m.hints()...), always, width)...)
}
