package ui

import (
	"mcploupe/app/schema"
	"mcploupe/ui/form"
)

// inForm returns an action on the open form. applies may be nil.
func inForm(help, hint string, applies func(*form.Form) bool, run func(*form.Form), names ...string) *action {
	return &action{
		keys: names, help: help, hint: says(hint),
		when: func(m *model) bool { return m.inForm() && (applies == nil || applies(m.form())) },
		run:  func(m *model) { run(m.form()) },
	}
}

// asSent has the word for what a form does, since the answer to a question runs nothing.
func asSent(m *model, hint string) string {
	if hint == "run" && m.isAsked() {
		return "send"
	}
	return hint
}

func formActions() []*action {
	hasField := func(f *form.Form) bool { return f.Focused() != nil }
	hasItem := func(f *form.Form) bool { return f.Item() != nil }
	onString := func(m *model) bool { return m.inForm() && m.form().FocusedString() != nil }
	return []*action{
		{keys: keys("enter"), help: "Next field; on the last, run", when: (*model).inForm, run: func(m *model) {
			if m.form().Enter() {
				m.submitForm()
			}
		}, hint: func(m *model) string { return asSent(m, m.form().EnterHint()) }},
		{keys: keys("ctrl+r"), help: "Run", when: (*model).inForm, run: (*model).submitForm, hint: func(m *model) string {
			if m.form().EnterHint() == "run" {
				return ""
			}
			return asSent(m, "run")
		}},
		{keys: keys("ctrl+y"), help: "Send anyway, although it breaks the schema", when: (*model).inForm, run: (*model).sendAnyway, hint: func(m *model) string {
			if m.form().CanSendAnyway() {
				return "send anyway"
			}
			return ""
		}},
		inForm("Take the server's next suggestion", "suggestion", (*form.Form).HasSuggestions, (*form.Form).TakeSuggestion, "ctrl+p"),
		{keys: keys("space"), help: "Choose, tick, add, open or close", when: func(m *model) bool { return m.inForm() && m.form().SpaceHint() != "" },
			run: func(m *model) { m.form().Activate() }, hint: func(m *model) string { return m.form().SpaceHint() }},
		inForm("Next field", "", nil, func(f *form.Form) { f.Move(1) }, "tab"),
		inForm("Previous field", "", nil, func(f *form.Form) { f.Move(-1) }, "shift+tab"),
		inForm("Next line or field", "", nil, func(f *form.Form) { f.MoveLine(1) }, "down"),
		inForm("Previous line or field", "", nil, func(f *form.Form) { f.MoveLine(-1) }, "up"),
		inForm("Break the line", "", nil, func(f *form.Form) { f.Insert("\n") }, "ctrl+j", "alt+enter"),
		inForm("Remove this item of a list or map", "remove", hasItem, (*form.Form).RemoveItem, "ctrl+x"),
		inForm("Move this item up", "", hasItem, func(f *form.Form) { f.MoveItem(-1) }, "alt+up", "ctrl+up"),
		inForm("Move this item down", "", hasItem, func(f *form.Form) { f.MoveItem(1) }, "alt+down", "ctrl+down"),
		inForm("Clear the field", "", hasField, (*form.Form).Clear, "ctrl+g"),
		{keys: keys("ctrl+n"), help: "Set the field to empty, to null, or unset it", when: func(m *model) bool { return m.inForm() && hasField(m.form()) },
			run: func(m *model) { m.form().CyclePresence() }, hint: func(m *model) string {
				if field := m.form().Focused(); field.Schema.Nullable || field.Presence == schema.Null {
					return "null"
				}
				return ""
			}},
		{keys: keys("ctrl+t"), help: "Switch between fields and JSON", when: (*model).inForm, run: func(m *model) { m.form().ToggleJSON() }, hint: func(m *model) string {
			if m.form().IsJSON() {
				return "fields"
			}
			return "JSON"
		}},
		{keys: keys("ctrl+o"), help: "Edit the arguments, as JSON, in $EDITOR", when: (*model).inForm, run: (*model).editJSONOutside},
		{keys: keys("alt+o"), help: "Edit this text in $EDITOR", when: onString, run: (*model).editTextOutside},
		{keys: keys("ctrl+l"), help: "Load this text from a file", when: onString, run: (*model).askForFile, hint: says("file")},
	}
}
