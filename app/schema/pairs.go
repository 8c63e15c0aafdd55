package schema

import (
	"fmt"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

// Pairs are arguments from a command line.
type Pairs struct {
	Values []string // name=value
	Files  []string // name=PATH
	// Loose keeps a value that is not of its type, as JSON or else as a string.
	Loose bool
	// Places are paths into the arguments, such as db.password, that a pair may name too.
	Places []jsondoc.Path
}

// WithPairs returns an object of arguments with pairs added, each typed by the
// schema. undeclared lists the names that the schema does not describe, and does not forbid.
func (s *Schema) WithPairs(arguments jsondoc.Value, pairs Pairs) (_ jsondoc.Value, undeclared []string, _ error) {
	properties := s.Properties()
	for _, variant := range s.Variants() {
		properties = append(properties, variant.Properties()...)
	}
	given := map[string]bool{}
	for n, pair := range slices.Concat(pairs.Values, pairs.Files) {
		name, text, _ := strings.Cut(pair, "=")
		if given[name] {
			return arguments, nil, fmt.Errorf("argument %s is given twice; write a list as JSON, such as '%s=[1,2]'",
				name, name)
		}
		given[name] = true

		member, place := s.Extra(), jsondoc.Path(name)
		switch i := slices.IndexFunc(properties, func(p Property) bool { return p.Name == name }); {
		case i < 0 && slices.Contains(pairs.Places, place):
			member = s.at(arguments, place)
		case i >= 0:
			member = properties[i].Schema
		case s.IsClosed() && !pairs.Loose:
			return arguments, nil, fmt.Errorf("there is no argument %s; %s", name, offer(properties))
		case len(properties) > 0 && member.Kind == Any:
			undeclared = append(undeclared, name)
		}
		value, err := member.parsePair(text, n >= len(pairs.Values), pairs.Loose)
		if err != nil {
			return arguments, nil, fmt.Errorf("argument %s: %w", name, err)
		}
		if slices.Contains(pairs.Places, place) {
			arguments = arguments.WithAt(place, value)
		} else {
			arguments = arguments.With(name, value)
		}
	}
	return arguments, undeclared, nil
}

// at returns the schema of a place in a value.
func (s *Schema) at(value jsondoc.Value, place jsondoc.Path) *Schema {
	found, root := New(jsondoc.Value{}), NewField(s)
	root.Load(value)
	root.Walk("", func(path jsondoc.Path, field *Field) bool {
		if path == place {
			found = field.Schema
		}
		return path != place
	})
	return found
}

func (s *Schema) parsePair(text string, isPath, loose bool) (jsondoc.Value, error) {
	if isPath {
		content, err := s.ReadFile(text)
		if asString := jsondoc.NewString(content); err != nil || s.Fits(asString) {
			return asString, err
		}
		text = content
	}
	if s.Nullable && s.Kind == String && text == "null" {
		return jsondoc.MustParse(text), nil
	}
	value, err := s.Parse(text)
	if err != nil && loose {
		return parseLoosely(text)
	}
	return value, err
}

func offer(properties []Property) string {
	if len(properties) == 0 {
		return "it takes none"
	}
	names := make([]string, len(properties))
	for i, property := range properties {
		names[i] = property.Name
	}
	return "it takes " + strings.Join(names, ", ")
}
