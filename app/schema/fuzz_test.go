package schema

import (
	"encoding/json"
	"testing"

	"mcploupe/result/jsondoc"
)

func FuzzSchemaAndTypedText(f *testing.F) {
	f.Add(`{"properties":{"a":{"oneOf":[{"$ref":"#"},{"type":["integer","null"]}]},"p":{"writeOnly":true}},`+
		`"required":["a"]}`, `{"a":{"a":1},"p":"x"}`, "a=+01.e3")
	f.Add(`{"allOf":[{"$ref":"#/$defs/a"}],"$defs":{"a":{"additionalProperties":{"prefixItems":[{"enum":[1]}],`+
		`"items":true}}}}`, `{"k":[1,"b"]}`, "k=[1]")
	f.Fuzz(func(t *testing.T, document, value, pair string) {
		parsed, err := jsondoc.Parse([]byte(document))
		given, valueErr := jsondoc.Parse([]byte(value))
		if err != nil || valueErr != nil || given.Kind() != jsondoc.Object {
			return
		}
		s := New(parsed)
		_, _ = s.Outline(), s.Titles()
		field := NewField(s)
		field.Load(given)
		loaded, _ := field.Value()
		masked, _ := s.MaskSecrets(given)
		typed, _, _ := s.WithPairs(given, Pairs{Values: []string{"x" + pair + "="}})
		whole, _ := s.Parse(pair)
		for _, made := range []jsondoc.Value{loaded, masked, typed, whole, s.Example()} {
			if made.Exists() && !json.Valid([]byte(made.Raw())) {
				t.Errorf("it made %s", made.Raw())
			}
		}
	})
}
