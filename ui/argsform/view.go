package argsform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcploupe/app/schema"
	"mcploupe/render"
)

const (
	maxTextLines   = 8
	maxOptionLines = 4
	maxNoteLines   = 6
	maxDescription = 4 // lines
)

// Lines draws the form, with the focused row in view.
func (f *Form) Lines(size render.Size) []render.Line {
	width := max(size.Width-3, 1)
	var lines []render.Line
	if f.description != "" && size.Height > 12 {
		lines = append(indent(2, clipped(render.Muted, f.description, width, maxDescription)), nil)
	}
	if len(f.overall) > 0 {
		lines = append(lines,
			indent(2, clipped(render.Error, "✕ "+strings.Join(f.overall, "\n✕ "), width, maxNoteLines))...)
	}
	room := max(size.Height-len(lines), 1)
	if f.json != nil {
		text, _ := f.json.Lines(width, room)
		return append(lines, indent(2, text)...)
	}
	if len(f.rows) == 1 {
		lines = append(lines, render.Say(render.Muted, "  It takes no arguments."))
	}

	layout := rowLayout{Form: f, width: width}
	for _, r := range f.rows[max(0, f.focus-size.Height):min(len(f.rows), f.focus+size.Height)] {
		layout.labelWidth = max(layout.labelWidth, label(r).Width())
	}
	layout.labelWidth = min(layout.labelWidth, width*2/5)
	f.top = min(f.top, f.focus)
	for used, i := 0, f.focus; i >= f.top; i-- {
		used += len(layout.row(i))
		if used > room {
			f.top = min(i+1, f.focus)
		}
	}
	for i := f.top; i < len(f.rows) && len(lines) < size.Height; i++ {
		lines = append(lines, layout.row(i)...)
	}
	return lines
}

type rowLayout struct {
	*Form
	width, labelWidth int
}

func (l rowLayout) row(index int) []render.Line {
	r, focused := l.rows[index], index == l.focus
	mark := render.Line{render.Space(2)}
	if focused {
		mark = render.Say(render.Heading, "› ")
	}
	button := func(text string) render.Line {
		if focused {
			return render.Say(render.Inverse, " "+text+" ")
		}
		return render.Say(render.Accent, "["+text+"]")
	}
	switch r.kind {
	case runRow:
		return []render.Line{nil, append(mark, button(l.verb)...)}
	case addRow:
		return []render.Line{slices.Concat(mark, render.Line{render.Space(2 * r.depth)}, button("+ add"))}
	}

	room := max(l.width-l.labelWidth-2, 1)
	lines := l.value(r, focused, room)
	name := label(r)
	if r.kind == valueRow {
		if problem := l.byField[r.field]; problem != "" {
			lines = append(lines, clipped(render.Error, "✕ "+problem, room, maxNoteLines)...)
		}
		if focused && l.HasSuggestions() {
			lines = append(lines, clipped(render.Accent, strings.Join(l.values, "  ·  "), room, maxOptionLines)...)
		}
		about := notes(r.field, focused, room)
		editor := r.field.Editor()
		if len(about) == 1 && lines[0].Width()+2+about[0].Width() <= room &&
			(editor == schema.ObjectEditor || editor == schema.ListEditor) {
			lines[0] = slices.Concat(lines[0], render.Line{render.Space(2 * min(len(lines[0])-1, 1))}, about[0])
			about = nil
		}
		lines = append(lines, about...)
	}
	lines = indent(l.labelWidth+4, lines)
	if focused && name.Width() > l.labelWidth {
		return append([]render.Line{append(mark, name...)}, lines...)
	}
	lines[0] = slices.Concat(mark, name.Fit(l.labelWidth), render.Line{render.Space(2)}, lines[0][1:])
	return lines
}

func label(r row) render.Line {
	if r.kind == runRow || r.kind == addRow {
		return nil
	}
	name, parent := r.field.Name, r.field.Parent
	switch {
	case r.kind == nameRow:
		name = "name"
	case parent == nil:
		name = "arguments"
	case parent.Editor() == schema.ListEditor:
		name = fmt.Sprintf("#%d", r.field.Index()+1)
	case r.field.Added:
		name = " value"
	case parent.Editor() == schema.VariantEditor:
		name = "value"
	}
	line := render.Line{render.Space(2 * r.depth), render.Text(render.Key, name)}
	if r.field.Required && !r.field.Added && name == r.field.Name {
		line = append(line, render.Text(render.Warning, " *"))
	}
	return line
}

// value returns at least one line.
func (l rowLayout) value(r row, focused bool, width int) []render.Line {
	field := r.field
	text, hint := field.Text, placeholder(field)
	if r.kind == nameRow {
		text, hint = field.Name, render.Say(render.Muted, "the member's name")
	}
	switch editor := field.Editor(); {
	case r.kind == valueRow && editor == schema.BulkEditor:
		return []render.Line{
			render.Say(render.Quoted, "‹"+render.Facts(field.File, render.Bytes(int64(len(text))))+"›").Clip(width),
		}
	case r.kind == valueRow && editor != schema.TextEditor:
		if len(field.Options()) > 0 {
			return l.options(field, focused, width)
		}
		return []render.Line{summary(field)}
	case !focused && text == "":
		return []render.Line{hint}
	case !focused && r.kind == valueRow && field.IsSecret():
		return []render.Line{render.Say(render.Plain, "••••••••")}
	case !focused:
		first, _, more := strings.Cut(text[:min(len(text), 4*width)], "\n")
		if more {
			first += "↵…"
		}
		return []render.Line{render.Say(render.Plain, first).Clip(width)}
	}
	l.input.IsMasked = r.kind == valueRow && field.IsSecret()
	lines, _ := l.input.Lines(width, maxTextLines)
	if text == "" {
		lines[0] = append(lines[0], hint...)
	}
	for i := range lines {
		lines[i] = lines[i].Fit(width).Selected()
	}
	return lines
}

