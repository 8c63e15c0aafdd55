package pageview

import (
	"fmt"
	"slices"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/ui/dialog"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

const summarySlot task.Slot = "summary"

var readingWholeTable = pane.Hold{Slot: "whole table", Stopped: "Stopped. The table is as it was.", StopsOnEsc: true}

type tableAction func(*Pane, *table.Table)

func hasTable(p *Pane) bool { return p.hasFocus() && p.Pager().Table() != nil }

func onTable(name, defaults, help, hint string, run tableAction) spec {
	return spec{Name: name, Keys: defaults, Help: help, Hint: says(hint), When: hasTable, Run: func(p *Pane) {
		p.Pager().EnterTable()
		run(p, p.Pager().Table())
	}}
}

func toEnd(direction int) tableAction {
	return func(p *Pane, _ *table.Table) { p.Pager().MoveColumn(direction << 30) }
}

var tableKeys = keys.NewTable(keys.Tables, []spec{
	onTable("sort", "s", "Sort by the column: up, down, or as sent", "sort", onAllRows(sortByColumn)),
	onTable("find", "/", "In a table: filter the rows", "filter", onAllRows(askForFilter)),
	onTable("summary", "S", "Summarise the column", "", onAllRows(summarise)),
	onTable("hide-column", "-", "Hide the column", "", hideColumn),
	onTable("all-columns", "=", "Show all columns", "", func(_ *Pane, t *table.Table) { t.ShowAll() }),
	onTable("widen", "_", "Widen the column, or narrow it again", "", func(_ *Pane, t *table.Table) { t.ToggleWide() }),
	onTable("first-column", "0, ^", "First column", "", toEnd(-1)),
	onTable("last-column", "$", "Last column", "", toEnd(1)),
})

func sortByColumn(p *Pane, target *table.Table) { p.Pager().Arrange(target, target.NextSort()) }

func hideColumn(p *Pane, target *table.Table) {
	wasHidden := target.Hide()
	if !wasHidden {
		p.host.Say(render.Warning, "It is the last column. "+p.host.Keys.Key("all-columns")+" shows them all.")
	}
}

func filterTable(p *Pane, target *table.Table, filter string) {
	query := target.Query()
	query.Filter = filter
	p.Pager().Arrange(target, query)
}

func askForFilter(p *Pane, target *table.Table) {
	p.host.Dialogs.Push(&dialog.Prompt{
		Label:     "Filter, such as oslo or price>5:",
		Input:     widget.NewInput(target.Query().Filter),
		Changed:   func(text string) { filterTable(p, target, text) },
		Done:      func(string) {},
		Cancelled: func() { filterTable(p, target, "") },
	})
}

func summarise(p *Pane, target *table.Table) {
	shown := p.Pager()
	p.host.Tasks.Go(summarySlot, func(t *task.Task) {
		title, lines := target.Summary()
		for i := range lines {
			lines[i] = append(render.Line{render.Space(2)}, lines[i]...)
		}
		t.Post(func() {
			if p.successor().shown == shown {
				p.host.Dialogs.Queue(&dialog.Reader{Title: render.Excerpt(title), Lines: lines})
			}
		})
	})
}

// onAllRows returns an action that gets a table with all its rows. For a large file, it reads the rest first.
func onAllRows(use tableAction) tableAction {
	return func(p *Pane, target *table.Table) {
		if !target.IsPart() {
			use(p, target)
			return
		}
		shown := p.Pager()
		p.host.Report(readingProgress(0))
		p.host.Hold(readingWholeTable, func(t *task.Task) {
			whole, err := target.Whole(t, func(share float64) {
				t.Post(func() { p.host.Report(readingProgress(share)) })
			})
			t.Post(func() {
				p.host.Report(nil)
				if err != nil {
					p.host.Say(render.Error, "That needs all the rows, but "+err.Error()+".")
					return
				}
				shown.SwapTable(target, whole)
				if p.successor().shown == shown {
					use(p.successor(), whole)
				}
			})
		})
	}
}

func readingProgress(share float64) render.Line {
	return slices.Concat(
		render.Say(render.Plain, "Reading the whole file "),
		widget.Bar(share, 20),
		render.Say(render.Muted, fmt.Sprintf(" %.0f%%  esc stops", 100*share)),
	)
}
