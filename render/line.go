// Package render turns content and a size into lines to show. It knows no
// connection and saves nothing.
//
// Everything on the screen or in plain output is a Line, and text gets into a
// Line only by being made inert. That is what keeps a server's escape
// sequences from the terminal.
package render

import (
	"image/color"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// A Span is a run of inert text in one style.
type Span struct {
	text     string
	width    int
	role     Role
	selected bool
	link     string
	fg, bg   color.RGBA // for pictures; unset when transparent
	raw      string     // what to write in the text's place
}

// Text returns a span of s, made inert.
func Text(role Role, s string) Span {
	s = Inert(s)
	return Span{text: s, width: Width(s), role: role}
}

// Space returns n blank cells.
func Space(n int) Span { return Text(Plain, strings.Repeat(" ", max(n, 0))) }

// Coloured returns a span in colours of its own, for pictures.
func Coloured(s string, fg, bg color.RGBA) Span {
	span := Text(Plain, s)
	span.fg, span.bg = fg, bg
	return span
}

// Raw returns cells that are written as they are given. It is for the
// sequences of package graphics, and never for text.
func Raw(sequence string, cells int) Span {
	span := Space(cells)
	span.raw = sequence
	return span
}

// FileLink returns a span that opens a local file when clicked.
func FileLink(label, path string) Span {
	span := Text(Link, label)
	span.link = FileURL(path)
	return span
}

// FileURL returns the URL of an absolute path.
func FileURL(path string) string {
	// A Windows path needs a slash before its drive, and a semicolon would end a link's field.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, isShared := strings.CutPrefix(filepath.VolumeName(path), `\\`); isShared {
		address.Host, _, _ = strings.Cut(share, `\`)
		address.Path = filepath.ToSlash(path[len(`\\`+address.Host):])
	}
	return strings.ReplaceAll(address.String(), ";", "%3B")
}

func (s Span) withText(text string) Span {
	s.text, s.width, s.raw = text, Width(text), ""
	return s
}

// A Line is one row of cells.
type Line []Span

// Say returns a line of one span.
func Say(role Role, s string) Line { return Line{Text(role, s)} }

// Width returns the number of cells in the line.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += span.width
	}
	return width
}

// String returns the line's text without styles.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.text)
	}
	return text.String()
}

// Slice returns the cells from left up to right. Half of a wide character becomes a space.
func (l Line) Slice(left, right int) Line {
	var kept Line
	at := 0
	for _, span := range l {
		from, to := max(left-at, 0), min(right-at, span.width)
		at += span.width
		switch {
		case from == 0 && to == span.width:
			kept = append(kept, span)
		case from < to:
			kept = append(kept, span.withText(cut(span.text, from, to)))
		}
	}
	return kept
}

func cut(text string, from, to int) string {
	text = method().Truncate(text, to, "")
	text += strings.Repeat(" ", max(0, to-Width(text)))
	if from == 0 {
		return text
	}
	if rest := method().TruncateLeft(text, from, ""); Width(rest) <= to-from {
		return rest
	}
	return " " + method().TruncateLeft(text, from+1, "")
}

// Clip shortens the line to width, with an ellipsis if anything is lost.
func (l Line) Clip(width int) Line {
	if l.Width() <= width {
		return l
	}
	if width <= 0 {
		return nil
	}
	return append(l.Slice(0, width-1), Text(Muted, "…"))
}

// ClipMiddle is Clip for a name, whose end often tells it from its neighbours.
func (l Line) ClipMiddle(width int) Line {
	if whole, end := l.Width(), width/2; whole > width && width > 2 {
		return append(l.Clip(width-end), l.Slice(whole-end, whole)...)
	}
	return l.Clip(width)
}

// Fit clips or pads the line to exactly width.
func (l Line) Fit(width int) Line {
	l = l.Clip(width)
	return append(slices.Clip(l), Space(width-l.Width()))
}

// Spread puts left and right at the two ends of a line, and clips left if they do not fit.
func Spread(left, right Line, width int) Line {
	right = right.Clip(width)
	if right.Width() == 0 {
		return left.Fit(width)
	}
	return slices.Concat(left.Fit(width-right.Width()-1), Line{Space(min(1, width-right.Width()))}, right)
}

// Selected returns the line on the selection's background.
func (l Line) Selected() Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].selected = true
	}
	return l
}

// As returns the line with all of its text in one role.
func (l Line) As(role Role) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].role = role
	}
	return l
}

// Mark highlights each occurrence of needle, which is in lower case.
func (l Line) Mark(needle string) Line {
	if needle == "" {
		return l
	}
	// Lower case has the same widths, but not always the same bytes.
	rest, at := strings.ToLower(l.String()), 0
	var marked Line
	for {
		before, after, found := strings.Cut(rest, needle)
		if !found {
			return append(marked, l.Slice(at, l.Width())...)
		}
		start := at + Width(before)
		end := start + Width(needle)
		marked = append(append(marked, l.Slice(at, start)...), l.Slice(start, end).As(Match)...)
		rest, at = after, end
	}
}

// HasLink reports whether any of the line is a link to a file.
func (l Line) HasLink() bool {
	return slices.ContainsFunc(l, func(s Span) bool { return s.link != "" })
}
