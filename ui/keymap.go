package ui

import (
	"math"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app"
	"mcploupe/render"
	"mcploupe/ui/widget"
)

// Where two actions share a key, the first that applies wins.
func defaultKeymap() Keymap {
	return Keymap{
		{"Questions", formMode, questionActions()},
		{"Presenting", showMode, showActions()},
		{"Gallery", browseMode, galleryActions()},
		{"Log", browseMode, logActions()},
		{"Previews", browseMode, previewActions()},
		{"Tables", browseMode, tableActions()},
		{"History", browseMode, historyActions()},
		{"Move", browseMode, moveActions()},
		{"Go", browseMode, goActions()},
		{"Find", browseMode, findActions()},
		{"Requests", browseMode, requestActions()},
		{"Files and clipboard", browseMode, shareActions()},
		{"Form", formMode, formActions()},
		{"Always", anyMode, alwaysActions()},
	}
}

func keys(names ...string) []string { return names }

func says(hint string) func(*model) string { return func(*model) string { return hint } }

func always(*model) bool { return true }

func browsing(m *model) bool { return !m.inForm() && !m.isAsked() && !m.isPresenting() }

func (m *model) inList() bool { return !m.inDetail }

// inPage reports whether the focus is on a page, as against the list, a form or a progress bar.
func (m *model) inPage() bool { return m.inDetail && m.showsPage() }

func (m *model) showsPage() bool {
	return m.detail.form == nil && !m.detail.top().showsProgress() && !m.detail.top().isGallery
}

// moving returns an action that moves in whichever pane has the focus.
func moving(name, help string, move func(*widget.Window), defaults ...string) *action {
	return &action{name: name, keys: defaults, help: help, isMotion: true, when: browsing, run: func(m *model) {
		if m.inDetail {
			m.movePage(move)
		} else {
			move(m.sidebar.window())
		}
	}}
}

func (m *model) movePage(move func(*widget.Window)) {
	p := m.pager()
	move(&p.Window)
	p.Follow = m.detail.top().isLog && p.Cursor == p.Rows()-1
}

func (m *model) scrollPage(by int) { m.movePage(func(w *widget.Window) { w.Scroll(by) }) }

func moveActions() []*action {
	return []*action{
		moving("down", "Down", func(w *widget.Window) { w.Move(1) }, "j", "down"),
		moving("up", "Up", func(w *widget.Window) { w.Move(-1) }, "k", "up"),
		moving("top", "Top", func(w *widget.Window) { w.MoveTo(0) }, "g", "home"),
		moving("bottom", "Bottom", func(w *widget.Window) { w.MoveTo(math.MaxInt) }, "G", "end"),
		moving("half-page-down", "Half a page down", func(w *widget.Window) { w.Scroll(max(w.Height()/2, 1)) }, "ctrl+d"),
		moving("half-page-up", "Half a page up", func(w *widget.Window) { w.Scroll(-max(w.Height()/2, 1)) }, "ctrl+u"),
		moving("page-down", "A page down", func(w *widget.Window) { w.Scroll(w.Height()) }, "pgdown"),
		moving("page-up", "A page up", func(w *widget.Window) { w.Scroll(-w.Height()) }, "pgup"),
		{name: "right", keys: keys("l", "right"), help: "Right: to the result, along a table, or unfold", isMotion: true, when: browsing, run: (*model).moveRight},
		{name: "left", keys: keys("h", "left"), help: "Left: along a table, or fold, or else back", isMotion: true, when: browsing, run: (*model).moveLeft},
		{name: "scroll-down", keys: keys("J"), help: "Scroll the result down, from either pane", isMotion: true, when: browsing, run: func(m *model) { m.scrollPage(wheelStep) }},
		{name: "scroll-up", keys: keys("K"), help: "Scroll the result up, from either pane", isMotion: true, when: browsing, run: func(m *model) { m.scrollPage(-wheelStep) }},
	}
}

func goActions() []*action {
	hasViews := func(m *model) bool { return m.showsPage() && len(m.detail.top().views) > 1 }
	actions := []*action{
		{name: "next-view", keys: keys("]"), help: "Next view, such as the raw JSON", when: hasViews, run: func(m *model) { m.switchView(1) }, hint: func(m *model) string {
			s := m.detail.top()
			return s.views[(s.current+1)%len(s.views)].name
		}},
		{name: "previous-view", keys: keys("["), help: "Previous view", when: hasViews, run: func(m *model) { m.switchView(-1) }},
		{name: "back", keys: keys("esc"), help: "Back; a form keeps its draft", when: always, run: (*model).back, hint: func(m *model) string {
			return render.OnlyIf(m.inDetail && (!m.sidebar.isHidden() || len(m.detail.sheets) > 1), "back")
		}},
		{name: "pane", keys: keys("tab", "shift+tab"), help: "Change pane", when: func(m *model) bool { return browsing(m) && !m.sidebar.isHidden() }, run: func(m *model) { m.inDetail = !m.inDetail }},
		{name: "zoom", keys: keys("+"), help: "Zoom the result to the whole window", when: browsing, run: func(m *model) { m.zoomed, m.inDetail = !m.zoomed, true }},
		{name: "present", keys: keys("P"), help: "Present the saved calls, or those of a recording", when: browsing, run: (*model).present},
		{name: "servers", keys: keys("@"), help: "Switch to another server", when: browsing, run: (*model).pickServer},
		{name: "server", keys: keys("i"), help: "Show the server's instructions and details", when: browsing, run: (*model).showServer},
	}
	for s := range sectionCount {
		actions = append(actions, &action{name: strings.ToLower(sections[s].name), keys: keys(strconv.Itoa(int(s) + 1)), help: "Go to " + sections[s].name, when: browsing, run: func(m *model) { m.showSection(s) }})
	}
	return actions
}

