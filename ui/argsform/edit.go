package argsform

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/app/schema"
	"mcploupe/result/jsondoc"
)

// Key gives the focused row a key that is no action's.
func (f *Form) Key(key tea.KeyPressMsg) {
	if in := f.activeInput(); in != nil {
		f.edit(func() { in.Key(key) })
		return
	}
	switch key.String() {
	case "space":
		f.Activate()
	case "right":
		f.step(1)
	case "left":
		f.step(-1)
	case "backspace", "delete":
		if r := f.current(); r.kind == valueRow && r.field.Editor() == schema.ChoiceEditor {
			f.choose(-1)
		} else if r.kind == valueRow && r.field.Editor() == schema.BulkEditor {
			f.Clear()
		}
	default:
		if f.current().kind == addRow && key.Text != "" {
			f.Activate()
			f.Insert(key.Text)
		}
		if f.activeInput() == nil {
			f.jumpTo(key.Text)
		}
	}
}

// Insert adds text at the cursor, if the focus is on something that takes text.
func (f *Form) Insert(text string) {
	if f.json == nil && f.current().kind == addRow && strings.TrimSpace(text) != "" {
		f.Activate()
	}
	if in := f.activeInput(); in != nil {
		f.edit(func() { in.Insert(text) })
	}
}

func (f *Form) edit(change func()) {
	in := f.activeInput()
	before := in.Text()
	change()
	switch r := f.current(); {
	case in.Text() == before:
		return
	case f.json != nil:
	case r.kind == nameRow:
		r.field.Name = in.Text()
	default:
		r.field.SetText(in.Text())
		if r.field.Editor() != schema.TextEditor {
			f.refocus(r.field) // JSON that did not fit has been deleted, so the field's own editor is back
		}
	}
	f.isEdited = true
	f.ask()
	f.changed()
}

// Activate does what space means on a row that takes no text.
func (f *Form) Activate() {
	switch r := f.current(); {
	case r.kind == runRow:
	case r.kind == addRow:
		added := r.field.Add()
		f.justAdded, f.hasGrown = added, true
		f.refocus(added)
		if added.Open && f.current().kind == valueRow {
			f.Move(1)
		}
	case r.field.Editor() == schema.FlagsEditor:
		r.field.Toggle(f.option)
		f.isEdited = true
		f.changed()
	case r.field.Open && r.field.Editor() != schema.VariantEditor:
		f.step(-1)
	default:
		f.step(1)
	}
}

// SpaceHint says in a word what Activate would do, if anything.
func (f *Form) SpaceHint() string {
	switch r := f.current(); {
	case r.kind == runRow || f.activeInput() != nil || r.field.Editor() == schema.BulkEditor:
		return ""
	case r.kind == addRow:
		return "add"
	case r.field.Editor() == schema.FlagsEditor:
		return "tick"
	case r.field.Editor() == schema.ChoiceEditor || r.field.Editor() == schema.VariantEditor:
		return "choose"
	case r.field.Open:
		return "close"
	}
	return "open"
}

// step does what right (1) and left (-1) mean.
func (f *Form) step(by int) {
	r := f.current()
	if r.kind != valueRow || r.field.Editor() == schema.BulkEditor {
		return
	}
	count := len(r.field.Options())
	switch r.field.Editor() {
	case schema.FlagsEditor:
		f.option = (f.option + by + count) % count
	case schema.ChoiceEditor, schema.VariantEditor:
		next := (r.field.Chosen+1+by+count+1)%(count+1) - 1 // round the options and "none"
		if next < 0 && r.field.Required && count > 0 {
			next = (min(by, 0) + count) % count
		}
		f.choose(next)
	default:
		r.field.Open = false
		if by > 0 {
			if r.field.Presence == schema.Null {
				r.field.Clear()
			}
			r.field.Expand()
		}
		f.restructure()
	}
}

func (f *Form) choose(option int) {
	f.current().field.Choose(option)
	f.isEdited = f.current().field.Editor() == schema.ChoiceEditor
	f.restructure()
}

// restructure follows a change below the focused row.
func (f *Form) restructure() { f.refocus(nil) }

// jumpTo goes to the next option that starts with a letter.
func (f *Form) jumpTo(letter string) {
	r := f.current()
	if r.kind != valueRow || letter == "" {
		return
	}
	options, from := r.field.Options(), r.field.Chosen
	if r.field.Editor() == schema.FlagsEditor {
		from = f.option
	}
	for step := range options {
		at := (from + 1 + step) % len(options)
		if !strings.HasPrefix(strings.ToLower(options[at]), strings.ToLower(letter)) {
			continue
		}
		if r.field.Editor() == schema.FlagsEditor {
			f.option = at
		} else {
			f.choose(at)
		}
		return
	}
}

// Focused returns the field that has the focus, or nil.
func (f *Form) Focused() *schema.Field {
	if r := f.current(); f.json == nil && (r.kind == valueRow || r.kind == nameRow) {
		return r.field
	}
	return nil
}

// FocusedString returns the field that has the focus, if a text can be put into it, or else nil.
func (f *Form) FocusedString() *schema.Field {
	field := f.Focused()
	if field != nil && f.current().kind == valueRow && !field.IsJSON() &&
		(field.Schema.Kind == schema.String || field.Schema.Kind == schema.Any) {
		return field
	}
	return nil
}

// Fill gives a field a text, which came from a file if that is named.
func (f *Form) Fill(field *schema.Field, text, file string) {
	field.Load(jsondoc.NewString(text))
	if file != "" {
		field.File = file
	}
	f.refocus(field)
	f.isEdited = true
}

// CyclePresence steps the focused field through empty, null and unset.
func (f *Form) CyclePresence() {
	f.Focused().CyclePresence()
	f.restructure()
}

// Clear unsets the focused field.
func (f *Form) Clear() {
	f.Focused().Clear()
	f.restructure()
}

// Item returns the list element or added member that has the focus or is around it, or nil.
func (f *Form) Item() *schema.Field {
	field := f.Focused()
	for field != nil && !field.Added {
		field = field.Parent
	}
	return field
}

// RemoveItem removes Item.
func (f *Form) RemoveItem() {
	f.refocus(f.Item())
	f.Item().Remove()
	f.restructure()
}

// MoveItem moves Item up (-1) or down (1).
func (f *Form) MoveItem(by int) {
	f.Item().Move(by)
	f.refocus(f.Focused())
}
