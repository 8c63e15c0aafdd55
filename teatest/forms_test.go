package teatest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func sent(arguments string) string { return "got " + regexp.QuoteMeta(arguments) + " " }

func TestWhatIsSentIsWhatWasMeant(t *testing.T) {
	t.Parallel()
	const nullable, colours = `{"anyOf":[{"type":"string"},{"type":"null"}],"default":null}`,
		`{"type":"array","items":{"enum":["red","green","blue"]}}`
	const object = `{"type":"object","required":["name"],"properties":{"name":{"type":"string"},` +
		`"n":{"type":"integer"}}}`
	for name, c := range map[string]struct {
		schema   string
		required bool
		keys     string
		want     string
	}{
		"optional list, untouched":      {`{"type":"array"}`, false, "", `{}`},
		"optional list, only looked at": {`{"type":"array"}`, false, "space", `{}`},
		"optional list, emptied again":  {`{"type":"array"}`, false, "space tab enter x ctrl+x", `{}`},
		"optional list, set to empty":   {`{"type":"array"}`, false, "ctrl+n", `{"a":[]}`},
		"optional integer, cleared":     {`{"type":"integer"}`, false, "12 backspace backspace", `{}`},
		"optional string, cleared":      {`{"type":"string"}`, false, "x backspace", `{}`},
		"optional string, set to empty": {`{"type":"string"}`, false, "ctrl+n", `{"a":""}`},
		"optional default, untouched":   {`{"type":"integer","default":5}`, false, "", `{}`},
		"optional object, looked at":    {object, false, "space", `{}`},
		"optional object, filled in":    {object, false, "space tab tab 1", `{"a":{"name":"","n":1}}`},
		"required string, blank":        {`{"type":"string"}`, true, "", `{"a":""}`},
		"required default":              {`{"type":"integer","default":5}`, true, "", `{"a":5}`},
		"nullable, typed":               {nullable, false, "abc", `{"a":"abc"}`},
		"nullable, typed null":          {nullable, false, "null", `{"a":"null"}`},
		"nullable, set to null":         {nullable, false, "ctrl+n ctrl+n", `{"a":null}`},
		"nullable by type list":         {`{"type":["integer","null"]}`, false, "ctrl+n", `{"a":null}`},
		"null, then unset":              {`{"type":["integer","null"]}`, false, "ctrl+n ctrl+n", `{}`},
		"$ref to an object":             {`{"$ref":"#/$defs/o"}`, true, "tab x", `{"a":{"name":"x"}}`},
		"recursive $ref": {
			`{"$ref":"#/$defs/r"}`, true, "tab tab space tab deep", `{"a":{"next":{"s":"deep"}}}`,
		},
		"allOf": {
			`{"allOf":[{"$ref":"#/$defs/o"},{"properties":{"z":{"type":"boolean"}}}]}`, true, "tab x tab tab t",
			`{"a":{"name":"x","z":true}}`,
		},
		"one of several enums":      {colours, false, "space", `{"a":["red"]}`},
		"enums in the order ticked": {colours, false, "b space r space g space space", `{"a":["blue","red"]}`},
		"a large integer":           {`{"type":"integer"}`, false, "9007199254740993", `{"a":9007199254740993}`},
		"zero":                      {`{"type":"integer"}`, false, "0", `{"a":0}`},
		"false":                     {`{"type":"boolean"}`, false, "f", `{"a":false}`},
		"digits in a string":        {`{"type":"string"}`, false, "01234", `{"a":"01234"}`},
		"true in a string":          {`{"type":"string"}`, false, "true", `{"a":"true"}`},
		"lines in a string":         {`{"type":"string"}`, false, "a ctrl+j b up x", `{"a":"ax\nb"}`},
		"a constant":                {`{"const":"v1"}`, true, "", `{"a":"v1"}`},
		"a boolean schema":          {`true`, false, "[1]", `{"a":[1]}`},
		"a list, reordered": {
			`{"type":"array","items":{"type":"integer"}}`, true,
			"tab enter 1 tab enter 2 tab enter 3 alt+up alt+up down ctrl+x", `{"a":[3,2]}`,
		},
		"a list, typed straight in": {
			`{"type":"array","items":{"type":"string"}}`, true, "tab q enter ? enter enter enter", `{"a":["q","?"]}`,
		},
		"a map": {
			`{"type":"object","additionalProperties":{"type":"number"}}`, true, "tab enter k tab 1.50",
			`{"a":{"k":1.50}}`,
		},
		"a tuple": {
			`{"type":"array","prefixItems":[{"type":"string"},{"type":"integer"}]}`, true, "tab 1 tab 1",
			`{"a":["1",1]}`,
		},
		"a tuple in draft 7": {
			`{"type":"array","items":[{"type":"boolean"}]}`, true, "tab t", `{"a":[true]}`,
		},
		"a variant": {`{"oneOf":[{"type":"integer"},{"properties":{"kind":{"const":"k"},` +
			`"s":{"type":"string"}},"type":"object"}]}`, false, "space tab 7 up space tab tab x",
			`{"a":{"kind":"k","s":"x"}}`},
		"a variant that is a string": {
			`{"anyOf":[{"type":"integer"},{"type":"string"}]}`, false, "s tab 7", `{"a":"7"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			required := map[bool]string{true: `"a"`}[c.required]
			j := launchFaulty(t, "-tools-only", "-schema", `{"type":"object","required":[`+required+`],
		"properties":{"a":`+c.schema+`},
				"$defs":{"o":`+object+`,"r":{"type":"object","properties":{"s":{"type":"string"},
		"next":{"$ref":"#/$defs/r"}}}}}`)
			j.See("› echo").Press("enter").Press(strings.Fields(c.keys)...).Press("ctrl+r").See(sent(c.want))
		})
	}
}

func TestUnsetEmptyAndNullLookDifferent(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema",
		`{"properties":{"a":{"type":["string","null"],"description":"Some words","maxLength":5,"default":"x"}}}`)
	j.Open("echo").See("› a +not set", "string or null · length ≤ 5 · default x · Some words")
	j.Press("ctrl+n").See(`› a +""`).Press("ctrl+n").See("› a +null").Press("ctrl+n").See("› a +not set")
}

func TestJSONAndFieldsAreTheSameValue(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema", `{"properties":{"a":{"type":"integer"},"s":{"type":"string"}}}`)
	j.Open("echo").Press("1", "ctrl+t").See(`"a": 1`)
	j.Press("left", "left", "backspace", "2,", "ctrl+r").See("line 3, column 1", "!send anyway", "!History 1")
	j.Press("ctrl+t").See("line 3, column 1").Press(`"more":[0.10]`, "ctrl+t").See("› a +2", "name +more")
	j.Press("tab").Paste("x\r\n\ty").Press("ctrl+r").See(sent(`{"a":2,"s":"x\n\ty","more":[0.10]}`))
}

func TestAViolationIsMarkedAndCanBeSentAnyway(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema", `{"properties":{"s":{"type":"string"},"in":{"type":"object","required":["n"],`+
		`"properties":{"n":{"type":"integer","minimum":5}}}}}`)
	j.Open("echo").Press("tab", "space", "tab", "1", "up", "space", "up", "ctrl+r").
		See(`›   n \* +1`, "✕ it must be at least 5", "send anyway", "!History 1")
	j.Press("0").See("!✕").Press("x").See("is not a number")
	j.Press("ctrl+y").See(sent(`{"in":{"n":"10x"}}`)).Press("yc")
	j.Until("the command has --no-validate", func() bool {
		return strings.Contains(j.clipboard(), `--args '{"in":{"n":"10x"}}' --no-validate -- `)
	})
}

func TestLoadingAFieldFromAFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "two bytes")
	writeFile(t, path, content("hi"))
	j := launchFaulty(t, "-schema",
		`{"properties":{"text":{"type":"string"},"data":{"type":"string","contentEncoding":"base64"}}}`)
	j.Open("echo").Press("ctrl+l", "/no/such/file", "enter").See("Not loaded")
	j.Press("ctrl+l").Paste(path).Press("enter").See("two bytes · 2 B")
	j.Press("tab", "ctrl+l").Paste("'" + path + "'").Press("enter").See("two bytes · 4 B").Press("enter").
		See(sent(`{"text":"hi","data":"aGk="}`))
}

func TestTheServersCompletionsAreOffered(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("tasting_notes").See("Morning Post  ·  Night Shift").Press("n").
		See("Night Shift  ·  Nyeri AA", "!Morning Post")
	j.Press("ctrl+p", "ctrl+p", "ctrl+r").See("our Nyeri AA")
	j.Open("customers").Press("w").See("west", "!south  ·").See("ctrl\\+p").Press("ctrl+p", "enter").
		See("Platform Four")
}

func TestARequiredDefaultCanBeLeftOut(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema", `{"required":["n"],"properties":{"n":{"type":"integer","default":3}}}`)
	j.Open("echo").Press("ctrl+t", "ctrl+u", "{", "}", "ctrl+t").See(`n \* +not set`).Press("ctrl+y").See(sent(`{}`))
}

func TestEnterDoesNotRunAHalfMadeItem(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema", `{"properties":{"s":{"type":"string"}},"additionalProperties":{"type":"string"}}`)
	j.Open("echo").Press("x", "ctrl+r").See(sent(`{"s":"x"}`))
	j.Press("e", "tab", "enter", "tab", "v", "ctrl+r").See("give this a name", "History 1")
	j.Press("up", "k", "enter").See("› +value", "History 1").Press("ctrl+r").See(sent(`{"s":"x","k":"v"}`))
}
