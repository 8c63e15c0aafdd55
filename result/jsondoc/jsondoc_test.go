package jsondoc

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func TestOrderAndSpellingSurvive(t *testing.T) {
	v := MustParse(`{ "z": 150.50, "a": 9007199254740993, "m": [1e400, "x\"\\", {}], "é\n": null }`)
	var got []string
	for name, member := range v.Members() {
		got = append(got, name+"="+member.Raw())
	}
	if want := "z=150.50 a=9007199254740993 m=[1e400,\"x\\\"\\\\\",{}] é\n=null"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseErrorsHaveAPosition(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":2,}`:         "line 1, column 8",
		"{\n \"é\": nope}": "line 2, column 8",
		"":                 "line 1, column 1",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want an error at %s", text, err, want)
		}
	}
}

func TestWith(t *testing.T) {
	v := MustParse(`{"a":1,"b":2}`)
	for got, want := range map[Value]string{
		v.With("a", NewInt(3)):        `{"a":3,"b":2}`,
		v.With("<", NewString("&")):   `{"a":1,"b":2,"<":"&"}`,
		v.With("a", Value{}):          `{"b":2}`,
		v.Pick("b", "c"):              `{"b":2}`,
		Value{}.With("a", NewArray()): `{"a":[]}`,
	} {
		if got.Raw() != want {
			t.Errorf("got %s, want %s", got.Raw(), want)
		}
	}
}

func TestExcerptNeverCutsAnEscape(t *testing.T) {
	v := MustParse(`"a\u00e9\nb"`)
	for n, want := range map[int]string{1: "…", 5: "a…", 8: "aé…", 9: "aé…", 10: "aé\n…", 12: "aé\nb"} {
		if got := v.Excerpt(n); got != want {
			t.Errorf("Excerpt(%d) = %q, want %q", n, got, want)
		}
	}
}

func TestIndentationIsBounded(t *testing.T) {
	const depth = 5000
	if size := len(MustParse(strings.Repeat("[", depth) + strings.Repeat("]", depth)).Indented()); size > 120*depth {
		t.Errorf("%d levels take %d bytes", depth, size)
	}
}

// rebuild takes a value apart and puts it together again.
func rebuild(v Value) Value {
	switch v.Kind() {
	case Array:
		var elements []Value
		for _, element := range v.Elements() {
			elements = append(elements, rebuild(element))
		}
		return NewArray(elements...)
	case Object:
		var members []Member
		for name, member := range v.Members() {
			members = append(members, Member{name, rebuild(member)})
		}
		return NewObject(members...)
	}
	return v
}

func FuzzValue(f *testing.F) {
	for _, seed := range []string{`{"a":[1,{"b":"\\\""},[]],"":{}}`, `[["x:",":"],"\ud83d"]`, ` -0.10 `, `"\\"`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		v, err := Parse(text)
		if err != nil {
			return
		}
		if again := MustParse(v.Indented()); again != v {
			t.Fatalf("indenting %s gave %s", v.Raw(), again.Raw())
		}
		rebuilt := rebuild(v)
		if !json.Valid([]byte(rebuilt.Raw())) ||
			rebuild(rebuilt) != rebuilt && bytes.Equal(text, bytes.ToValidUTF8(text, nil)) {
			t.Fatalf("rebuilding %s gave %s", v.Raw(), rebuilt.Raw())
		}
		v.Excerpt(len(text)/2 + 1)
	})
}

func FuzzPath(f *testing.F) {
	f.Add(`a.b["c`, "x[0].y")
	f.Fuzz(func(t *testing.T, name, text string) {
		name = strings.ToValidUTF8(name, "")
		if NewObject().With(name, NewArray(NewInt(7))).At(Path("").Member(name).Element(0)) != NewInt(7) {
			t.Errorf("%s does not lead back", Path("").Member(name))
		}
		if changed := MustParse(`{"x":[{"y":1}]}`).WithAt(Path(text), NewInt(2)); !json.Valid([]byte(changed.Raw())) {
			t.Errorf("%q gave %s", text, changed.Raw())
		}
	})
}
