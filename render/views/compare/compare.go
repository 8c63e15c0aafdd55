// Package compare shows how two texts or JSON values differ, line by line.
package compare

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// Of returns the lines that differ, with a few around them, or nil if none do.
func Of(before, after jsondoc.Value) render.Content {
	if lines := Values(before, after); lines != nil {
		return Content(lines)
	}
	return nil
}

// Values returns the lines that differ, with a few around them. Each starts with -, +, a space, or @ for a gap.
func Values(before, after jsondoc.Value) []string {
	return Texts(string(spell(before)), string(spell(after)))
}

// Texts is Values for plain text.
func Texts(before, after string) []string {
	_, changes, differ := strings.Cut(string(diff.Diff("before", []byte(before), "after", []byte(after))), "@@")
	if !differ {
		return nil
	}
	return strings.Split(strings.TrimSuffix(changes, "\n"), "\n")[1:]
}

// Content draws the lines of a difference.
func Content(lines []string) render.Content {
	var stack render.Stack
	for _, line := range lines {
		switch role := map[byte]render.Role{'-': render.Error, '+': render.Good, ' ': render.Muted}; line[0] {
		case '@':
			stack = append(stack, render.Lines{render.Say(render.Border, "  ⋯")})
		default:
			stack = append(stack, render.Hanging(render.Say(role[line[0]], line[:1]+" "), role[line[0]], line[1:]))
		}
	}
	return stack
}

// spell writes a value one scalar to a line. A text of several lines, or one
// that is JSON, is opened up too, so that a small change in it stays small.
func spell(value jsondoc.Value) []byte {
	var out []byte
	for line := range value.Lines() {
		line.Rest = strings.TrimSuffix(line.Rest, ",") // or a new last member would change two lines
		var text string
		if strings.HasPrefix(line.Rest, `"`) {
			text = jsondoc.MustParse(line.Rest).Str()
		}
		if inner := jsondoc.InText(text); inner.IsFilled() {
			text = strings.TrimSuffix(string(spell(inner)), "\n")
		}
		if !strings.Contains(text, "\n") {
			out = append(append(out, line.String()...), '\n')
			continue
		}
		line.Rest = ""
		out = append(append(out, line.String()...), '\n')
		for _, piece := range strings.Split(text, "\n") {
			out = append(append(out, jsondoc.Line{Depth: line.Depth + 1, Rest: piece}.String()...), '\n')
		}
	}
	return out
}
