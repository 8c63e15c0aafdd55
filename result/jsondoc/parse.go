package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Parse validates one JSON value, which may follow a byte-order mark. An
// error names the line and column.
func Parse(text []byte) (Value, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var compact bytes.Buffer
	if json.Compact(&compact, text) == nil {
		return Value{compact.String()}, nil
	}
	// Only Unmarshal says where the fault is.
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:syntax.Offset]
		line := bytes.Count(before, []byte("\n")) + 1
		column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		err = fmt.Errorf("line %d, column %d: %w", line, max(column, 1), err)
	}
	return Value{}, err
}

// MustParse is Parse for text that is known to be valid.
func MustParse(text string) Value {
	v, err := Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return v
}

// InText returns the object or list that a text consists of, or a missing value.
func InText(text string) Value {
	text = strings.TrimLeft(text, " \t\r\n\ufeff")
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return Value{}
	}
	value, _ := Parse([]byte(text))
	return value
}

// UnmarshalJSON keeps the text as it is written.
func (v *Value) UnmarshalJSON(text []byte) (err error) {
	*v, err = Parse(text)
	return err
}
