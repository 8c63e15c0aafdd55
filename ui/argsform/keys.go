package argsform

import (
	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/ui/keys"
)

type spec = keys.Spec[*Pane]

// onForm returns an action that needs only the form. applies may be nil.
func onForm(name, defaults, help, hint string, applies func(*Form) bool, run func(*Form)) spec {
	return spec{
		Name: name, Keys: defaults, Help: help, Hint: keys.Says[*Pane](hint),
		When: func(p *Pane) bool { return applies == nil || applies(p.form) },
		Run:  func(p *Pane) { run(p.form) },
	}
}

func hasField(f *Form) bool   { return f.Focused() != nil }
func hasItem(f *Form) bool    { return f.Item() != nil }
func isOnString(p *Pane) bool { return p.form.FocusedString() != nil }

// Keys are the actions of a form.
var Keys = formKeys.Entries

var formKeys = keys.NewTable(keys.Form, []spec{
	{
		Name: "accept-field", Keys: "enter", Help: "Next field; on the last, run",
		Run: func(p *Pane) {
			if p.form.Enter() {
				p.Submit()
			}
		},
		Hint: func(p *Pane) string {
			if p.form.EnterHint() == "run" {
				return p.purpose.Verb
			}
			return p.form.EnterHint()
		},
	},
	{
		Name: "run", Keys: "ctrl+r", Help: "Run", Run: (*Pane).Submit,
		Hint: func(p *Pane) string { return render.OnlyIf(p.form.EnterHint() != "run", p.purpose.Verb) },
	},
	{
		Name: "send-anyway",
		Keys: "ctrl+y",
		Help: "Send anyway, although it breaks the schema",
		Run:  (*Pane).sendAnyway,
		Hint: func(p *Pane) string { return render.OnlyIf(p.form.CanSendAnyway(), "send anyway") },
	},
	onForm("suggestion", "ctrl+p", "Take the server's next suggestion", "suggestion",
		(*Form).HasSuggestions, (*Form).TakeSuggestion),
	{
		Name: "toggle", Keys: "space", Help: "Choose, tick, add, open or close",
		When: func(p *Pane) bool { return p.form.SpaceHint() != "" },
		Run:  func(p *Pane) { p.form.Activate() },
		Hint: func(p *Pane) string { return p.form.SpaceHint() },
	},
	onForm("next-field", "tab", "Next field", "", nil, func(f *Form) { f.Move(1) }),
	onForm("previous-field", "shift+tab", "Previous field", "", nil, func(f *Form) { f.Move(-1) }),
	onForm("next-line", "down", "Next line or field", "", nil, func(f *Form) { f.MoveLine(1) }),
	onForm("previous-line", "up", "Previous line or field", "", nil, func(f *Form) { f.MoveLine(-1) }),
	onForm("break-line", "ctrl+j, alt+enter", "Break the line", "", nil, func(f *Form) { f.Insert("\n") }),
	onForm("remove-item", "ctrl+x", "Remove this item of a list or map", "remove", hasItem, (*Form).RemoveItem),
	onForm("item-up", "alt+up, ctrl+up", "Move this item up", "", hasItem, func(f *Form) { f.MoveItem(-1) }),
	onForm("item-down", "alt+down, ctrl+down", "Move this item down", "", hasItem, func(f *Form) { f.MoveItem(1) }),
	onForm("clear-field", "ctrl+g", "Clear the field", "", hasField, (*Form).Clear),
	{
		Name: "null", Keys: "ctrl+n", Help: "Set the field to empty, to null, or unset it",
		When: func(p *Pane) bool { return hasField(p.form) },
		Run:  func(p *Pane) { p.form.CyclePresence() },
		Hint: func(p *Pane) string {
			field := p.form.Focused()
			return render.OnlyIf(field.Schema.Nullable || field.Presence == schema.Null, "null")
		},
	},
	{
		Name: "json", Keys: "ctrl+t", Help: "Switch between fields and JSON",
		Run: func(p *Pane) { p.form.ToggleJSON() },
		Hint: func(p *Pane) string {
			if p.form.IsJSON() {
				return "fields"
			}
			return "JSON"
		},
	},
	{Name: "editor", Keys: "ctrl+o", Help: "Edit the arguments, as JSON, in $EDITOR", Run: (*Pane).editJSONOutside},
	{
		Name: "text-editor",
		Keys: "alt+o",
		Help: "Edit this text in $EDITOR",
		When: isOnString,
		Run:  (*Pane).editTextOutside,
	},
	{
		Name: "load-file", Keys: "ctrl+l", Help: "Load this text from a file", Hint: keys.Says[*Pane]("file"),
		When: isOnString, Run: (*Pane).askForFile,
	},
})
