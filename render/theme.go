package render

import (
	"image/color"
	"sync"

	"charm.land/lipgloss/v2"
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

// An ink is a colour for each depth of terminal. None is left to be reduced, which makes some unreadable.
type ink struct {
	of16    color.Color // nil for the terminal's own text colour
	of256   ansi.IndexedColor
	of24Bit string
}

type palette struct {
	muted, border, accent, key, number, literal, good, warning, failure ink
	// selection is the background of the cursor's line. Where there is none, that line is bold.
	selection ink
}

// A Theme is the looks for one kind of background.
type Theme struct {
	palette  palette
	painters sync.Map // by profile
}

// The themes. Neutral is readable on any background, for when the terminal has not said which it has.
var (
	Dark = &Theme{palette: palette{
		muted:     ink{lipgloss.BrightBlack, 246, "#949494"},
		border:    ink{lipgloss.BrightBlack, 239, "#4e4e4e"},
		accent:    ink{lipgloss.Cyan, 79, "#5fc9b0"},
		key:       ink{lipgloss.BrightCyan, 110, "#82b4e8"},
		number:    ink{lipgloss.Yellow, 180, "#e3b577"},
		literal:   ink{lipgloss.BrightMagenta, 140, "#c39be8"},
		good:      ink{lipgloss.Green, 114, "#7cc47f"},
		warning:   ink{lipgloss.BrightYellow, 179, "#e0b341"},
		failure:   ink{lipgloss.BrightRed, 210, "#f47f75"},
		selection: ink{nil, 235, "#2a2a2a"},
	}}
	Light = &Theme{palette: palette{
		muted:     ink{lipgloss.BrightBlack, 241, "#646464"},
		border:    ink{lipgloss.BrightBlack, 250, "#bcbcbc"},
		accent:    ink{lipgloss.Blue, 23, "#0b7560"},
		key:       ink{lipgloss.Blue, 25, "#1c5fae"},
		number:    ink{nil, 94, "#945a00"},
		literal:   ink{lipgloss.Magenta, 91, "#7a3fb5"},
		good:      ink{lipgloss.Blue, 22, "#1f7a35"},
		warning:   ink{lipgloss.Magenta, 94, "#875f00"},
		failure:   ink{lipgloss.Red, 124, "#c0281f"},
		selection: ink{nil, 255, "#ececec"},
	}}
	Neutral = &Theme{palette: palette{
		muted:   ink{lipgloss.BrightBlack, 243, "#808080"},
		border:  ink{lipgloss.BrightBlack, 243, "#767676"},
		accent:  ink{nil, 30, "#1a8a75"},
		key:     ink{nil, 32, "#4585d0"},
		number:  ink{nil, 130, "#a86c14"},
		literal: ink{nil, 97, "#9c66d4"},
		good:    ink{nil, 28, "#328a42"},
		warning: ink{lipgloss.Magenta, 130, "#9c7208"},
		failure: ink{lipgloss.BrightRed, 160, "#e04a40"},
	}}
)

// ThemeFor returns the theme for a dark or a light background.
func ThemeFor(isDark bool) *Theme {
	if isDark {
		return Dark
	}
	return Light
}

// For returns what paints the theme in the colours that a terminal has.
func (t *Theme) For(colours colorprofile.Profile) *Painter {
	painter, isMade := t.painters.Load(colours)
	if !isMade {
		painter = newPainter(t.palette.styles(colours))
		t.painters.Store(colours, painter)
	}
	return painter.(*Painter)
}

func (i ink) in(colours colorprofile.Profile) color.Color {
	if i.of24Bit == "" {
		return nil
	}
	// Without colours, those of 16 are stripped further on.
	return lipgloss.Complete(max(colours, colorprofile.ANSI))(i.of16, i.of256, lipgloss.Color(i.of24Bit))
}

// styles returns each role's look, as it is and on the cursor's line.
func (p palette) styles(colours colorprofile.Profile) (plain, selected [roleCount]lipgloss.Style) {
	none := lipgloss.NewStyle()
	coloured := func(i ink) lipgloss.Style {
		if colour := i.in(colours); colour != nil {
			return none.Foreground(colour)
		}
		return none
	}
	plain = [roleCount]lipgloss.Style{
		Strong:   none.Bold(true),
		Emphasis: none.Italic(true),
		Muted:    coloured(p.muted),
		Border:   coloured(p.border),
		Accent:   coloured(p.accent),
		Heading:  coloured(p.accent).Bold(true),
		Key:      coloured(p.key),
		Number:   coloured(p.number),
		Literal:  coloured(p.literal),
		Quoted:   coloured(p.good),
		Link:     coloured(p.key).Underline(true),
		Good:     coloured(p.good),
		Warning:  coloured(p.warning),
		Error:    coloured(p.failure),
		Match:    coloured(p.warning).Reverse(true),
		Inverse:  coloured(p.accent).Reverse(true).Bold(true),
	}
	for role, style := range plain {
		switch background := p.selection.in(colours); {
		case style.GetReverse():
			selected[role] = style
		case background != nil:
			selected[role] = style.Background(background)
		default:
			selected[role] = style.Bold(true)
		}
	}
	return plain, selected
}
