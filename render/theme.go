package render

import (
	"cmp"
	"image/color"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// A Role is what a piece of text means. A Theme gives it its look.
type Role uint8

// The roles.
const (
	Plain Role = iota
	Strong
	Emphasis
	Muted
	Border
	Accent
	Heading
	Key     // a field's or column's name
	Number  // a JSON number
	Literal // true, false, a keyword
	Quoted  // a string in source text
	Link
	Good
	Warning
	Error
	Match   // a search hit
	Inverse // the text cursor, the current tab
	roleCount
)

type palette struct {
	muted, border, accent, key, number, literal, good, warning, failure color.Color
	selection                                                           color.Color // nil if the background is unknown
}

// A Theme writes lines with escape sequences.
type Theme struct {
	styles    [roleCount]ansi.Style
	selection color.Color
}

// The themes. Neutral is readable on any background, for when the terminal has
// not said which it has. The basic ones are for 16 colours, to which the others reduce badly.
var (
	basicDark, basicLight = newBasicTheme(ansi.Cyan), newBasicTheme(ansi.Blue)

	Dark = newTheme(palette{
		muted: rgb(0x949494), border: rgb(0x4e4e4e), accent: rgb(0x5fc9b0), key: rgb(0x82b4e8), number: rgb(0xe3b577),
		literal: rgb(0xc39be8), good: rgb(0x7cc47f), warning: rgb(0xe0b341), failure: rgb(0xf47f75), selection: rgb(0x343434),
	})
	Light = newTheme(palette{
		muted: rgb(0x6c6c6c), border: rgb(0xbcbcbc), accent: rgb(0x0b7560), key: rgb(0x1c5fae), number: rgb(0x945a00),
		literal: rgb(0x7a3fb5), good: rgb(0x1f7a35), warning: rgb(0x8f6400), failure: rgb(0xc0281f), selection: rgb(0xe4e4e4),
	})
	Neutral = newTheme(palette{
		muted: rgb(0x808080), border: rgb(0x767676), accent: rgb(0x1f9c85), key: rgb(0x4585d0), number: rgb(0xb87818),
		literal: rgb(0x9c66d4), good: rgb(0x3a9a4a), warning: rgb(0xb5850a), failure: rgb(0xe04a40),
	})
)

// For returns the theme, or a basic one if that is all the terminal's colours allow.
func (t *Theme) For(colours colorprofile.Profile) *Theme {
	switch {
	case colours != colorprofile.ANSI:
		return t
	case t == Light:
		return basicLight
	}
	return basicDark
}

func newBasicTheme(accent ansi.BasicColor) *Theme {
	return newTheme(palette{
		muted: ansi.BrightBlack, border: ansi.BrightBlack, accent: accent, key: ansi.BrightBlue, number: ansi.Magenta,
		literal: ansi.Magenta, good: ansi.Green, warning: ansi.Yellow, failure: ansi.Red,
	})
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func newTheme(p palette) *Theme {
	ink := func(c color.Color) ansi.Style { return ansi.Style{}.ForegroundColor(c) }
	return &Theme{selection: p.selection, styles: [roleCount]ansi.Style{
		Strong:   ansi.Style{}.Bold(),
		Emphasis: ansi.Style{}.Italic(true),
		Muted:    ink(p.muted),
		Border:   ink(p.border),
		Accent:   ink(p.accent),
		Heading:  ink(p.accent).Bold(),
		Key:      ink(p.key),
		Number:   ink(p.number),
		Literal:  ink(p.literal),
		Quoted:   ink(p.good),
		Link:     ink(p.key).Underline(true),
		Good:     ink(p.good),
		Warning:  ink(p.warning),
		Error:    ink(p.failure),
		Match:    ink(p.warning).Reverse(true),
		Inverse:  ink(p.accent).Reverse(true).Bold(),
	}}
}

// Paint returns the line with its styles and links.
func (t *Theme) Paint(line Line) string {
	var out strings.Builder
	current := ""
	for _, span := range line {
		if style := t.style(span); style != current && span.text != "" {
			if current != "" {
				out.WriteString(ansi.ResetStyle)
			}
			out.WriteString(style)
			current = style
		}
		if span.link != "" {
			out.WriteString(ansi.SetHyperlink(span.link) + span.text + ansi.ResetHyperlink())
		} else {
			out.WriteString(cmp.Or(span.raw, span.text))
		}
	}
	if current != "" {
		out.WriteString(ansi.ResetStyle)
	}
	return out.String()
}

func (t *Theme) style(span Span) string {
	style := append(ansi.Style{}, t.styles[span.role]...)
	if span.fg.A != 0 {
		style = style.ForegroundColor(span.fg)
	}
	switch {
	case span.bg.A != 0:
		style = style.BackgroundColor(span.bg)
	case !span.selected || span.role == Match || span.role == Inverse:
	case t.selection != nil:
		style = style.BackgroundColor(t.selection)
	default:
		style = style.Bold()
	}
	if len(style) == 0 {
		return ""
	}
	return style.String()
}