// placeholder says what an empty field sends.
func placeholder(field *schema.Field) render.Line {
	switch {
	case field.Withheld:
		return render.Say(render.Warning, "not stored")
	case field.Presence == schema.Null:
		return render.Say(render.Literal, "null")
	case field.IsSent() && field.Schema.Kind == schema.String:
		return render.Say(render.Quoted, `""`)
	}
	return render.Say(render.Muted, "not set")
}

func summary(field *schema.Field) render.Line {
	line := render.Say(render.Accent, "▸ ")
	if field.Open {
		line = render.Say(render.Accent, "▾ ")
	}
	switch {
	case field.Presence == schema.Null || !field.IsSent() || field.Withheld && len(field.Children) == 0:
		return append(line, placeholder(field)...)
	case field.Editor() == schema.ListEditor && len(field.Children) == 0:
		return append(line, render.Text(render.Quoted, "[]"))
	case field.Editor() == schema.ListEditor:
		return append(line, render.Text(render.Muted, render.Count(len(field.Children), "item")))
	case !slices.ContainsFunc(field.Children, (*schema.Field).IsSent):
		return append(line, render.Text(render.Quoted, "{}"))
	}
	return line
}

// options returns radio buttons or tick boxes, wrapped, around the one in use.
func (l rowLayout) options(field *schema.Field, focused bool, width int) []render.Line {
	isFlags := field.Editor() == schema.FlagsEditor
	cursor := field.Chosen
	if isFlags {
		cursor = l.option
	}
	lines, cursorLine := []render.Line{nil}, 0
	add := func(option render.Line) {
		last := len(lines) - 1
		if used := lines[last].Width(); used > 0 && used+2+option.Width() > width {
			lines = append(lines, option.Clip(width))
		} else {
			lines[last] = slices.Concat(lines[last], render.Line{render.Space(min(used, 2))}, option.Clip(width))
		}
	}
	for i, text := range field.Options() {
		option := render.Say(render.Muted, "○ "+text)
		switch {
		case isFlags && slices.Contains(field.Ticked, i):
			option = render.Say(render.Strong, "[x] "+text)
		case isFlags:
			option = render.Say(render.Muted, "[ ] "+text)
		case i == field.Chosen:
			option = render.Say(render.Strong, "● "+text)
		}
		if focused && i == cursor {
			option = option.As(render.Inverse)
		}
		add(option)
		if i == cursor {
			cursorLine = len(lines) - 1
		}
	}
	switch {
	case field.Chosen >= 0 || len(field.Ticked) > 0:
	case isFlags && field.IsSent() && field.Presence != schema.Null:
		add(render.Say(render.Quoted, "[]"))
	case field.Presence == schema.Null:
		add(placeholder(field))
	default:
		add(render.Say(render.Muted, "(not set)"))
	}
	top := max(0, min(cursorLine-1, len(lines)-maxOptionLines))
	if bottom := top + maxOptionLines; bottom < len(lines) {
		return append(lines[top:bottom], render.Say(render.Muted, "… "+render.Count(len(field.Options()), "option")))
	}
	return lines[top:]
}

// notes describes a field: in full when it has the focus, and otherwise in one line.
func notes(field *schema.Field, focused bool, width int) []render.Line {
	s := field.Schema
	if field.Added && !focused {
		return nil
	}
	facts := s.Constraints()
	switch {
	case field.IsJSON():
		facts = append([]string{"JSON, since it is not " + s.TypeName()}, facts...)
	case s.Kind == schema.Any:
		facts = append([]string{"text or JSON"}, facts...)
	case len(field.Options()) == 0 || s.Nullable:
		facts = append([]string{s.TypeName()}, facts...)
	}
	description := cmp.Or(s.Description(), s.Title())
	if strings.EqualFold(strings.ReplaceAll(description, " ", "_"), field.Name) {
		description = "" // a title generated from the name
	}
	if !focused {
		return clipped(render.Muted,
			render.Facts(append(facts, strings.Join(strings.Fields(description), " "))...), width, 1)
	}
	if example := s.Example(); example.Exists() && field.Editor() == schema.TextEditor {
		facts = append(facts, "such as "+schema.Spell(example))
	}
	return clipped(render.Muted, render.Facts(append(facts, description)...), width, maxNoteLines)
}

// clipped wraps text to at most a number of lines.
func clipped(role render.Role, text string, width, limit int) []render.Line {
	if text == "" {
		return nil
	}
	wrapped := render.Wrap(text[:min(len(text), 8*width*limit)], width)
	var lines []render.Line
	for _, line := range wrapped[:min(len(wrapped), limit)] {
		lines = append(lines, render.Say(role, line))
	}
	if len(wrapped) > limit {
		lines[limit-1] = render.Say(role, wrapped[limit-1]+" "+wrapped[limit]+strings.Repeat(" ", width)).Clip(width)
	}
	return lines
}

func indent(cells int, lines []render.Line) []render.Line {
	for i, line := range lines {
		lines[i] = append(render.Line{render.Space(cells)}, line...)
	}
	return lines
}
