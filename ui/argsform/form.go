// Package argsform is the screen's editor for the arguments of a tool, prompt or
// template. What the fields mean, and what gets sent, is up to package schema.
package argsform

import (
	"slices"

	"mcploupe/app/schema"
	"mcploupe/result/jsondoc"
	"mcploupe/ui/widget"
)

type rowKind uint8

const (
	valueRow rowKind = iota
	nameRow          // the name of a member that the user added
	addRow           // the end of a list or map
	runRow
)

// A row is something that can have the focus.
type row struct {
	kind  rowKind
	field *schema.Field
	depth int
}

// A Form holds a draft, so it outlives being shown.
type Form struct {
	description string
	verb        string
	root        *schema.Field
	// Input is the schema that the arguments should keep to.
	Input *schema.Schema

	rows   []row
	focus  int
	top    int           // the first row in view
	input  *widget.Input // for the focused row, if it takes text
	option int           // the cursor among the focused row's flags

	json *widget.Input // set while the value is edited as JSON

	revision int
	// A form that is open to change one value runs as soon as enter follows an edit.
	isRerun, isEdited bool
	// hasGrown is set once an item has been added, whose other fields are still to be filled in.
	hasGrown  bool
	justAdded *schema.Field
	problems
	suggestions
}

// New returns an empty form. verb labels the button that runs it.
func New(input *schema.Schema, description, verb string) *Form {
	f := &Form{description: description, verb: verb, root: schema.NewField(input), Input: input}
	f.listRows()
	f.focusOn(0)
	return f
}

// listRows follows the fields after a change to their structure.
func (f *Form) listRows() {
	f.rows = nil
	f.addRows(f.root, 0, f.root.Editor() != schema.ObjectEditor)
	f.rows = append(f.rows, row{kind: runRow})
}

func (f *Form) addRows(field *schema.Field, depth int, hasOwnRow bool) {
	if field.Added && field.Parent.Editor() == schema.ObjectEditor {
		f.rows = append(f.rows, row{nameRow, field, depth})
	}
	if hasOwnRow {
		f.rows = append(f.rows, row{valueRow, field, depth})
		depth++
	}
	if !field.Open {
		return
	}
	for _, child := range field.Children {
		// A variant's choice is the row of the object that it stands for.
		isVariant := field.Editor() == schema.VariantEditor
		f.addRows(child, depth,
			!isVariant || child.Editor() != schema.ObjectEditor && child.Editor() != schema.ListEditor)
	}
	if field.CanAdd() {
		f.rows = append(f.rows, row{addRow, field, depth})
	}
}

func (f *Form) current() row { return f.rows[f.focus] }

func (f *Form) focusOn(index int) {
	index = max(0, min(index, len(f.rows)-1))
	f.focus, f.input, f.option, f.isEdited = index, nil, 0, f.isEdited && index == f.focus
	defer f.ask()
	switch r := f.current(); {
	case r.kind == nameRow:
		f.input = widget.NewInput(r.field.Name)
	case r.kind == valueRow && r.field.Editor() == schema.TextEditor:
		f.input = widget.NewInput(r.field.Text)
	}
}

// refocus lists the rows again, and puts the focus on a field's first row, or else keeps its position.
func (f *Form) refocus(field *schema.Field) {
	f.listRows()
	index := f.focus
	for ; field != nil; field = field.Parent {
		if at := slices.IndexFunc(f.rows, func(r row) bool { return r.field == field }); at >= 0 {
			index = at
			break
		}
	}
	f.focusOn(index)
	f.changed()
}

// Open readies the form to be shown. isRerun says that it is to change a request that has been sent.
func (f *Form) Open(isRerun bool) { f.isRerun, f.isEdited, f.hasGrown = isRerun, false, false }

// Move takes the focus to the next (1) or previous (-1) row, round the ends.
func (f *Form) Move(by int) {
	if f.json == nil {
		f.focusOn((f.focus + by + len(f.rows)) % len(f.rows))
	}
}

// MoveLine is Move, but first goes through the lines of a text.
func (f *Form) MoveLine(by int) {
	if in := f.activeInput(); in == nil || !in.MoveLine(by) {
		f.Move(by)
	}
}

