package ui

import tea "charm.land/bubbletea/v2"

const wheelStep = 3

func (m *model) click(mouse tea.Mouse) {
	if mouse.Button != tea.MouseLeft || m.dialog != nil || m.client == nil || m.isAsked() {
		return
	}
	m.noteUse()
	switch areas := m.areas(); {
	case m.isPresenting():
		m.turnSlide(1)
	case mouse.Y == tabsRow && m.hasHeader():
		m.clickTab(mouse.X)
	case m.inGrid() && m.gallery.hasRun:
		g := m.gallery.grid
		if position, found := g.At(mouse.X-areas.detail.x-1, mouse.Y-areas.detail.y-1); found && position == g.Cursor() {
			m.openItem()
		} else if found {
			g.MoveTo(position)
		}
	case areas.list.contains(mouse.X, mouse.Y):
		window := m.sidebar.window()
		row := window.Top + mouse.Y - areas.list.y - 1
		wasSelected := row == window.Cursor && !m.inDetail
		if m.inDetail = false; wasSelected {
			m.open()
		} else if row >= window.Top && row < window.Bottom() {
			window.Cursor = row
		}
	case areas.detail.contains(mouse.X, mouse.Y):
		m.inDetail = true
		p := m.pager()
		row := p.Top + mouse.Y - areas.detail.y - 1
		if !m.inPage() || row < p.Top || row >= p.Bottom() {
			return
		}
		wasSelected := row == p.Cursor
		p.Cursor, p.Follow = row, false
		switch { // with the mouse captured, many terminals leave their own links to us
		case p.IsOnFileLink():
			m.openFile()
		case wasSelected && m.logEntry() != nil:
			m.openLogEntry()
		case wasSelected || p.Part().IsLink():
			m.enterLine()
		}
	}
}

func (m *model) clickTab(x int) {
	for s := range sectionCount {
		if x -= m.tab(s).Width(); x < 0 {
			m.showSection(s)
			return
		}
	}
}

func (m *model) wheel(mouse tea.Mouse) {
	by := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[mouse.Button]
	if by == 0 || m.dialog != nil || m.client == nil {
		return
	}
	m.noteUse()
	switch areas := m.areas(); {
	case m.inGrid() && m.gallery.hasRun:
		m.stepItem(by * m.gallery.grid.Columns())
	case m.isAsked(), m.isPresenting():
		m.pager().Scroll(by * wheelStep)
	case areas.list.contains(mouse.X, mouse.Y):
		if !m.inForm() {
			m.sidebar.window().Move(by)
		}
	case m.detail.form != nil:
		m.detail.form.MoveLine(by)
	default:
		m.scrollPage(by * wheelStep)
	}
}
