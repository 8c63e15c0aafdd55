// Package schema reads a JSON Schema for what a person needs from it: which
// fields there are, in the schema's order, and how typed text becomes a value.
package schema

import (
	"cmp"
	"slices"

	"mcploupe/result/jsondoc"
)

// Kind is the sort of input that a schema calls for.
type Kind uint8

// The kinds. Any is also what a schema that cannot be understood comes to.
const (
	Any Kind = iota
	String
	Integer
	Number
	Boolean
	Enum
	Object
	Array
	Union
)

var kindsByType = map[string]Kind{
	"string": String, "integer": Integer, "number": Number, "boolean": Boolean, "object": Object, "array": Array,
}

// A Schema is one level of a JSON Schema, with its $ref and allOf merged in.
// The levels below are read on demand, so a recursive schema is finite.
type Schema struct {
	Kind     Kind
	Nullable bool
	// Choices are the values of an Enum, null aside.
	Choices []Choice

	root      jsondoc.Value
	validator *validator // of root
	keywords  jsondoc.Value
	variants  []jsondoc.Value // of a Union
	refs      []string        // followed on the way down to here
	repeats   bool            // it is one of its own ancestors
}

// A Choice is one value of an enum.
type Choice struct {
	Value jsondoc.Value
	Title string
}

// A Property is a named member of an object's schema.
type Property struct {
	Name     string
	Required bool
	*Schema
}

// New returns the schema at the root of a document.
func New(document jsondoc.Value) *Schema {
	return (&Schema{root: document, validator: newValidator(document)}).below(document)
}

// A Parameter is a string that a prompt or a template takes.
type Parameter struct {
	Name     string
	Required bool
	Keywords jsondoc.Value // such as its description
}

// OfStrings returns the schema of an object whose members are the parameters.
func OfStrings(parameters []Parameter) *Schema {
	var properties []jsondoc.Member
	var required []jsondoc.Value
	for _, p := range parameters {
		properties = append(properties,
			jsondoc.Member{Name: p.Name, Value: p.Keywords.With("type", jsondoc.NewString("string"))})
		if p.Required {
			required = append(required, jsondoc.NewString(p.Name))
		}
	}
	return New(jsondoc.MustParse(`{"type": "object"}`).With("properties", jsondoc.NewObject(properties...)).
		With("required", jsondoc.NewArray(required...)))
}

// Title returns the schema's title.
func (s *Schema) Title() string { return s.keywords.Get("title").Str() }

// Description returns the schema's description.
func (s *Schema) Description() string { return s.keywords.Get("description").Str() }

// Default returns the default value, if there is one.
func (s *Schema) Default() jsondoc.Value { return s.keywords.Get("default") }

// Example returns the first example, if there is one.
func (s *Schema) Example() jsondoc.Value {
	return cmp.Or(append(s.keywords.Get("examples").List(), s.keywords.Get("example"))...)
}

// Properties returns an object's members in the schema's order. A required
// member that the schema does not describe comes last.
func (s *Schema) Properties() []Property {
	missing := map[string]bool{}
	for _, name := range s.keywords.Get("required").Elements() {
		missing[name.Text()] = true
	}
	var properties []Property
	for name, member := range s.keywords.Get("properties").Members() {
		if !member.IsFalse() {
			properties = append(properties, Property{name, missing[name], s.below(member)})
		}
		delete(missing, name)
	}
	for _, name := range s.keywords.Get("required").Elements() {
		if missing[name.Text()] {
			properties = append(properties, Property{name.Text(), true, s.Extra()})
			delete(missing, name.Text())
		}
	}
	return properties
}

// IsClosed reports whether an object allows only the members that it names.
func (s *Schema) IsClosed() bool {
	return s.keywords.Get("additionalProperties").IsFalse() && !s.keywords.Get("patternProperties").Exists()
}

// Extra returns the schema of the members that an object does not name.
func (s *Schema) Extra() *Schema {
	patterns := s.keywords.Get("patternProperties")
	if patterns.IsFilled() && s.keywords.Get("additionalProperties").Kind() != jsondoc.Object {
		var alternatives []jsondoc.Value
		for _, member := range patterns.Members() {
			alternatives = append(alternatives, member)
		}
		return s.below(jsondoc.Value{}.With("anyOf", jsondoc.NewArray(alternatives...)))
	}
	return s.below(s.keywords.Get("additionalProperties"))
}

// Positions returns the schemas of a tuple's elements.
func (s *Schema) Positions() []*Schema {
	return s.each(slices.Concat(s.keywords.Get("prefixItems").List(), s.keywords.Get("items").List()))
}

// Items returns the schema of an array's elements, after any Positions.
func (s *Schema) Items() *Schema { return s.below(s.itemKeyword()) }

func (s *Schema) itemKeyword() jsondoc.Value {
	if items := s.keywords.Get("items"); items.Kind() != jsondoc.Array {
		return items
	}
	return s.keywords.Get("additionalItems") // draft 7
}

// Variants returns the alternatives of a Union.
func (s *Schema) Variants() []*Schema { return s.each(s.variants) }

func (s *Schema) each(written []jsondoc.Value) []*Schema {
	schemas := make([]*Schema, len(written))
	for i, w := range written {
		schemas[i] = s.below(w)
	}
	return schemas
}
