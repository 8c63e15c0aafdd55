package widget

import (
	"slices"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"mcploupe/render"
)

// controlBase is where control characters are kept, in a private use area,
// while text is being edited. The text input would turn them into spaces or drop them.
const controlBase = 0xf0000

const newline = controlBase + '\n'

// An Input is editable text of one or more lines. Bubbles does the editing;
// the drawing is ours, so that the text is made inert like any other.
type Input struct {
	// IsMasked shows a dot for each character.
	IsMasked bool
	editor   textinput.Model
}

// NewInput returns an input that holds text, with the cursor at its end.
func NewInput(text string) *Input {
	in := &Input{editor: textinput.New()}
	in.editor.SetVirtualCursor(false)
	in.editor.KeyMap.Paste.SetEnabled(false)
	in.editor.Focus()
	in.editor.SetValue(hideControls(text))
	return in
}

func hideControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return controlBase + r
		}
		return r
	}, text)
}

func showControl(r rune) rune {
	if r >= controlBase && unicode.IsControl(r-controlBase) {
		return r - controlBase
	}
	return r
}

// Text returns what has been typed.
func (in *Input) Text() string { return strings.Map(showControl, in.editor.Value()) }

// Key applies an editing key.
func (in *Input) Key(key tea.KeyPressMsg) { in.editor, _ = in.editor.Update(key) }

// Insert adds text at the cursor. Terminals paste a line break as a carriage return.
func (in *Input) Insert(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	in.editor, _ = in.editor.Update(tea.PasteMsg{Content: hideControls(text)})
}

// MoveLine moves the cursor up (-1) or down (1) a line, and reports whether there was one.
func (in *Input) MoveLine(by int) bool {
	text, at := []rune(in.editor.Value()), in.editor.Position()
	starts := []int{0}
	for i, r := range text {
		if r == newline {
			starts = append(starts, i+1)
		}
	}
	line, exact := slices.BinarySearch(starts, at)
	if !exact {
		line--
	}
	to := line + by
	if to < 0 || to >= len(starts) {
		return false
	}
	starts = append(starts, len(text)+1)
	in.editor.SetCursor(min(starts[to]+at-starts[line], starts[to+1]-1))
	return true
}

// Lines returns at most height lines of the text around its cursor, wrapped to
// width, and the index of the one that has the cursor.
func (in *Input) Lines(width, height int) (lines []render.Line, cursorLine int) {
	text, cursor := []rune(in.editor.Value()), in.editor.Position()
	// Only text near the cursor can be in view.
	from, to := max(0, cursor-width*height), min(len(text), cursor+width*height)
	from -= from % max(width, 1)
	var line render.Line
	used := 0
	for i := from; i <= to; i++ {
		character, role := " ", render.Plain
		if i < len(text) && text[i] != newline {
			character = string(showControl(text[i]))
			if in.IsMasked {
				character = "•"
			}
		}
		if i == cursor {
			role = render.Inverse
		}
		span := render.Say(role, character)
		if used+span.Width() > width && used > 0 {
			lines = append(lines, line)
			line = nil
			used = 0
		}
		if i == cursor {
			cursorLine = len(lines)
		}
		line = append(line, span...)
		used = used + span.Width()
		if i == to || text[i] == newline {
			lines = append(lines, line)
			line = nil
			used = 0
		}
	}
	top := clamp(cursorLine-height/2, 0, len(lines)-height)
	return lines[top:min(top+height, len(lines))], cursorLine - top
}

// Line returns the stretch of the text that has the cursor.
func (in *Input) Line(width int) render.Line {
	lines, _ := in.Lines(width, 1)
	return lines[0]
}
