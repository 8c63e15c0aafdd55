package render

import (
	"cmp"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// A Painter writes lines with escape sequences. Lip Gloss makes each role's sequence once, so a frame does
// not pay for its Render on every span.
type Painter struct{ plain, selected [roleCount]string }

func newPainter(plain, selected [roleCount]lipgloss.Style) *Painter {
	p := &Painter{}
	for role := range roleCount {
		p.plain[role] = sequenceOf(plain[role])
		p.selected[role] = sequenceOf(selected[role])
	}
	return p
}

// sequenceOf returns what a style puts before a text.
func sequenceOf(style lipgloss.Style) string {
	const sample = "x"
	before, _, _ := strings.Cut(style.Render(sample), sample)
	return before
}

// Paint returns the line with its styles and links.
func (p *Painter) Paint(line Line) string {
	var out strings.Builder
	current := ""
	for _, span := range line {
		if sequence := p.sequence(span); sequence != current && span.text != "" {
			if current != "" {
				out.WriteString(ansi.ResetStyle)
			}
			out.WriteString(sequence)
			current = sequence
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

func (p *Painter) sequence(span Span) string {
	sequence := p.plain[span.role]
	if span.selected && span.bg.A == 0 {
		sequence = p.selected[span.role]
	}
	var own ansi.Style // of a picture's cell
	if span.fg.A != 0 {
		own = own.ForegroundColor(span.fg)
	}
	if span.bg.A != 0 {
		own = own.BackgroundColor(span.bg)
	}
	if len(own) == 0 {
		return sequence
	}
	return sequence + own.String()
}
