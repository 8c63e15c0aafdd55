package ui

import (
	"cmp"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/persist/blobs"
	"mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

func (m *model) loadSavedCalls() {
	client := m.client
	m.tasks.Go(savedCallsSlot, func(t *task.Task) {
		calls, err := client.SavedCalls()
		t.Post(func() {
			if m.calls = calls; err != nil {
				m.say(render.Warning, "A saved call is not shown: "+err.Error())
			}
		})
	})
}

func (m *model) askToSaveCall() {
	s, client := m.detail.request(), m.client
	r := cmp.Or(s.run, &run{})
	entry, arguments, leftOut := s.entry, r.Arguments, r.leftOut
	check := func(typed string) error { return history.CheckLabel(strings.TrimSpace(typed)) }
	m.dialog = &dialog.Prompt{Label: "Save the call as:", Input: widget.NewInput(strings.ToLower(blobs.SafeName(entry.Name, ""))), IsSuggestion: true, Check: check, Done: func(typed string) {
		label, owner := strings.ToLower(strings.TrimSpace(typed)), "Another server"
		if slices.ContainsFunc(m.calls, func(call history.Call) bool { return call.Label == label }) {
			owner = "This server"
		}
		save := func(replace bool) error { return client.SaveCall(label, entry, arguments, leftOut, replace) }
		m.saveAsking("the call "+label, owner+" already has a call named "+label+", which would be lost.", save, m.loadSavedCalls)
	}}
}

// savedCallActions are for the palette.
func (m *model) savedCallActions() []*action {
	var actions []*action
	for _, call := range m.calls {
		actions = append(actions, &action{help: "Run " + call.Label, when: browsing, run: func(m *model) {
			entry := m.listed(app.EntryOf(call.Request))
			if entry.Definition.Exists() {
				m.goTo(entry)
			} else {
				m.showSection(historySection)
				m.followSelection()
			}
			m.inDetail = true
			if entry.Kind == app.Resource || len(call.LeftOut) > 0 {
				m.resend(entry, call.Arguments, call.LeftOut, false)
			} else if m.openForm(entry, call.Arguments); m.detail.form != nil {
				m.submitForm() // the schema may have changed since
			}
		}})
	}
	return actions
}
