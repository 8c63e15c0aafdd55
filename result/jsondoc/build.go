package jsondoc

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Member is one name and value of an object.
type Member struct {
	Name  string
	Value Value
}

// NewString returns s as a JSON string.
func NewString(s string) Value {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError }) {
		return Value{`"` + s + `"`}
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return Value{strings.TrimSuffix(quoted.String(), "\n")}
}

// NewInt returns n as a JSON number.
func NewInt(n int64) Value { return Value{strconv.FormatInt(n, 10)} }

// NewArray returns an array of the elements, none of which may be missing.
func NewArray(elements ...Value) Value {
	raws := make([]string, len(elements))
	for i, element := range elements {
		raws[i] = element.raw
	}
	return Value{"[" + strings.Join(raws, ",") + "]"}
}

// NewObject returns an object of the members, less those whose value is missing.
func NewObject(members ...Member) Value {
	var raw strings.Builder
	raw.WriteByte('{')
	for _, member := range members {
		if !member.Value.Exists() {
			continue
		}
		if raw.Len() > 1 {
			raw.WriteByte(',')
		}
		raw.WriteString(NewString(member.Name).raw)
		raw.WriteByte(':')
		raw.WriteString(member.Value.raw)
	}
	raw.WriteByte('}')
	return Value{raw.String()}
}

// With returns the object with one member replaced in place, or else added
// at the end. A missing value removes the member.
func (v Value) With(name string, value Value) Value {
	var members []Member
	for key, member := range v.Members() {
		if key == name {
			member, value = value, Value{}
		}
		members = append(members, Member{key, member})
	}
	return NewObject(append(members, Member{name, value})...)
}

// Pick returns an object of only the named members.
func (v Value) Pick(names ...string) Value {
	members := make([]Member, len(names))
	for key, member := range v.Members() {
		for i, name := range names {
			if key == name {
				members[i] = Member{key, member}
			}
		}
	}
	return NewObject(members...)
}

// FromCell returns the text of a spreadsheet's cell as it was written: missing
// if it is empty, a number if JSON would spell one just so, and otherwise a string.
func FromCell(text string) Value {
	switch {
	case text == "":
		return Value{}
	case (Value{text}).Kind() == Number && text == strings.TrimSpace(text) && json.Valid([]byte(text)):
		return Value{text}
	}
	return NewString(text)
}

// Without returns the object less the named members.
func (v Value) Without(names ...string) Value {
	var members []Member
	for name, member := range v.Members() {
		if !slices.Contains(names, name) {
			members = append(members, Member{name, member})
		}
	}
	return NewObject(members...)
}

// MapScalars returns the value with each scalar in it replaced, in one pass. key is a member's quoted
// name. The names are replaced too, and for those key is NameKey.
func (v Value) MapScalars(replace func(key string, scalar Value) Value) Value {
	var out strings.Builder
	for line := range v.Lines() {
		if line.Key != "" {
			out.WriteString(replace(NameKey, Value{line.Key}).raw + ":")
		}
		token := strings.TrimSuffix(line.Rest, ",")
		if strings.ContainsAny(token[:1], "[]{}") {
			out.WriteString(line.Rest)
		} else {
			out.WriteString(replace(line.Key, Value{token}).raw + line.Rest[len(token):])
		}
	}
	return Value{out.String()}
}

// NameKey is how MapScalars tells a member's name from a value.
const NameKey = "name of a member"

// ASCII returns JSON text with every other character escaped, as Python writes it.
func ASCII(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit < utf8.RuneSelf {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// NewFloat returns a finite number.
func NewFloat(n float64) Value { return Value{strconv.FormatFloat(n, 'g', -1, 64)} }

// NewStrings returns a list of strings.
func NewStrings(texts []string) Value {
	values := make([]Value, len(texts))
	for i, text := range texts {
		values[i] = NewString(text)
	}
	return NewArray(values...)
}

// NewFacts returns an object of names and strings in turn, less the strings that are empty.
func NewFacts(pairs ...string) Value {
	var members []Member
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			members = append(members, Member{Name: pair[0], Value: NewString(pair[1])})
		}
	}
	return NewObject(members...)
}
