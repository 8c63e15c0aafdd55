package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcploupe/render"
	"mcploupe/ui/dialog"
)

// readingOrder is that of the help, which starts with the basics.
var readingOrder = []string{"Move", "Go", "Find", "Requests", "Tables", "Previews", "History", "Log", "Gallery", "Presenting", "Files and clipboard", "Form", "Questions", "Always"}

// hints returns the footer's keys: those that act on what is in view come first.
func (m *model) hints() [][2]string {
	var hints [][2]string
	order := []string{"Gallery", "Log", "Requests", "Form", "Tables", "Previews", "History", "Go", "Files and clipboard", "Find"}
	if m.soleGroups() != nil {
		order = m.soleGroups()
	}
	for _, group := range m.Keymap.groups(order...) {
		for _, a := range group.actions {
			if a.hint == nil || len(a.keys) == 0 || !a.when(m) || a.hint(m) == "" {
				continue
			}
			key := m.keyFor(a)
			if a.name == "copy" { // its first key offers the other ways to copy
				key, _, _ = strings.Cut(key, " ")
			}
			hints = append(hints, [2]string{keyLabel(key), a.hint(m)})
		}
	}
	return hints
}

func (m *model) chordHints() [][2]string {
	var hints [][2]string
	for _, a := range m.actions() {
		if i := slices.IndexFunc(a.keys, func(key string) bool { return strings.HasPrefix(key, m.chord+" ") }); i >= 0 && a.when(m) {
			hint := [2]string{keyLabel(a.keys[i]), cmp.Or(map[string]string{"copy": "value"}[a.name], strings.TrimPrefix(a.name, "copy-"))}
			if !slices.Contains(hints, hint) {
				hints = append(hints, hint)
			}
		}
	}
	return append(hints, [2]string{"esc", "cancel"})
}

func (m *model) showHelp() {
	order := readingOrder
	if own := sections[m.sidebar.section].name; m.sidebar.section >= historySection { // it has a group of its own
		order = append([]string{own}, slices.DeleteFunc(slices.Clone(order), func(name string) bool { return name == own })...)
	}
	if m.soleGroups() != nil {
		order = m.soleGroups()
	} else if m.inForm() {
		order = []string{"Form", "Always"}
	}
	var lines []render.Line
	for _, group := range m.Keymap.groups(order...) {
		lines = append(lines, nil, render.Say(render.Heading, "  "+group.name))
		for _, a := range group.actions {
			keys := render.Say(render.Key, "  "+a.keyLabel()+" ")
			lines = append(lines, append(keys.Fit(max(keys.Width(), 20)), render.Text(render.Plain, a.help), render.Text(render.Border, "  "+a.name)))
		}
	}
	m.dialog = &dialog.Reader{Title: "Keys", Lines: lines[1:]}
}

// KeyReference returns the tables of docs/keys.md.
func KeyReference() string {
	var text strings.Builder
	for _, group := range defaultKeymap().groups(readingOrder...) {
		fmt.Fprintf(&text, "\n## %s\n\n| Keys | Action | Name |\n|---|---|---|\n", group.name)
		for _, a := range group.actions {
			keys := "in the palette"
			if len(a.keys) > 0 {
				keys = "`" + strings.ReplaceAll(a.keyLabel(), " ", "` `") + "`"
			}
			fmt.Fprintf(&text, "| %s | %s | `%s` |\n", keys, a.help, a.name)
		}
	}
	return text.String()
}

func (m *model) hint(name, text string) [2]string {
	if a := m.Keymap.action(name); len(a.keys) > 0 {
		return [2]string{keyLabel(m.keyFor(a)), text}
	}
	return [2]string{m.Keymap.key(name), text}
}

// keyFor returns an action's first key, or in a form the first that would not be typed.
func (m *model) keyFor(a *action) string {
	if i := slices.IndexFunc(a.keys, isControlKey); i >= 0 && m.inForm() {
		return a.keys[i]
	}
	return a.keys[0]
}
