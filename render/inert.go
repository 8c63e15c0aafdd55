package render

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// isActive reports whether a terminal would act on r and not just show it:
// controls, line separators, the marks that reorder text, and the character
// that kitty replaces with a picture.
func isActive(r rune) bool {
	return r < 0x20 ||
		r >= 0x7f && (r <= 0x9f || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069 || r == 0x10eeee)
}

// replaceActive returns valid UTF-8 with each active character spelled out.
func replaceActive(s string, spell func(rune) string) string {
	if isPrintableASCII(s) {
		return s
	}
	s = strings.ToValidUTF8(s, string(utf8.RuneError))
	var safe strings.Builder
	copied := 0
	for at, r := range s {
		if isActive(r) {
			safe.WriteString(s[copied:at])
			safe.WriteString(spell(r))
			copied = at + utf8.RuneLen(r)
		}
	}
	if copied == 0 {
		return s
	}
	return safe.String() + s[copied:]
}

func isPrintableASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

func symbol(r rune) string {
	switch {
	case r == '\n':
		return "↵"
	case r == '\t':
		return "→"
	case r < 0x20:
		return string(0x2400 + r) // the control pictures, such as ␛
	}
	return fmt.Sprintf("<U+%04X>", r)
}

// Inert returns s as one line that a terminal will only display.
func Inert(s string) string { return replaceActive(s, symbol) }

// InertText is Inert for text that keeps its tabs and line breaks.
func InertText(s string) string {
	return replaceActive(strings.ReplaceAll(s, "\r\n", "\n"), func(r rune) string {
		if r == '\n' || r == '\t' {
			return string(r)
		}
		return symbol(r)
	})
}

// InertJSON escapes what JSON allows unescaped but a terminal would act on. The value stays the same.
func InertJSON(text string) string {
	return replaceActive(text, func(r rune) string {
		switch {
		case r < 0x20: // valid JSON has these only between tokens
			return string(r)
		case r > 0xffff:
			return `\udbfb\udeee`
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}
