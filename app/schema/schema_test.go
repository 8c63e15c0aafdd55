package schema

import (
	"fmt"
	"strings"
	"testing"

	"mcploupe/result/jsondoc"
)

func TestTypedTextTakesTheSchemasType(t *testing.T) {
	const stringOrInteger = `{"type":["string","integer"]}`
	for _, c := range []struct{ schema, text, want string }{
		{`{"type":"string"}`, "01234", `"01234"`},
		{`{"type":"string"}`, " true ", `" true "`},
		{`{"anyOf":[{"type":"string"},{"type":"null"}]}`, "null", `"null"`},
		{`{"type":"integer"}`, "9007199254740993", "9007199254740993"},
		{`{"type":"integer"}`, " +007 ", "7"},
		{`{"type":"integer"}`, "1.5e1", "1.5e1"},
		{`{"type":"integer"}`, "1.5", "error: 1.5 is not a whole number"},
		{`{"type":"integer"}`, "seven", `error: "seven" is not a number`},
		{`{"type":"number"}`, "150.50", "150.50"},
		{`{"type":"number"}`, "-.5", "-0.5"},
		{`{"type":"number"}`, "1,5", "error: write a number without commas"},
		{`{"type":"boolean"}`, "TRUE", "true"},
		{`{"type":"boolean"}`, "1", `error: "1" is not true or false`},
		{`{"type":["integer","null"]}`, "null", "null"},
		{`{"enum":["1",2]}`, "1", `"1"`},
		{`{"enum":["1",2]}`, "2", `2`},
		{`{"$ref":"#/$defs/a~1b","$defs":{"a/b":{"allOf":[{"type":"integer"}]}}}`, "5", "5"},
		{`{"type":"array"}`, `["a", 0.10]`, `["a",0.10]`},
		{`{"type":"array"}`, `5`, "error: want a JSON list"},
		{stringOrInteger, "5", "5"},
		{stringOrInteger, "05", `"05"`},
		{stringOrInteger, "true", `"true"`},
		{`true`, "hello", `"hello"`},
		{`true`, `{"a":2,}`, "error: not valid JSON"},
		{`{"$ref":"https://example.com/schema"}`, "5", "5"},
		{`{"$ref":"#"}`, "5", "5"},
		{`{"allOf":[{"$ref":"#"},{"$ref":"#"}],"anyOf":[{"$ref":"#"}]}`, "5", "5"},
	} {
		value, err := New(jsondoc.MustParse(c.schema)).Parse(c.text)
		got := value.Raw()
		if err == nil && got != c.want || err != nil && !strings.HasPrefix("error: "+err.Error(), c.want) {
			t.Errorf("%s with %q: got %s, %v; want %s", c.schema, c.text, got, err, c.want)
		}
	}
}

func TestOutline(t *testing.T) {
	s := New(jsondoc.MustParse(`{"type":"object","required":["z"],"properties":{
		"z":{"$ref":"#/$defs/Node"},
		"a":{"type":"array","items":{"enum":["x","y"]},"minItems":1},
		"pay":{"oneOf":[{"properties":{"kind":{"const":"card"}}},{"type":"null"},{"type":"integer","title":"Days"}]}},
		"$defs":{"Node":{"type":"object","properties":{"n":{"type":"integer","minimum":0.10,"default":3},
		"next":{"$ref":"#/$defs/Node"}}}}}`))
	var got strings.Builder
	for _, row := range s.Outline() {
		fmt.Fprintf(&got, "%d %s %t %s %s %v\n", row.Depth, row.Name, row.Required, row.TypeName(), row.ChoiceList(),
			row.Constraints())
	}
	const want = `0 z true object  []
1 n false integer  [≥ 0.10 default 3]
1 next false object  []
0 a false list of choice x, y [at least 1]
0 pay false object or integer or null  []
1 as card false object  []
2 kind false constant card []
`
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestEnumNamesAreTheChoicesTitles(t *testing.T) {
	choices := New(jsondoc.MustParse(`{"enum":[null,"s","l"],"enumNames":["None","Small","Large"]}`)).Choices
	if len(choices) != 2 || choices[0].Title != "Small" || choices[1].Title != "Large" {
		t.Errorf("got %v", choices)
	}
}
