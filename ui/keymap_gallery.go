package ui

import (
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/ui/dialog"
	"mcploupe/ui/grid"
	"mcploupe/ui/widget"
)

func galleryActions() []*action {
	hasItems := func(m *model) bool { return m.itemInGrid() != nil }
	canJudge := func(m *model) bool {
		return m.inGallery() && len(m.detail.sheets) <= 2 && m.gallery.current() != nil && m.gallery.current().SHA256 != ""
	}
	isSweeping := func(m *model) bool { return m.tasks.Busy(sweepSlot) }
	move := func(name, help string, by func(*grid.Grid) int, defaults ...string) *action {
		return &action{name: name, keys: defaults, help: help, isMotion: true, when: hasItems, run: func(m *model) { m.stepItem(by(m.gallery.grid)) }}
	}
	step := func(name, help string, by int, defaults ...string) *action {
		return &action{name: name, keys: defaults, help: help, when: func(m *model) bool { return m.inGallery() && m.gallery.current() != nil }, run: func(m *model) { m.stepItem(by) }}
	}
	return []*action{
		{name: "open", keys: keys("enter"), help: "Open the item", when: hasItems, run: (*model).openItem, hint: says("open")},
		{name: "check", keys: keys("enter", "r"), help: "Read and check the resources", when: func(m *model) bool { return m.inGrid() && m.server.failure == nil },
			run: func(m *model) { m.startSweep(m.gallery.pattern) }, hint: func(m *model) string { return render.OnlyIf(!m.gallery.hasRun, "check") }},
		{name: "cancel", keys: keys("ctrl+c"), help: "Stop checking", when: isSweeping, run: func(m *model) { m.tasks.Stop(sweepSlot) }, hint: says("stop checking")},
		{name: "good", keys: keys("a"), help: "Mark it good, and go on", when: canJudge, hint: says("good"), run: func(m *model) {
			m.judge(m.gallery.current().SHA256, result.Good, "")
			m.stepItem(1)
		}},
		{name: "good-with-note", keys: keys("A"), help: "Mark it good, with a note", when: canJudge, run: func(m *model) { m.askForNote(result.Good) }},
		{name: "bad", keys: keys("x"), help: "Mark it bad, with a note", when: canJudge, run: func(m *model) { m.askForNote(result.Bad) }, hint: says("bad")},
		{name: "no-verdict", keys: keys("u"), help: "Take the verdict back", when: canJudge, run: func(m *model) { m.judge(m.gallery.current().SHA256, "", "") }},
		{name: "review", keys: keys("f"), help: "Show what is to review, everything, or only the problems", when: func(m *model) bool { return m.inGrid() && m.gallery.hasRun },
			hint: func(m *model) string { return filterNames[m.gallery.nextFilter()] }, run: func(m *model) {
				m.gallery.filter = m.gallery.nextFilter()
				m.gallery.refilter()
			}},
		{name: "find", keys: keys("/"), help: "Check only the URIs that match a pattern", when: (*model).inGrid, hint: func(m *model) string { return render.OnlyIf(!m.gallery.hasRun, "pattern") }, run: func(m *model) {
			m.dialog = &dialog.Prompt{Label: "Check the URIs that match, as in *.png:", Input: widget.NewInput(m.gallery.pattern), Done: m.startSweep}
		}},
		{name: "export", keys: keys("ctrl+s"), help: "Write the report", when: func(m *model) bool { return m.inGrid() && m.gallery.hasRun }, hint: says("report"), run: func(m *model) {
			m.askToExport(m.exportReport(m.gallery.outcome.Report(), nil))
		}},
		step("next-item", "Next item, also when one is open", 1, "space"), step("previous-item", "Previous item", -1, "backspace"),
		move("right", "Right", func(*grid.Grid) int { return 1 }, "l", "right"), move("left", "Left", func(*grid.Grid) int { return -1 }, "h", "left"),
		move("down", "Down", (*grid.Grid).Columns, "j", "down"), move("up", "Up", func(g *grid.Grid) int { return -g.Columns() }, "k", "up"),
		move("page-down", "A page down", (*grid.Grid).PerPage, "pgdown", "ctrl+d"), move("page-up", "A page up", func(g *grid.Grid) int { return -g.PerPage() }, "pgup", "ctrl+u"),
		move("top", "First", func(g *grid.Grid) int { return -g.Cursor() }, "g", "home"), move("bottom", "Last", (*grid.Grid).Count, "G", "end"),
	}
}
