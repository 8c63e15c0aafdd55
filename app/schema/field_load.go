package schema

import (
	"slices"

	"mcploupe/result/jsondoc"
)

// Load fills the field in so that Value returns the same value, whether or not it fits the schema.
func (f *Field) Load(value jsondoc.Value) {
	f.empty()
	f.Presence = Set
	switch {
	case !value.Exists():
		f.Presence, f.leftOut = Unset, true
	case value.Kind() == jsondoc.Null:
		f.Presence = Null
	case !f.Schema.Fits(value) || !f.loadFitting(value):
		f.empty()
		f.Text, f.Presence, f.asJSON = value.Raw(), Set, true
	case slices.ContainsFunc(f.Children, (*Field).IsTouched) && f.Editor() == ObjectEditor:
		f.Presence = Unset // it is sent only because of its children, so clearing them unsets it
	}
}

// Withhold empties the fields at some paths, and marks them as Withheld.
func (f *Field) Withhold(paths []jsondoc.Path) {
	withheld := jsondoc.SetOf(paths)
	f.Walk("", func(path jsondoc.Path, field *Field) bool {
		if !withheld[path] {
			return true
		}
		field.Clear()
		field.Withheld = true
		return false
	})
}

var emptyValues = map[Kind]string{String: `""`, Array: `[]`, Object: `{}`, Any: `""`}

// CyclePresence steps through empty, null and unset, skipping those that the schema has no use for.
func (f *Field) CyclePresence() {
	emptyValue := emptyValues[f.Schema.Kind]
	current, _ := f.Value()
	switch {
	case f.Presence == Null:
		f.Clear()
	case f.Presence == Unset && !f.IsSent() && emptyValue != "":
		f.Load(jsondoc.MustParse(emptyValue))
	case f.Schema.Nullable || f.Schema.Kind == Any:
		f.Load(jsondoc.MustParse("null"))
	case current.Raw() == emptyValue:
		f.Clear()
	}
}

func (f *Field) empty() {
	f.Text, f.File, f.Chosen, f.Ticked, f.Children = "", "", -1, nil, nil
	f.Open = false
	f.built = false
	f.asJSON = false
	f.leftOut = false
	f.Withheld = false
	f.prefilled = jsondoc.Value{}
}

// loadFitting loads a value of the right type, and reports whether the editor can hold it.
func (f *Field) loadFitting(value jsondoc.Value) bool {
	switch f.Editor() {
	case ChoiceEditor:
		f.Chosen = indexOf(f.options, value)
	case FlagsEditor:
		for _, element := range value.Elements() {
			option := indexOf(f.options, element)
			if option < 0 || slices.Contains(f.Ticked, option) {
				return false
			}
			f.Ticked = append(f.Ticked, option)
		}
	case ObjectEditor:
		f.loadObject(value)
	case ListEditor:
		f.loadList(value.List())
	case VariantEditor:
		f.Choose(f.Schema.bestVariant(value))
		f.Children[0].Load(value)
	default:
		f.Text = value.Text()
		if f.Schema.Kind != Any {
			break
		}
		parsed, _ := f.Schema.Parse(f.Text)
		if parsed.Kind() != value.Kind() || parsed.Text() != f.Text || isBlank(f.Text) {
			f.Text = value.Raw() // such as the string "5" where anything goes
		}
	}
	return true
}

func (f *Field) loadObject(object jsondoc.Value) {
	f.Expand()
	byName := map[string]*Field{}
	for _, child := range f.Children {
		child.Load(jsondoc.Value{})
		byName[child.Name] = child
	}
	for name, member := range object.Members() {
		if byName[name] == nil {
			byName[name] = f.Add()
			byName[name].Name, byName[name].isNameless = name, name == ""
		}
		byName[name].Load(member)
	}
}

func (f *Field) loadList(elements []jsondoc.Value) {
	f.Expand()
	for len(f.Children) < len(elements) {
		f.Add()
	}
	elements = append(elements, make([]jsondoc.Value, len(f.Children)-len(elements))...)
	for i, child := range f.Children {
		child.Load(elements[i])
	}
}

// bestVariant returns the variant of the value's type whose members agree most with the value's.
func (s *Schema) bestVariant(value jsondoc.Value) int {
	best, bestScore := -1, 0
	for i, variant := range s.Variants() {
		score := 0
		for _, property := range variant.Properties() {
			switch member := value.Get(property.Name); {
			case member.Exists() && property.Fits(member):
				score++
			case member.Exists() || property.Required:
				score -= 10
			}
		}
		if variant.Fits(value) && (best < 0 || score > bestScore) {
			best, bestScore = i, score
		}
	}
	return best
}