func findActions() []*action {
	hasNeedle := func(m *model) bool { return m.showsPage() && m.pager().Needle() != "" }
	return []*action{
		{name: "find", keys: keys("/"), help: "In the list: find any resource, tool or prompt", when: (*model).inList, run: (*model).findEntry, hint: says("find")},
		{name: "search", keys: keys("/", "ctrl+f"), help: "In a result: search it", when: (*model).inPage, run: (*model).searchPage, hint: func(m *model) string {
			if m.hasTable() || m.inLog() {
				return ""
			}
			return "search"
		}},
		{name: "next-match", keys: keys("n"), help: "Next match", when: hasNeedle, run: func(m *model) { m.seek(m.pager().Cursor+1, 1) }, hint: says("next")},
		{name: "previous-match", keys: keys("N"), help: "Previous match", when: hasNeedle, run: func(m *model) { m.seek(m.pager().Cursor-1, -1) }},
	}
}

func requestActions() []*action {
	isLost := func(m *model) bool { return browsing(m) && m.server.failure != nil }
	return []*action{
		{name: "cancel", keys: keys("ctrl+c"), help: "Cancel the running request", when: func(m *model) bool { return m.cancellable() != nil }, run: func(m *model) {
			r := m.cancellable()
			r.cancel()
			if r != m.detail.top().run {
				m.say(render.Warning, "Cancelled "+excerpt(r.Entry.Name)+".")
			}
		}, hint: func(m *model) string {
			if m.cancellable().isPreview && !m.detail.top().showsProgress() {
				return ""
			}
			return "cancel"
		}},
		{name: "reconnect", keys: keys("r"), help: "Reconnect after a failure; sends nothing again", when: isLost, run: (*model).connect, hint: says("reconnect")},
		{name: "open", keys: keys("enter"), help: "In the list: read a resource, or open a form", when: func(m *model) bool { return m.inList() && m.detail.subject.entry != nil }, run: (*model).open, hint: says("open")},
		{name: "open", keys: keys("enter"), help: "In a result: read a link, drill in, or fold", when: (*model).inPage, run: (*model).enterLine, hint: (*model).enterHint},
		{name: "edit", keys: keys("e"), help: "Edit the arguments", when: func(m *model) bool {
			entry := m.detail.sheets[0].entry
			return browsing(m) && entry != nil && entry.Kind != app.Resource
		}, run: (*model).editArguments, hint: func(m *model) string { return ifFinished(m, "edit") }},
		{name: "again", keys: keys("r"), help: "Read or run again", when: func(m *model) bool {
			s := m.detail.request()
			return browsing(m) && s.entry != nil && (!s.run.isRunning() || s.run.isPreview)
		}, run: (*model).repeat, hint: func(m *model) string { return ifFinished(m, "again") }},
		{name: "watch", keys: keys("w"), help: "Watch the resource, or stop watching it", run: (*model).toggleWatch, when: func(m *model) bool {
			_, uri := m.watchable()
			return browsing(m) && uri != ""
		}},
		{name: "previews", keys: keys("p"), help: "Turn previews of resources on or off", when: browsing, run: func(m *model) {
			m.autoPreview = !m.autoPreview
			m.say(render.Good, map[bool]string{true: "Resting on a resource reads it.", false: "Resources are read only with enter."}[m.autoPreview])
		}},
		{name: "reload", keys: keys("ctrl+r"), help: "Reload the lists", when: func(m *model) bool { return browsing(m) && m.server.session != nil }, run: (*model).loadLists},
		{name: "restart", keys: keys("R"), help: "Connect again, restarting a local server", when: browsing, run: (*model).connect},
	}
}

func ifFinished(m *model, hint string) string {
	if r := m.detail.request().run; r == nil || r.isRunning() || m.server.session == nil {
		return ""
	}
	return hint
}

func shareActions() []*action {
	return []*action{
		{name: "open-file", keys: keys("o"), help: "Open the saved file", when: func(m *model) bool { return m.fileAtHand() != nil }, run: (*model).openFile, hint: says("open file")},
		{name: "copy", keys: keys("y y"), help: "Copy the value, or the whole result", when: browsing, run: (*model).copyValue, hint: says("copy")},
		{name: "copy-path", keys: keys("y p"), help: "Copy the path, or the URI", when: browsing, run: (*model).copyPath},
		{name: "copy-row", keys: keys("y r"), help: "Copy the row, as JSON", when: func(m *model) bool { return m.inPage() && m.pager().IsOnRow() }, run: func(m *model) {
			_, row := m.pager().Row()
			m.copyJSON("the row", row)
		}},
		{name: "copy-command", keys: keys("y c"), help: "Copy the command, to send the same request", when: (*model).hasRequest, run: (*model).copyCommand},
		{name: "export", keys: keys("ctrl+s"), help: "Export a table, or save a file or result as", when: func(m *model) bool { return m.exportAtHand() != nil }, run: (*model).export, hint: func(m *model) string { return render.OnlyIf(m.hasTable() || m.inLog(), "export") }},
	}
}

func alwaysActions() []*action {
	return []*action{
		{name: "help", keys: keys("?", "f1"), help: "Show the keys", when: always, run: (*model).showHelp},
		{name: "palette", keys: keys(":"), help: "Open the command palette", isMotion: true, when: always, run: (*model).openPalette},
		{name: "suspend", keys: keys("ctrl+z"), help: "Suspend", when: always, run: func(m *model) { m.do(tea.Suspend) }},
		{name: "quit", keys: keys("q", "ctrl+c"), help: "Quit", when: always, run: func(m *model) { m.do(tea.Quit) }},
	}
}
