package schema

import (
	"slices"
	"strconv"

	"mcploupe/result/jsondoc"
)

// Presence is whether a field is sent, and as what.
type Presence uint8

// The presences. Unset, Null and an empty value are three different things to a server.
const (
	// Unset sends nothing, unless the field is required or has something inside it.
	Unset Presence = iota
	Null
	// Set sends the field even when it is empty.
	Set
)

// Editor is the way that a field is filled in.
type Editor uint8

// The editors.
const (
	TextEditor    Editor = iota // typed text
	ChoiceEditor                // one of Options
	FlagsEditor                 // any of Options
	ObjectEditor                // Children by name
	ListEditor                  // Children by position
	BulkEditor                  // a string that is too long to edit here, or comes from a file
	VariantEditor               // one of Options, and that variant's field
)

const (
	// maxAutoDepth is how deep required objects open by themselves.
	maxAutoDepth  = 8
	maxEditedText = 256 << 10
)

// A Field is one value being filled in, with the fields inside it.
type Field struct {
	Schema   *Schema
	Parent   *Field
	Name     string // of a member
	Required bool
	// Added marks a member or element that the user can remove; the name of such a member can be edited.
	Added    bool
	Presence Presence
	// Withheld marks a field that had a value which was not stored. It must be filled in again, or cleared.
	Withheld bool

	Text   string
	File   string // what Text was read from, if anything
	Chosen int    // among Options; -1 for none
	Ticked []int  // among Options, in the order ticked
	// Open is set when Children are in view. They are made when first needed, so a recursive schema is finite.
	Open     bool
	Children []*Field

	asJSON     bool          // it holds a value that its schema's editor cannot
	leftOut    bool          // it is required, but the value that was loaded lacks it
	prefilled  jsondoc.Value // it holds only its default, which is no reason to send an optional parent
	isNameless bool          // it was loaded as a member named ""
	built      bool
	options    []Choice
	variants   []*Field
}

// NewField returns the root of a form for an object of arguments.
func NewField(s *Schema) *Field {
	if s.Kind != Object && s.Kind != Union { // not understood, so anything goes
		s = New(jsondoc.MustParse(`{"type": "object", "additionalProperties": true}`))
	}
	return newField(nil, Property{Required: true, Schema: s})
}

func newField(parent *Field, property Property) *Field {
	f := &Field{Schema: property.Schema, Parent: parent, Name: property.Name, Required: property.Required, Chosen: -1}
	switch s := f.Schema; s.Kind {
	case Boolean:
		f.options = []Choice{{Value: jsondoc.MustParse("true")}, {Value: jsondoc.MustParse("false")}}
	case Enum:
		f.options = s.Choices
	case Array:
		if len(s.Positions()) == 0 {
			f.options = s.Items().Choices
		}
	case Union:
		for _, variant := range s.Variants() {
			f.options = append(f.options, Choice{Title: variant.Label()})
		}
		f.variants = make([]*Field, len(f.options))
	}
	// A constant tells a variant from its siblings, so it goes with the variant even if optional.
	inVariant := parent != nil && parent.Parent != nil && parent.Parent.Schema.Kind == Union
	switch {
	case f.Schema.Kind == Enum && len(f.options) == 1 && (f.Required || inVariant):
		f.Chosen = 0
	case f.Schema.repeats || f.Depth() >= maxAutoDepth:
	case f.Required && f.Schema.Default().Exists():
		f.Load(f.Schema.Default())
		f.prefilled, _ = f.Value()
	case f.Required:
		f.Expand()
	}
	return f
}

// Depth returns how many fields this one is inside.
func (f *Field) Depth() int {
	if f.Parent == nil {
		return 0
	}
	return f.Parent.Depth() + 1
}

// Editor returns the way that the field is filled in.
func (f *Field) Editor() Editor {
	switch kind := f.Schema.Kind; {
	case f.asJSON:
	case f.File != "", len(f.Text) > maxEditedText:
		return BulkEditor
	case kind == Boolean, kind == Enum:
		return ChoiceEditor
	case kind == Object:
		return ObjectEditor
	case kind == Array && len(f.options) > 1:
		return FlagsEditor
	case kind == Array:
		return ListEditor
	case kind == Union:
		return VariantEditor
	}
	return TextEditor
}

// IsJSON reports whether the field's text is JSON because its value does not fit its schema.
func (f *Field) IsJSON() bool { return f.asJSON }

// Options returns the labels of what can be chosen or ticked.
func (f *Field) Options() []string {
	labels := make([]string, len(f.options))
	for i, option := range f.options {
		labels[i] = option.Title
		if option.Title == "" {
			labels[i] = Spell(option.Value)
		}
	}
	return labels
}

// Expand brings the fields inside an object or list into view.
func (f *Field) Expand() {
	editor := f.Editor()
	f.Open = editor == ObjectEditor || editor == ListEditor
	if !f.Open || f.built {
		return
	}
	f.built = true
	for _, property := range f.Schema.Properties() {
		f.Children = append(f.Children, newField(f, property))
	}
	for _, position := range f.Schema.Positions() {
		f.Children = append(f.Children, newField(f, Property{Required: true, Schema: position}))
	}
}

// SetText records typing. Clearing the text unsets the field.
func (f *Field) SetText(text string) {
	f.Text, f.File, f.Presence, f.Withheld = text, "", Set, false
	if text == "" {
		f.Clear()
	}
}

