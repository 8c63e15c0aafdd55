package schema

import (
	"fmt"
	"strings"
	"testing"

	"mcploupe/result/jsondoc"
)

func TestValidationFindsOrSaysWhyNot(t *testing.T) {
	doubling := `"d30":{"type":"string"}`
	for level := range 30 {
		doubling += fmt.Sprintf(`,"d%d":{"anyOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, level, level+1)
	}
	const nullableRef = `{"properties":{"a":{"$ref":"#/$defs/n","nullable":true}},"$defs":{"n":{"type":"integer"}}}`
	backtracking := `"` + strings.Repeat("a", 60) + `!"`
	for name, c := range map[string]struct{ schema, value, violations, abandoned string }{
		"a digest is no number": {
			`{"items":{"type":"integer"},"title":"x:1e99999"}`, `["sha256:4e12345"]`, "0: it must be integer", "",
		},
		"a huge number":         {`{"maximum":1}`, `1e99999`, "", "exponent"},
		"a padded exponent":     {`{"maximum":1}`, `1e00002`, "at most 1", ""},
		"another document":      {`{"$ref":"other.json"}`, `1`, "", "other.json, which is never fetched"},
		"an invalid schema":     {`{"type":5}`, `1`, "", "cannot be used"},
		"a cycle":               {`{"$ref":"#"}`, `1`, "", "leads back"},
		"doubling alternatives": {`{"$ref":"#/$defs/d0","$defs":{` + doubling + `}}`, `1`, "", "steps"},
		"a slow plain pattern":  {`{"pattern":"^(a+)+$"}`, backtracking, "it must match", ""},
		"a slow look-ahead":     {`{"pattern":"^(?=a)(a+)+$"}`, backtracking, "", "backtracks"},
		"a nullable type":       {`{"items":{"type":"string","nullable":true}}`, `[null,"a"]`, "", ""},
		"a nullable enum":       {`{"enum":["a"],"nullable":true}`, `null`, "", ""},
		"a nullable reference":  {nullableRef, `{"a":null}`, "", ""},
		"nullable in components": {
			`{"$ref":"#/components/s/I","components":{"s":{"I":{"type":"integer","nullable":true}}}}`, `null`, "", "",
		},
		"nullable is not any": {nullableRef, `{"a":"x"}`, "a: it must be integer", ""},
		"a member named so":   {`{"properties":{"nullable":true},"type":"object"}`, `null`, "it must be object", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found, err := New(jsondoc.MustParse(c.schema)).Validate(t.Context(), jsondoc.MustParse(c.value))
			if (found == nil) != (c.violations == "") || !strings.Contains(fmt.Sprint(found), c.violations) {
				t.Errorf("the violations are %v", found)
			}
			if (err == nil) != (c.abandoned == "") || !strings.Contains(fmt.Sprint(err), c.abandoned) {
				t.Errorf("it was given up for %v", err)
			}
		})
	}
}

func TestAPairGivesNullOnlyWhereThatIsAllowed(t *testing.T) {
	s := New(jsondoc.MustParse(`{"properties":{
		"a":{"type":"string","nullable":true},"b":{"type":["string","null"]},"c":{"type":"string"}}}`))
	got, _, err := s.WithPairs(jsondoc.NewObject(), Pairs{Values: []string{"a=null", "b=null", "c=null"}})
	if got.Raw() != `{"a":null,"b":null,"c":"null"}` || err != nil {
		t.Errorf("got %s, %v", got.Raw(), err)
	}
}
