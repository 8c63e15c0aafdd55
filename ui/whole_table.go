package ui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

const wholeTableSlot task.Slot = "whole table"

// withWholeTable calls use with a table that has all its rows. For a large file, it reads the rest first.
func (m *model) withWholeTable(target *table.Table, use func(*table.Table)) {
	if !target.IsPart() {
		use(target)
		return
	}
	shown := m.pager()
	m.showReading(0)
	m.tasks.Stop(toastSlot)
	m.tasks.Go(wholeTableSlot, func(t *task.Task) {
		whole, err := target.Whole(t, func(share float64) { t.Post(func() { m.showReading(share) }) })
		t.Post(func() {
			m.toast = nil
			if err != nil {
				m.say(render.Error, "That needs all the rows, but "+err.Error()+".")
				return
			}
			shown.SwapTable(target, whole)
			if m.pager() == shown {
				use(whole)
			}
		})
	})
}

func (m *model) showReading(share float64) {
	label := render.Say(render.Plain, "Reading the whole file ")
	m.toast = slices.Concat(label, widget.Bar(share, 20), render.Say(render.Muted, fmt.Sprintf(" %.0f%%  esc stops", 100*share)))
}

// stopsReading ends the reading of a whole table if a key asks for that, and drops the keys that were waiting for it.
func (m *model) stopsReading(input tea.Msg) bool {
	key, _ := input.(tea.KeyPressMsg)
	if !m.tasks.Busy(wholeTableSlot) || key.String() != "esc" && key.String() != "ctrl+c" {
		return false
	}
	m.tasks.Stop(wholeTableSlot)
	m.waitingInput = nil
	m.say(render.Warning, "Stopped. The table is as it was.")
	return true
}
