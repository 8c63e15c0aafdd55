package ui

import (
	"fmt"
	"path"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/ui/widget"
)

type section int

const (
	resourcesSection section = iota
	toolsSection
	promptsSection
	historySection
	logSection
	gallerySection
	sectionCount
)

var sections = [sectionCount]struct {
	name  string
	kinds []app.Kind
}{
	resourcesSection: {"Resources", []app.Kind{app.Resource, app.Template}},
	toolsSection:     {"Tools", []app.Kind{app.Tool}},
	promptsSection:   {"Prompts", []app.Kind{app.Prompt}},
	historySection:   {name: "History"},
	logSection:       {name: "Log"},
	gallerySection:   {name: "Gallery"},
}

func sectionOf(kind app.Kind) section {
	return [...]section{app.Resource: resourcesSection, app.Template: resourcesSection, app.Tool: toolsSection, app.Prompt: promptsSection}[kind]
}

// sidebar is the left pane: which section it shows, and a cursor for each.
type sidebar struct {
	section section
	windows [sectionCount]widget.Window
	// used is set once the user has done anything. Until then the sidebar goes where the entries are.
	used bool
	// isHeld is set for a section whose entries the user has acted on. Its cursor then follows its entry as more arrive.
	isHeld [sectionCount]bool
}

func (m *model) noteUse() {
	s := &m.sidebar
	s.used, s.isHeld[s.section] = true, s.isHeld[s.section] || m.rowCount(s.section) > 0
}

// isHidden reports whether the section has no list, and so takes the whole width.
func (s *sidebar) isHidden() bool { return s.section >= logSection }

func (s *sidebar) window() *widget.Window { return &s.windows[s.section] }

func (m *model) rowCount(s section) int {
	if s == historySection {
		return len(m.runs.history)
	}
	count := 0
	for _, kind := range sections[s].kinds {
		count += len(m.server.lists[kind].Entries)
	}
	return count
}

// entryAt returns the entry in a row of a section, or nil.
func (m *model) entryAt(s section, row int) *app.Entry {
	for _, kind := range sections[s].kinds {
		entries := m.server.lists[kind].Entries
		if row < len(entries) {
			return entries[row]
		}
		row -= len(entries)
	}
	return nil
}

// selected returns what the cursor is on: an entry, a run of the history and its entry, or nothing.
func (m *model) selected() (*app.Entry, *run) {
	row := m.sidebar.window().Cursor
	if m.sidebar.section == historySection && row < len(m.runs.history) {
		r := m.runs.newest(row)
		return r.Entry, r
	}
	if entry := m.entryAt(m.sidebar.section, row); entry != nil {
		return entry, m.runs.latest[entry.Key]
	}
	return nil, nil
}

// moveCursorTo puts the cursor of an entry's section on it, if it is listed.
func (m *model) moveCursorTo(key app.Key) {
	home := sectionOf(key.Kind)
	window := &m.sidebar.windows[home]
	if entry := m.entryAt(home, window.Cursor); entry != nil && entry.Key == key {
		return
	}
	row := slices.IndexFunc(m.server.lists[key.Kind].Entries, func(e *app.Entry) bool { return e.Key == key })
	if row < 0 {
		return
	}
	if key.Kind == app.Template {
		row += len(m.server.lists[app.Resource].Entries)
	}
	window.Resize(m.rowCount(home), window.Height())
	window.MoveTo(row)
}

func (m *model) showSection(s section) {
	m.sidebar.section, m.inDetail, m.zoomed = s, s >= logSection, false
}

func (m *model) settleSidebar(area area) {
	if !m.sidebar.used {
		m.sidebar.section = m.firstSectionWithEntries()
	}
	for s := range sectionCount {
		m.sidebar.windows[s].Resize(m.rowCount(s), area.inside().Height-len(m.listNotices(s, area.inside())))
	}
}

func (m *model) firstSectionWithEntries() section {
	for s := range historySection {
		if m.rowCount(s) > 0 || m.isLoading(s) {
			return s
		}
	}
	return resourcesSection
}

func (m *model) isLoading(s section) bool {
	return slices.ContainsFunc(sections[s].kinds, func(kind app.Kind) bool { return m.server.lists[kind].loading })
}

