package schema

import (
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

var (
	// These keywords hold data. Any other may hold a schema, even one that is unknown, since a $ref can lead there.
	dataKeywords = []string{"const", "enum", "default", "examples", "example"}
	// These hold schemas by name.
	namedSchemaKeywords = []string{
		"properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies",
	}
	// These can refuse null. Others, such as minLength and properties, pass over it.
	nullRefusingKeywords = []string{
		"type", "enum", "const", "$ref", "allOf", "anyOf", "oneOf", "not", "if", "then", "else",
	}
)

// withNullTypes returns a schema with OpenAPI's "nullable": true put as JSON Schema puts "or null".
func withNullTypes(written jsondoc.Value) jsondoc.Value {
	if !strings.Contains(written.Raw(), `"nullable":true`) {
		return written
	}
	if written.Kind() == jsondoc.Array {
		schemas := written.List()
		for i, inner := range schemas {
			schemas[i] = withNullTypes(inner)
		}
		return jsondoc.NewArray(schemas...)
	}
	rewritten := mapMembers(written, func(keyword string, value jsondoc.Value) jsondoc.Value {
		switch {
		case slices.Contains(dataKeywords, keyword):
			return value
		case slices.Contains(namedSchemaKeywords, keyword):
			return mapMembers(value, func(_ string, inner jsondoc.Value) jsondoc.Value { return withNullTypes(inner) })
		}
		return withNullTypes(value)
	})
	if !written.Get("nullable").IsTrue() {
		return rewritten
	}
	choice := jsondoc.NewArray(rewritten.Pick(nullRefusingKeywords...), jsondoc.MustParse(`{"type":"null"}`))
	return rewritten.Without(nullRefusingKeywords...).With("anyOf", choice)
}

// mapMembers leaves a value that is no object as it is.
func mapMembers(object jsondoc.Value, replace func(name string, value jsondoc.Value) jsondoc.Value) jsondoc.Value {
	if object.Kind() != jsondoc.Object {
		return object
	}
	var members []jsondoc.Member
	for name, value := range object.Members() {
		members = append(members, jsondoc.Member{Name: name, Value: replace(name, value)})
	}
	return jsondoc.NewObject(members...)
}
