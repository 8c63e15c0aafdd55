package keys

import (
	"fmt"
	"slices"
	"strings"

	"mcploupe/render"
	"mcploupe/ui/dialog"
)

// headings returns all that there are, in the order of the help.
func (k *Keymap) headings() (headings []*Heading) {
	for _, entry := range k.entries {
		if !slices.Contains(headings, entry.heading) {
			headings = append(headings, entry.heading)
		}
	}
	slices.SortStableFunc(headings, helpOrder.compare)
	return headings
}

func (k *Keymap) under(heading *Heading) []*Entry {
	return slices.DeleteFunc(slices.Clone(k.entries), func(e *Entry) bool { return e.heading != heading })
}

// Help returns the dialog that lists every key. The heading of a name comes first, if there is one.
func (k *Keymap) Help(first string) dialog.Dialog {
	headings := k.headings()
	if i := slices.IndexFunc(headings, func(h *Heading) bool { return h.Name == first }); i >= 0 {
		headings = slices.Concat(headings[i:i+1], headings[:i], headings[i+1:])
	}
	return k.HelpOn(headings...)
}

// HelpOn is Help for only some headings, of which there must be at least one.
func (k *Keymap) HelpOn(headings ...*Heading) dialog.Dialog {
	const keysWidth = 20
	var lines []render.Line
	for _, heading := range headings {
		lines = append(lines, nil, render.Say(render.Heading, "  "+heading.Name))
		for _, entry := range k.under(heading) {
			help := k.binding(entry).Help()
			line := render.Say(render.Key, "  "+help.Key+" ")
			line = line.Fit(max(line.Width(), keysWidth))
			lines = append(lines,
				append(line, render.Text(render.Plain, help.Desc), render.Text(render.Muted, "  "+entry.name)))
		}
	}
	return &dialog.Reader{Title: "Keys", Lines: lines[1:]}
}

// Reference returns the tables of docs/keys.md.
func (k *Keymap) Reference() string {
	var text strings.Builder
	for _, heading := range k.headings() {
		fmt.Fprintf(&text, "\n## %s\n\n| Keys | Action | Name |\n|---|---|---|\n", heading.Name)
		for _, entry := range k.under(heading) {
			keys := "in the palette"
			if labels := k.binding(entry).Help().Key; labels != "" {
				keys = "`" + strings.ReplaceAll(labels, " ", "` `") + "`"
			}
			fmt.Fprintf(&text, "| %s | %s | `%s` |\n", keys, entry.help, entry.name)
		}
	}
	return text.String()
}