// listNotices returns what went wrong with a section's lists, for the foot of the pane.
func (m *model) listNotices(s section, size render.Size) []render.Line {
	var lines []render.Line
	add := func(role render.Role, text string) {
		for _, line := range render.Wrap(text[:min(len(text), size.Width*size.Height)], max(size.Width-2, 1)) {
			lines = append(lines, render.Say(role, " "+line))
		}
	}
	for _, kind := range sections[s].kinds {
		l := m.server.lists[kind]
		if l.failure != nil && m.server.session != nil {
			add(render.Error, fmt.Sprintf("✕ The %ss are incomplete. %s", kind, l.failure.Cause))
		}
		if len(l.Findings) > 0 {
			add(page.RoleOf(l.Findings[0]), "▲ "+l.Findings[0].Message)
		}
	}
	return lines[:min(len(lines), size.Height/3)]
}

func (m *model) drawSidebar(area area) []render.Line {
	s, window, size := m.sidebar.section, m.sidebar.window(), area.inside()
	hasFocus := !m.inDetail && !m.isAsked()
	var body []render.Line
	for row := window.Top; row < window.Bottom(); row++ {
		var content render.Line
		if s == historySection {
			content = m.historyRow(m.runs.newest(row), size.Width-3)
		} else {
			content = m.entryRow(m.entryAt(s, row), size.Width-3)
		}
		body = append(body, widget.Row(content, size.Width, row == window.Cursor, hasFocus))
	}
	frame := widget.Frame{Focused: hasFocus, Scroll: window}
	switch {
	case m.isLoading(s):
		frame.BottomLeft = render.Say(render.Muted, spinner()+" loading")
	case len(body) == 0 && (m.server.session != nil || s == historySection):
		body = append(body, render.Say(render.Muted, "  Nothing here."))
	}
	if window.Rows() > 0 {
		frame.BottomRight = render.Say(render.Muted, render.Comma(window.Cursor+1)+" of "+render.Comma(window.Rows()))
	}
	body = append(body, make([]render.Line, max(0, window.Height()-len(body)))...)
	return frame.Draw(append(body, m.listNotices(s, size)...), area.Size)
}

func (m *model) entryRow(entry *app.Entry, width int) render.Line {
	var note render.Line
	switch r := m.runs.latest[entry.Key]; {
	case m.isWatched(entry.ID):
		note = render.Say(render.Good, "◉")
	case r != nil && (!r.isPreview || r.status == app.StatusFailed || r.worst() != ""):
		note = r.mark()
	case entry.Kind == app.Template:
		note = render.Say(render.Literal, "{…}")
	case entry.Kind == app.Resource && path.Ext(entry.Name) == "" && len(path.Base(entry.MIME)) <= 8 && entry.MIME != "":
		note = render.Say(render.Muted, path.Base(entry.MIME))
	}
	if entry.IsDestructive {
		note = append(render.Line{render.Text(render.Warning, "!"), render.Space(note.Width())}, note...)
	}
	return render.Spread(render.Say(render.Plain, excerpt(entry.Name)).ClipMiddle(width-note.Width()-min(note.Width(), 1)), note, width)
}

func (m *model) historyRow(r *run, width int) render.Line {
	when, note := r.Started.Format("15:04 "), r.mark()
	if r.Started.Format(time.DateOnly) != time.Now().Format(time.DateOnly) {
		when = r.Started.Format("2 Jan ")
	}
	if r == m.runs.marked {
		note = append(render.Say(render.Warning, "◆ "), note...)
	}
	line := render.Line{render.Text(render.Muted, when), render.Text(render.Plain, excerpt(r.Entry.Name))}
	if r.isChosen {
		line = append(render.Say(render.Accent, "■ "), line...)
	}
	if r.record != nil && len(r.record.Arguments.Raw()) < 1024 { // these have no secrets
		for _, value := range r.record.Arguments.Members() {
			line = append(line, render.Text(render.Muted, " "+value.Text()))
		}
	}
	return render.Spread(line, note, width)
}

// excerpt keeps the cost of drawing a name from growing with its length.
func excerpt(text string) string { return text[:min(len(text), 1024)] }