// Choose picks one of the Options, or none for -1.
func (f *Field) Choose(option int) {
	f.Chosen, f.Presence, f.Withheld = option, Set, false
	if option < 0 {
		f.Presence = Unset
	}
	if f.Editor() != VariantEditor {
		return
	}
	f.Children, f.Open = nil, option >= 0
	if f.Open {
		if f.variants[option] == nil { // what was typed into a variant survives a look at the others
			f.variants[option] = newField(f, Property{Required: true, Schema: f.Schema.Variants()[option]})
			f.variants[option].Expand()
		}
		f.Children = f.variants[option : option+1]
	}
}

// Toggle ticks or unticks one of the Options.
func (f *Field) Toggle(option int) {
	f.Presence, f.Withheld = Unset, false
	if at := slices.Index(f.Ticked, option); at >= 0 {
		f.Ticked = slices.Delete(f.Ticked, at, at+1)
	} else {
		f.Ticked = append(f.Ticked, option)
	}
}

// Clear returns the field to how it started.
func (f *Field) Clear() {
	fresh := newField(f.Parent, Property{f.Name, f.Required, f.Schema})
	if fresh.Editor() == TextEditor { // a default must not come back while the user deletes it
		fresh.Text, fresh.Presence, fresh.prefilled = "", Unset, jsondoc.Value{}
	}
	fresh.Added = f.Added
	*f = *fresh
	for _, child := range slices.Concat(f.Children, f.variants) {
		if child != nil {
			child.Parent = f
		}
	}
}

// CanAdd reports whether a list takes more elements, or an object members of the user's naming.
func (f *Field) CanAdd() bool {
	switch keywords := f.Schema.keywords; f.Editor() {
	case ListEditor:
		rest := f.Schema.itemKeyword()
		return !rest.IsFalse() && (rest.Exists() || len(f.Schema.Positions()) == 0)
	case ObjectEditor:
		// An object that names its members is taken to be complete unless it says otherwise.
		isFreeForm := f.Parent != nil && !keywords.Get("properties").IsFilled()
		return !f.Schema.IsClosed() &&
			(isFreeForm || keywords.Pick("additionalProperties", "patternProperties").IsFilled())
	}
	return false
}

// Add appends an element, or a member that has no name yet.
func (f *Field) Add() *Field {
	f.Expand()
	s := f.Schema.Extra()
	if f.Editor() == ListEditor {
		s = f.Schema.Items()
	}
	child := newField(f, Property{Required: true, Schema: s})
	child.Added = true
	child.Expand()
	f.Children = append(f.Children, child)
	if f.Presence == Null {
		f.Presence = Unset
	}
	return child
}

// Index returns the field's position among its parent's children.
func (f *Field) Index() int { return slices.Index(f.Parent.Children, f) }

// Remove takes an added field out of its parent.
func (f *Field) Remove() {
	f.Parent.Children = slices.Delete(f.Parent.Children, f.Index(), f.Index()+1)
	if len(f.Parent.Children) == 0 {
		f.Parent.Presence = Unset
	}
}

// Move swaps an added field with the one before (-1) or after (1) it.
func (f *Field) Move(by int) {
	siblings, from := f.Parent.Children, f.Index()
	if to := from + by; to >= 0 && to < len(siblings) && siblings[to].Added {
		siblings[from], siblings[to] = siblings[to], siblings[from]
	}
}

// IsTouched reports whether the user has given the field, or any inside it, a value.
func (f *Field) IsTouched() bool {
	if f.prefilled.Exists() {
		return f.content(new([]Problem)) != f.prefilled
	}
	return f.Presence != Unset || f.Added || f.Withheld || len(f.Ticked) > 0 ||
		slices.ContainsFunc(f.Children, (*Field).IsTouched)
}

// IsSent reports whether the field is part of its parent's value.
func (f *Field) IsSent() bool { return f.Required && !f.leftOut || f.Chosen >= 0 || f.IsTouched() }

// At returns the field for a path of member names and indexes, or the deepest on the way there.
func (f *Field) At(path []string) *Field {
	if f.Editor() == VariantEditor && f.Open && (len(path) > 0 || f.Children[0].Editor() == TextEditor) {
		return f.Children[0].At(path)
	}
	for i, child := range f.Children {
		if len(path) > 0 && (f.Editor() == ObjectEditor && child.Name == path[0] ||
			f.Editor() == ListEditor && strconv.Itoa(i) == path[0]) {
			return child.At(path[1:])
		}
	}
	return f
}

// PathLength returns how many names and indexes lead to the field. A variant adds none.
func (f *Field) PathLength() int {
	switch {
	case f.Parent == nil:
		return 0
	case f.Parent.Editor() == VariantEditor:
		return f.Parent.PathLength()
	}
	return f.Parent.PathLength() + 1
}

// Walk visits the field and those inside it, each with its path, for as long as visit returns true.
func (f *Field) Walk(path jsondoc.Path, visit func(jsondoc.Path, *Field) (descend bool)) {
	if !visit(path, f) {
		return
	}
	for i, child := range f.Children {
		switch f.Editor() {
		case ObjectEditor:
			child.Walk(path.Member(child.Name), visit)
		case ListEditor:
			child.Walk(path.Element(i), visit)
		default:
			child.Walk(path, visit)
		}
	}
}
