package schema

import (
	"fmt"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

// WithPairs returns an object of arguments with name=value pairs added, each
// typed by the schema. undeclared lists the names that the schema allows but does not describe.
func (s *Schema) WithPairs(arguments jsondoc.Value, pairs []string) (_ jsondoc.Value, undeclared []string, _ error) {
	properties := s.Properties()
	for _, variant := range s.Variants() {
		properties = append(properties, variant.Properties()...)
	}
	given := map[string]bool{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		if given[name] {
			return arguments, nil, fmt.Errorf("argument %s is given twice; write a list as JSON, such as '%s=[1,2]'", name, name)
		}
		given[name] = true

		member := s.Extra()
		switch i := slices.IndexFunc(properties, func(p Property) bool { return p.Name == name }); {
		case i >= 0:
			member = properties[i].Schema
		case s.IsClosed():
			return arguments, nil, fmt.Errorf("there is no argument %s; %s", name, offer(properties))
		case len(properties) > 0 && member.Kind == Any:
			undeclared = append(undeclared, name)
		}
		value, err := member.Parse(text)
		if err != nil {
			return arguments, nil, fmt.Errorf("argument %s: %w", name, err)
		}
		arguments = arguments.With(name, value)
	}
	return arguments, undeclared, nil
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
