package render

import "strings"

// Paragraph returns text that wraps to the width it is given.
func Paragraph(role Role, text string) Content { return Hanging(nil, role, text) }

// Hanging is Paragraph with a prefix on the first line, and the rest indented to match.
func Hanging(prefix Line, role Role, text string) Content {
	return LayoutFunc(func(size Size) Block {
		width := size.Width
		if width > 0 {
			width = max(width-prefix.Width(), 1)
		}
		return paragraph{prefix, role, Wrap(text, width)}
	})
}

type paragraph struct {
	prefix Line
	role   Role
	lines  []string // inert, but for tabs in a pipe
}

func (p paragraph) Len() int { return len(p.lines) }

func (p paragraph) Line(i, _ int) Line {
	text := Span{role: p.role}.withText(p.lines[i])
	if i > 0 {
		return Line{Space(p.prefix.Width()), text}
	}
	return append(p.prefix[:len(p.prefix):len(p.prefix)], text)
}

// Facts joins the facts that are not empty.
func Facts(facts ...string) string {
	var known []string
	for _, fact := range facts {
		if fact != "" {
			known = append(known, fact)
		}
	}
	return strings.Join(known, " · ")
}
