package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

const (
	// The outline stops here; the JSON view has the rest.
	maxOutlineDepth = 6
	maxOutlineRows  = 1000
)

// TypeName returns the type in words, such as "list of string or null".
func (s *Schema) TypeName() string { return s.typeName(2) }

var kindNames = [...]string{
	Any:     "any",
	String:  "string",
	Integer: "integer",
	Number:  "number",
	Boolean: "boolean",
	Enum:    "choice",
	Object:  "object",
	Array:   "list",
	Union:   "variant",
}

func (s *Schema) typeName(depth int) string {
	name := kindNames[s.Kind]
	switch {
	case s.Kind == Enum && len(s.Choices) == 1:
		name = "constant"
	case depth == 0:
	case s.Kind == Array && len(s.Positions()) > 0:
		name = "tuple"
	case s.Kind == Array && s.Items().Kind != Any:
		name += " of " + s.Items().typeName(depth-1)
	case s.Kind == Union:
		var names []string
		for _, variant := range s.Variants() {
			names = append(names, variant.typeName(depth-1))
		}
		name = strings.Join(slices.Compact(names), " or ")
	}
	if s.Nullable {
		name += " or null"
	}
	return name
}

// Constraints returns the limits, format and default, each in a few words.
func (s *Schema) Constraints() []string {
	var notes []string
	for _, c := range [][2]string{
		{"format", "%s"}, {"contentMediaType", "%s"}, {"contentEncoding", "%s"},
		{"minimum", "≥ %s"}, {"exclusiveMinimum", "> %s"}, {"maximum", "≤ %s"}, {"exclusiveMaximum", "< %s"},
		{"multipleOf", "steps of %s"},
		{"minLength", "length ≥ %s"}, {"maxLength", "length ≤ %s"}, {"pattern", "matches %s"},
		{"minItems", "at least %s"}, {"maxItems", "at most %s"},
	} {
		if limit := s.keywords.Get(c[0]); limit.Kind() > jsondoc.Bool {
			notes = append(notes, fmt.Sprintf(c[1], limit.Text()))
		}
	}
	if s.keywords.Get("deprecated").IsTrue() {
		notes = append(notes, "deprecated")
	}
	if value := s.Default(); value.Exists() {
		notes = append(notes, "default "+Spell(value))
	}
	return notes
}

// Spell returns a value as a person would write it: a string without quotes, unless it is empty.
func Spell(value jsondoc.Value) string { return cmp.Or(value.Text(), value.Raw()) }

// ChoiceList returns the values of an enum, or of a list of one, with commas between them.
func (s *Schema) ChoiceList() string {
	choices := s.Choices
	if s.Kind == Array {
		choices = s.Items().Choices
	}
	texts := make([]string, len(choices))
	for i, choice := range choices {
		texts[i] = Spell(choice.Value)
	}
	return strings.Join(texts, ", ")
}

// Label names a variant: by its title, by the constant that tells it from the others, or by its type.
func (s *Schema) Label() string {
	if title := s.Title(); title != "" {
		return title
	}
	for _, property := range s.Properties() {
		if len(property.Choices) == 1 {
			return Spell(property.Choices[0].Value)
		}
	}
	if len(s.Choices) > 0 {
		return s.ChoiceList()
	}
	return s.TypeName()
}

// An OutlineRow is a field at some depth of a schema.
type OutlineRow struct {
	Depth int
	Property
}

// Outline returns every field, each followed by those inside it.
func (s *Schema) Outline() []OutlineRow {
	var rows []OutlineRow
	var walk func(s *Schema, depth int)
	walk = func(s *Schema, depth int) {
		if s.Kind == Array && len(s.Positions()) == 0 && !s.repeats {
			s = s.Items()
		}
		if s.repeats || depth == maxOutlineDepth {
			return
		}
		for _, inner := range s.inner() {
			if len(rows) < maxOutlineRows {
				rows = append(rows, OutlineRow{depth, inner})
				walk(inner.Schema, depth+1)
			}
		}
	}
	walk(s, 0)
	return rows
}

func (s *Schema) inner() []Property {
	var inner []Property
	switch s.Kind {
	case Object:
		inner = s.Properties()
		if extra := s.Extra(); extra.Kind != Any {
			inner = append(inner, Property{Name: "(any name)", Schema: extra})
		}
	case Array:
		for i, position := range s.Positions() {
			inner = append(inner, Property{Name: fmt.Sprintf("[%d]", i), Schema: position})
		}
	case Union:
		for _, variant := range s.Variants() {
			if variant.Kind == Object {
				inner = append(inner, Property{Name: "as " + variant.Label(), Schema: variant})
			}
		}
	}
	return inner
}

// Titles returns the titles of the members below, by their paths without indexes.
func (s *Schema) Titles() map[jsondoc.Path]string {
	titles, budget := map[jsondoc.Path]string{}, maxOutlineRows
	var walk func(s *Schema, path jsondoc.Path, depth int)
	walk = func(s *Schema, path jsondoc.Path, depth int) {
		budget--
		if budget < 0 || depth > maxOutlineDepth || s.repeats {
			return
		}
		for _, property := range s.Properties() {
			// A title behind a $ref names the type, and not this member.
			if title := s.keywords.Get("properties").Get(property.Name).Get("title").Str(); title != "" {
				titles[path.Member(property.Name)] = title
			}
			walk(property.Schema, path.Member(property.Name), depth+1)
		}
		if s.Kind == Array {
			walk(s.Items(), path+"[]", depth+1)
		}
		for _, variant := range s.Variants() {
			walk(variant, path, depth+1)
		}
	}
	walk(s, "", 0)
	return titles
}
