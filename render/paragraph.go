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

// WrapLine splits a styled line to a width, at spaces if atWords is set and there are any.
func WrapLine(line Line, width int, atWords bool) Lines {
	if width <= 0 || line.Width() <= width {
		return Lines{line}
	}
	lines, used := Lines{nil}, 0
	add := func(span Span) {
		if used > 0 && used+Width(strings.TrimRight(span.text, " ")) > width {
			lines = append(lines, nil)
			used = 0
		}
		if used+span.width > width { // spaces hang off the end
			span = span.withText(cut(span.text, 0, max(width-used, 0)))
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], span)
		used = used + span.width
	}
	for _, span := range line {
		words := strings.SplitAfter(span.text, " ")
		if !atWords {
			words = strings.Split(span.text, "")
		}
		for _, word := range words {
			for _, piece := range Chop(word, width) {
				add(span.withText(piece))
			}
		}
	}
	return lines
}
