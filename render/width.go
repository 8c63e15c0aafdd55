package render

import (
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

var measuresGraphemes atomic.Bool

// MeasureGraphemes says that the terminal gives a joined emoji one width, and
// not that of its parts. Widths must be measured as the terminal does, or
// borders drift.
func MeasureGraphemes() { measuresGraphemes.Store(true) }

func method() ansi.Method {
	if measuresGraphemes.Load() {
		return ansi.GraphemeWidth
	}
	return ansi.WcWidth
}

// Width returns the number of cells that inert text takes.
func Width(s string) int {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return method().StringWidth(s)
		}
	}
	return len(s)
}

// Wrap makes text inert and splits it into lines, at spaces where it can. A
// width of 0 splits only at line breaks, and keeps tabs.
func Wrap(text string, width int) []string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSuffix(InertText(text), "\n"), "\n") {
		if width > 0 {
			line = ExpandTabs(line)
		}
		if width <= 0 || Width(line) <= width {
			lines = append(lines, line)
			continue
		}
		for piece := range strings.SplitSeq(method().Wrap(line, width, ""), "\n") {
			lines = append(lines, Chop(piece, width)...)
		}
	}
	return lines
}

// Chop splits one inert line every width cells, and drops nothing.
func Chop(line string, width int) []string {
	if width <= 0 || Width(line) <= width {
		return []string{line}
	}
	return strings.Split(method().Hardwrap(line, width, true), "\n")
}

// ExpandTabs replaces the tabs in a line with spaces.
func ExpandTabs(line string) string {
	const tabWidth = 4
	if !strings.Contains(line, "\t") {
		return line
	}
	var expanded strings.Builder
	for piece := range strings.SplitAfterSeq(line, "\t") {
		text, hasTab := strings.CutSuffix(piece, "\t")
		expanded.WriteString(text)
		if hasTab {
			expanded.WriteString(strings.Repeat(" ", tabWidth-Width(text)%tabWidth))
		}
	}
	return expanded.String()
}