func (f *Form) activeInput() *widget.Input {
	if f.json != nil {
		return f.json
	}
	return f.input
}

// IsTyping reports whether printable keys belong to the form.
func (f *Form) IsTyping() bool {
	return f.activeInput() != nil || f.current().kind == addRow ||
		f.current().kind == valueRow && len(f.current().field.Options()) > 0
}

// IsJSON reports whether the value is being edited as JSON.
func (f *Form) IsJSON() bool { return f.json != nil }

// Enter does what enter means where the focus is, and reports whether that is to run.
func (f *Form) Enter() (run bool) {
	switch r := f.current(); {
	case f.json != nil:
		f.Insert("\n")
	case r.kind == addRow, f.isOnClosedField():
		f.Activate()
	case f.isOnBlankItem():
		list := r.field.Parent
		f.RemoveItem()
		f.focusOn(slices.IndexFunc(f.rows, func(r row) bool { return r.kind == addRow && r.field == list }) + 1)
	case f.isAtEnd():
		return true
	default:
		f.Move(1)
	}
	return false
}

func (f *Form) isAtEnd() bool {
	return f.focus >= len(f.rows)-2 || f.isRerun && f.isEdited && !f.hasGrown && f.current().kind == valueRow
}

// isOnClosedField is for the last field only, where enter would otherwise run before the user has seen inside it.
func (f *Form) isOnClosedField() bool {
	r := f.current()
	return r.kind == valueRow && f.focus == len(f.rows)-2 && !r.field.Open && r.field.Editor() == schema.ObjectEditor &&
		r.field.Required && r.field.Presence != schema.Null
}

// isOnBlankItem reports whether the focus is on an item that was just added and has nothing typed into it.
func (f *Form) isOnBlankItem() bool {
	r := f.current()
	return r.field == f.justAdded && f.input != nil && f.input.Text() == "" && r.field.Name == "" &&
		r.field.Presence == schema.Unset
}

// EnterHint says in a word what Enter would do, if that is worth saying.
func (f *Form) EnterHint() string {
	switch {
	case f.json != nil || f.current().kind == addRow || f.isOnClosedField():
		return ""
	case f.isOnBlankItem():
		return "end the list"
	case f.isAtEnd():
		return "run"
	}
	return "next"
}

// ToggleJSON switches between the fields and the same value as JSON. It stays
// where it is, and shows why, if something would be lost.
func (f *Form) ToggleJSON() {
	switch value, _ := f.Arguments(); {
	case !value.Exists():
		f.Reject(nil)
	case f.json != nil:
		f.Load(value)
	default:
		f.EditAsJSON(value.Indented())
	}
}

// EditAsJSON shows text, which need not be valid, in the fields' place.
func (f *Form) EditAsJSON(text string) {
	f.json = widget.NewInput(text)
	f.changed()
}

// JSON returns the arguments as text to edit, or else marks why it cannot.
func (f *Form) JSON() (string, bool) {
	if f.json != nil {
		return f.json.Text(), true
	}
	value, _ := f.Arguments()
	if !value.Exists() {
		f.Reject(nil)
	}
	return value.Indented(), value.Exists()
}

// SetJSON takes text from an editor. If it is not valid it stays as JSON, with the error.
func (f *Form) SetJSON(text string) {
	wasJSON := f.json != nil
	f.EditAsJSON(text)
	if value, _ := f.Arguments(); !value.Exists() || !wasJSON {
		f.ToggleJSON()
	}
}

// Draft returns as much of the arguments as can be made out so far.
func (f *Form) Draft() jsondoc.Value {
	value, _ := f.root.Value()
	return value
}

// Load replaces the draft. leftOut lists the places in it that must be filled in again.
func (f *Form) Load(arguments jsondoc.Value, leftOut ...jsondoc.Path) {
	f.root.Load(arguments)
	f.root.Withhold(leftOut)
	f.json = nil
	f.refocus(nil)
	if len(leftOut) > 0 {
		f.Reject(nil)
	}
}
