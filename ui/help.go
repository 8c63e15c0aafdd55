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
			key := a.keys[0]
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
	m.dialog = &dialog.Sheet{Title: "Keys", Lines: lines[1:]}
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

func (m *model) hint(action, text string) [2]string { return [2]string{m.Keymap.key(action), text} }
