package schema

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"mcploupe/result/jsondoc"
)

// everything has each kind of schema that a form has an editor for.
const everything = `{"type":"object","required":["s","node","other"],"additionalProperties":{"type":"integer"},
		"properties":{
	"s":{"type":"string","minLength":1},"n":{"type":["integer","null"],"minimum":1,"default":3},
		"b":{"type":"boolean","default":true},"any":true,
	"node":{"$ref":"#/definitions/Node"},"other":{"type":"object","default":{"n":1},"required":["n"],
		"properties":{"n":{"default":1}}},
	"flags":{"type":"array","items":{"enum":["red","green"]}},
	"pair":{"type":"array","items":[{"type":"string"},{"type":"number"}],"additionalItems":false},
	"list":{"type":"array","items":{"allOf":[{"$ref":"#/definitions/Node"},{"properties":{"code":{"type":"string",
		"pattern":"^(?!0)\\d+$"}}}]}},
	"pay":{"oneOf":[{"type":"object","properties":{"kind":{"const":"card"},"s":{"type":"string","maxLength":4}},
		"required":["kind"]},{"type":"object","properties":{"kind":{"const":"bill"},"n":{"type":"integer"}},
		"required":["kind"]},{"type":"string"}]}},
	"definitions":{"Node":{"type":"object","properties":{"s":{"type":"string"},"node":{"$ref":"#/definitions/Node"}}}}}`

func randomValue(random *rand.Rand, depth int) jsondoc.Value {
	scalars := []string{
		`""`, `" "`, `"red"`, `"card"`, `"bill"`, `"5"`, `"true"`, `"null"`, `"{"`, `"a\nb\t"`, `0`, `1.50`,
		`9007199254740993`, `false`, `null`,
	}
	switch pick := random.IntN(4); {
	case depth > 0 && pick == 0:
		elements := make([]jsondoc.Value, random.IntN(4))
		for i := range elements {
			elements[i] = randomValue(random, depth-1)
		}
		return jsondoc.NewArray(elements...)
	case depth > 0 && pick == 1 || depth == 3:
		object := jsondoc.NewObject()
		names := []string{"s", "n", "b", "any", "node", "flags", "pair", "list", "pay", "kind", "other", ""}
		for range random.IntN(6) {
			object = object.With(names[random.IntN(len(names))], randomValue(random, depth-1))
		}
		return object
	}
	return jsondoc.MustParse(scalars[random.IntN(len(scalars))])
}

func TestAnyValueComesBackOutOfTheForm(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 0)), New(jsondoc.MustParse(everything))
	unordered := func(v jsondoc.Value) (decoded any) {
		decoder := json.NewDecoder(strings.NewReader(v.Raw()))
		decoder.UseNumber()
		_ = decoder.Decode(&decoded)
		return decoded
	}
	for range 3000 {
		want, form := randomValue(random, 3), NewField(s)
		if want.Kind() != jsondoc.Object {
			continue
		}
		form.Load(want)
		if got, _ := form.Value(); !reflect.DeepEqual(unordered(got), unordered(want)) {
			t.Fatalf("loaded %s\n   got %s", want.Raw(), got.Raw())
		}
	}
}

func TestViolationsAreAtTheirFields(t *testing.T) {
	s := New(jsondoc.MustParse(everything))
	for arguments, want := range map[string]string{
		`{"s":"a","node":{},"pair":["a",1],"pay":"cash"}`: "[]",
		`{"s":"a"}`:                         "[node: this is required]",
		`{"s":"a","node":{},"n":0}`:         "[n: it must be at least 1]",
		`{"s":"a","node":{"node":{"s":1}}}`: "[node.node.s: it must be string, not number]",
		`{"s":"a","node":{},"list":[{"code":"1"},{"code":"01"}]}`:       `[list.1.code: it must match ^(?!0)\d+$]`,
		`{"s":"a","node":{},"pay":{"kind":"card","s":"too long"}}`:      "[pay.s: it can have at most 4 characters]",
		`{"s":"a","node":{},"pay":{"kind":"bill","n":"x","s":"long!"}}`: "[pay.n: it must be integer, not string]",
	} {
		got := fmt.Sprint(violations(t, s, jsondoc.MustParse(arguments).With("other", jsondoc.MustParse(`{"n":1}`))))
		if got != want {
			t.Errorf("%s: got %s, want %s", arguments, got, want)
		}
	}
}

func TestASchemaThatCannotBeUnderstoodLeavesItsToolCallable(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a $ref was fetched")
	}))
	defer server.Close()
	for _, document := range []string{
		`{"properties":{"a":{"$ref":"` + server.URL + `"}}}`, `{"properties":{"a":{"$ref":"file:///etc/hostname"}}}`,
		`{"$ref":"#"}`,
		`{"type":"object","properties":{"a":{"type":"wibble"}},"required":"a"}`, `{"properties":{"a":{"pattern":"("}}}`,
		`{"properties":{"a":{"minimum":1e999999999}}}`, `"nonsense"`, `null`,
	} {
		s, arguments := New(jsondoc.MustParse(document)), jsondoc.MustParse(`{"a":[1]}`)
		form := NewField(s)
		form.Load(arguments)
		if got, problems := form.Value(); got != arguments || problems != nil || violations(t, s, arguments) != nil {
			t.Errorf("%s: got %s, %v, %v", document, got.Raw(), problems, violations(t, s, arguments))
		}
	}
}

func TestSecretsAreFoundWhereverTheSchemaPutsThem(t *testing.T) {
	s := New(jsondoc.MustParse(`{"$defs":{"Pin":{"type":"string","format":"password"}},"properties":{
		"a":{"anyOf":[{"$ref":"#/$defs/Pin"},{"type":"null"}]},
		"list":{"items":{"oneOf":[{"type":"integer"},{"properties":{"k":{"writeOnly":true}}}]}},
		"map":{"additionalProperties":{"$ref":"#/$defs/Pin"}}}}`))
	kept, secrets := s.MaskSecrets(
		jsondoc.MustParse(`{"a":"1","list":[7,{"k":2,"j":8}],"map":{"x":"3"},"db_password":"4","page_token":"9"}`))
	const want = `{"a":"***","list":[7,{"k":"***","j":8}],"map":{"x":"***"},"db_password":"***","page_token":"9"}`
	if kept.Raw() != want || len(secrets) != 4 || secrets[1].Path != "list[1].k" {
		t.Errorf("kept %s, without %v", kept.Raw(), secrets)
	}
}

func violations(t *testing.T, s *Schema, value jsondoc.Value) []Violation {
	found, _ := s.Validate(t.Context(), value)
	return found
}
