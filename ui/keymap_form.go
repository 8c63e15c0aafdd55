package ui

import (
	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/ui/argsform"
)

// inForm returns an action on the open form. applies may be nil.
func inForm(name, help, hint string, applies func(*argsform.Form) bool, run func(*argsform.Form), defaults ...string) *action {
	return &action{
		name: name, keys: defaults, help: help, hint: says(hint),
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
	hasField := func(f *argsform.Form) bool { return f.Focused() != nil }
	hasItem := func(f *argsform.Form) bool { return f.Item() != nil }
	onString := func(m *model) bool { return m.inForm() && m.form().FocusedString() != nil }
	return []*action{
		{name: "accept-field", keys: keys("enter"), help: "Next field; on the last, run", when: (*model).inForm, run: func(m *model) {
			if m.form().Enter() {
				m.submitForm()
			}
		}, hint: func(m *model) string { return asSent(m, m.form().EnterHint()) }},
		{name: "run", keys: keys("ctrl+r"), help: "Run", when: (*model).inForm, run: (*model).submitForm, hint: func(m *model) string {
			if m.form().EnterHint() == "run" {
				return ""
			}
			return asSent(m, "run")
		}},
		{name: "send-anyway", keys: keys("ctrl+y"), help: "Send anyway, although it breaks the schema", when: (*model).inForm, run: (*model).sendAnyway, hint: func(m *model) string { return render.OnlyIf(m.form().CanSendAnyway(), "send anyway") }},
		inForm("suggestion", "Take the server's next suggestion", "suggestion", (*argsform.Form).HasSuggestions, (*argsform.Form).TakeSuggestion, "ctrl+p"),
		{name: "toggle", keys: keys("space"), help: "Choose, tick, add, open or close", when: func(m *model) bool { return m.inForm() && m.form().SpaceHint() != "" },
			run: func(m *model) { m.form().Activate() }, hint: func(m *model) string { return m.form().SpaceHint() }},
		inForm("next-field", "Next field", "", nil, func(f *argsform.Form) { f.Move(1) }, "tab"),
		inForm("previous-field", "Previous field", "", nil, func(f *argsform.Form) { f.Move(-1) }, "shift+tab"),
		inForm("next-line", "Next line or field", "", nil, func(f *argsform.Form) { f.MoveLine(1) }, "down"),
		inForm("previous-line", "Previous line or field", "", nil, func(f *argsform.Form) { f.MoveLine(-1) }, "up"),
		inForm("break-line", "Break the line", "", nil, func(f *argsform.Form) { f.Insert("\n") }, "ctrl+j", "alt+enter"),
		inForm("remove-item", "Remove this item of a list or map", "remove", hasItem, (*argsform.Form).RemoveItem, "ctrl+x"),
		inForm("item-up", "Move this item up", "", hasItem, func(f *argsform.Form) { f.MoveItem(-1) }, "alt+up", "ctrl+up"),
		inForm("item-down", "Move this item down", "", hasItem, func(f *argsform.Form) { f.MoveItem(1) }, "alt+down", "ctrl+down"),
		inForm("clear-field", "Clear the field", "", hasField, (*argsform.Form).Clear, "ctrl+g"),
		{name: "null", keys: keys("ctrl+n"), help: "Set the field to empty, to null, or unset it", when: func(m *model) bool { return m.inForm() && hasField(m.form()) },
			run: func(m *model) { m.form().CyclePresence() }, hint: func(m *model) string {
				if field := m.form().Focused(); field.Schema.Nullable || field.Presence == schema.Null {
					return "null"
				}
				return ""
			}},
		{name: "json", keys: keys("ctrl+t"), help: "Switch between fields and JSON", when: (*model).inForm, run: func(m *model) { m.form().ToggleJSON() }, hint: func(m *model) string {
			if m.form().IsJSON() {
				return "fields"
			}
			return "JSON"
		}},
		{name: "editor", keys: keys("ctrl+o"), help: "Edit the arguments, as JSON, in $EDITOR", when: (*model).inForm, run: (*model).editJSONOutside},
		{name: "text-editor", keys: keys("alt+o"), help: "Edit this text in $EDITOR", when: onString, run: (*model).editTextOutside},
		{name: "load-file", keys: keys("ctrl+l"), help: "Load this text from a file", when: onString, run: (*model).askForFile, hint: says("file")},
	}
}
