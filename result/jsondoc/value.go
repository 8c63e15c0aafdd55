// Package jsondoc holds JSON as it was written: members keep their order and
// numbers their spelling.
//
// A Value is a slice of validated, compact JSON text and is taken apart on
// demand, so a document costs no memory beyond its own bytes.
package jsondoc

import (
	"encoding/json"
	"iter"
	"strconv"
	"strings"
)

// Kind is the JSON type of a Value.
type Kind uint8

// The kinds. Missing is the zero Value, which Get returns for an absent member.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// A Value is an immutable JSON value. Its accessors never fail: asked for
// something that is not there, they return a zero value.
type Value struct{ raw string }

// Raw returns the value's compact JSON text.
func (v Value) Raw() string { return v.raw }

// Exists reports whether v is anything but Missing.
func (v Value) Exists() bool { return v.raw != "" }

// IsTrue reports whether v is the literal true.
func (v Value) IsTrue() bool { return v.raw == "true" }

// IsFalse reports whether v is the literal false.
func (v Value) IsFalse() bool { return v.raw == "false" }

// IsFilled reports whether v is an array or object with something in it.
func (v Value) IsFilled() bool { return v.Kind() >= Array && len(v.raw) > 2 }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.raw == "" {
		return Missing
	}
	switch v.raw[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Str returns the content of a string, and "" for any other kind.
func (v Value) Str() string {
	if v.Kind() != String {
		return ""
	}
	return unquote(v.raw)
}

// Text returns the content of a string, and the JSON text of any other kind.
func (v Value) Text() string {
	if v.Kind() == String {
		return unquote(v.raw)
	}
	return v.raw
}

// Excerpt is Text for at most the first n bytes as written, in a time that
// does not depend on the rest. It ends in an ellipsis if there is more.
func (v Value) Excerpt(n int) string {
	if len(v.raw) <= n {
		return v.Text()
	}
	excerpt := strings.ToValidUTF8(v.raw[:n], "")
	if v.Kind() == String {
		for len(excerpt) > 1 && !json.Valid([]byte(excerpt+`"`)) { // back out of a cut escape
			excerpt = excerpt[:len(excerpt)-1]
		}
		excerpt = unquote(excerpt + `"`)
	}
	return excerpt + "…"
}

// Float returns the float nearest to a number, and 0 for any other kind or
// for a number too large to have one.
func (v Value) Float() float64 {
	f, err := strconv.ParseFloat(v.raw, 64)
	if err != nil {
		return 0
	}
	return f
}

// Get returns an object's member. Of several with one name the last counts,
// as in JavaScript.
func (v Value) Get(name string) Value {
	var found Value
	for key, member := range v.Members() {
		if key == name {
			found = member
		}
	}
	return found
}

// Members yields an object's members in the order written.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		for at := 1; at < len(v.raw)-1; {
			colon := stringEnd(v.raw, at)
			end := valueEnd(v.raw, colon+1)
			if !yield(unquote(v.raw[at:colon]), Value{v.raw[colon+1 : end]}) {
				return
			}
			at = end + 1
		}
	}
}

// Elements yields an array's elements with their indexes.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != Array {
			return
		}
		for i, at := 0, 1; at < len(v.raw)-1; i++ {
			end := valueEnd(v.raw, at)
			if !yield(i, Value{v.raw[at:end]}) {
				return
			}
			at = end + 1
		}
	}
}

// List returns an array's elements.
func (v Value) List() []Value {
	var list []Value
	for _, element := range v.Elements() {
		list = append(list, element)
	}
	return list
}

// MarshalJSON returns the text unchanged, and null for a missing value.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.raw == "" {
		return []byte("null"), nil
	}
	return []byte(v.raw), nil
}

// ScalarAt returns the string or number that starts at an offset of valid JSON text, which need not be compact.
func ScalarAt(text string, start int) Value {
	if text[start] == '"' {
		return Value{text[start:stringEnd(text, start)]}
	}
	rest := text[start:]
	return Value{rest[:len(rest)-len(strings.TrimLeft(rest, "+-.0123456789eE"))]}
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var s string
	_ = json.Unmarshal([]byte(quoted), &s) // validated by Parse
	return s
}

// stringEnd returns the offset just past the string that opens at start.
func stringEnd(raw string, start int) int {
	// Most strings are short, and end sooner than a bulk search starts.
	at := start + 1
	for ; at < start+24 && raw[at] != '\\'; at++ {
		if raw[at] == '"' {
			return at + 1
		}
	}
	for {
		at += strings.IndexByte(raw[at:], '"')
		backslashes := 0
		for raw[at-1-backslashes] == '\\' {
			backslashes++
		}
		at++
		if backslashes%2 == 0 {
			return at
		}
	}
}

// valueEnd returns the offset just past the value that opens at start.
func valueEnd(raw string, start int) int {
	depth := 0
	for at := start; at < len(raw); at++ {
		switch raw[at] {
		case '"':
			at = stringEnd(raw, at) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth == 0 {
				return at
			}
			depth--
		case ',':
			if depth == 0 {
				return at
			}
		}
	}
	return len(raw)
}
