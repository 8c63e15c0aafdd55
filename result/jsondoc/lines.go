package jsondoc

import (
	"iter"
	"strings"
)

// maxIndent keeps indented text linear in the size of a deeply nested value.
const maxIndent = 24

// A Line is one line of a value's indented form.
type Line struct {
	Depth int
	Key   string // a member's quoted name, or ""
	Rest  string // a scalar or a bracket, with its comma
}

// String returns the line with two spaces for each level.
func (l Line) String() string {
	indent := strings.Repeat("  ", l.Depth)
	if l.Key == "" {
		return indent + l.Rest
	}
	return indent + l.Key + ": " + l.Rest
}

// Lines yields the value's indented form in one pass.
func (v Value) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		raw, depth := v.raw, 0
		for at := 0; at < len(raw); {
			var key string
			if raw[at] == '"' {
				if end := stringEnd(raw, at); end < len(raw) && raw[end] == ':' {
					key, at = raw[at:end], end+1
				}
			}
			end, lineDepth := at+1, depth
			switch c := raw[at]; {
			case c == ']' || c == '}':
				depth--
				lineDepth--
			case (c == '[' || c == '{') && raw[end] != ']' && raw[end] != '}':
				depth++
			default:
				end = valueEnd(raw, at)
			}
			if end < len(raw) && raw[end] == ',' {
				end++
			}
			if !yield(Line{min(lineDepth, maxIndent), key, raw[at:end]}) {
				return
			}
			at = end
		}
	}
}

// Indented returns the value's indented form, with no final newline.
func (v Value) Indented() string {
	var text strings.Builder
	for line := range v.Lines() {
		if text.Len() > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(line.String())
	}
	return text.String()
}
