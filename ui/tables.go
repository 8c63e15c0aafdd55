package ui

import (
	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

func (m *model) hasTable() bool { return m.inPage() && m.pager().Table() != nil }

func (m *model) moveRight() {
	p := m.pager()
	switch tree, line := p.Tree(); {
	case !m.inDetail:
		m.inDetail = true
	case m.hasTable():
		if p.EnterTable() {
			p.MoveColumn(1)
		}
	case tree != nil && tree.CanFold(line) && !tree.IsOpen(line):
		p.Fold()
	}
}

func (m *model) moveLeft() {
	p := m.pager()
	switch tree, line := p.Tree(); {
	case !m.inDetail || p.MoveColumn(-1):
	case tree != nil && tree.IsOpen(line):
		p.Fold()
	case tree != nil && tree.Parent(line) >= 0:
		p.Move(tree.Parent(line) - line)
	case p.IsOnRow(): // holding h stops at the first column, and keeps the filter
	default:
		m.back()
	}
}

func (m *model) filterTable(target *table.Table, filter string) {
	query := target.Query()
	query.Filter = filter
	m.pager().Arrange(target, query)
}

func (m *model) askFilter(target *table.Table) {
	m.dialog = &dialog.Prompt{
		Label: "Filter, such as oslo or price>5:", Input: widget.NewInput(target.Query().Filter),
		Changed: func(text string) { m.filterTable(target, text) }, Done: func(string) {},
		Cancelled: func() { m.filterTable(target, "") },
	}
}

func (m *model) summarise(target *table.Table) {
	shown := m.pager()
	m.tasks.Go("summary", func(t *task.Task) {
		title, lines := target.Summary()
		for i := range lines {
			lines[i] = append(render.Line{render.Space(2)}, lines[i]...)
		}
		t.Post(func() {
			if m.dialog == nil && m.pager() == shown {
				m.dialog = &dialog.Reader{Title: excerpt(title), Lines: lines}
			}
		})
	})
}

func tableActions() []*action {
	onTable := func(name, help, hint string, run func(*model, *table.Table), defaults ...string) *action {
		return &action{name: name, keys: defaults, help: help, hint: says(hint), when: (*model).hasTable, run: func(m *model) {
			m.pager().EnterTable()
			run(m, m.pager().Table())
		}}
	}
	onAllRows := func(run func(*model, *table.Table)) func(*model, *table.Table) {
		return func(m *model, t *table.Table) { m.withWholeTable(t, func(whole *table.Table) { run(m, whole) }) }
	}
	sort := func(m *model, t *table.Table) { m.pager().Arrange(t, t.NextSort()) }
	toEnd := func(by int) func(*model, *table.Table) {
		return func(m *model, _ *table.Table) { m.pager().MoveColumn(by << 30) }
	}
	return []*action{
		onTable("sort", "Sort by the column: up, down, or as sent", "sort", onAllRows(sort), "s"),
		onTable("find", "In a table: filter the rows", "filter", onAllRows((*model).askFilter), "/"),
		onTable("summary", "Summarise the column", "", onAllRows((*model).summarise), "S"),
		onTable("hide-column", "Hide the column", "", func(m *model, t *table.Table) {
			if !t.Hide() {
				m.say(render.Warning, "It is the last column. "+m.Keymap.key("all-columns")+" shows them all.")
			}
		}, "-"),
		onTable("all-columns", "Show all columns", "", func(_ *model, t *table.Table) { t.ShowAll() }, "="),
		onTable("widen", "Widen the column, or narrow it again", "", func(_ *model, t *table.Table) { t.ToggleWide() }, "_"),
		onTable("first-column", "First column", "", toEnd(-1), "0", "^"),
		onTable("last-column", "Last column", "", toEnd(1), "$"),
	}
}
