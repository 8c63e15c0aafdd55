package keys

import (
	"github.com/sahilm/fuzzy"

	"mcploupe/app/task"
	"mcploupe/render"
	"mcploupe/ui/dialog"
)

// Palette returns the dialog that offers, by name, every action that applies. The panes may change while it
// is open, so it asks for the offer again when one is picked.
func Palette(offer func() Offer, tasks *task.Runner) dialog.Dialog {
	atOpening := offer()
	var entries []*Entry
	var names []string
	for _, a := range atOpening.actions {
		if !a.isMotion && a.applies() {
			entries = append(entries, a.Entry)
			names = append(names, a.help)
		}
	}
	matching := func(query string) (matches []*Entry) {
		if query == "" {
			return entries
		}
		for _, match := range fuzzy.Find(query, names) {
			matches = append(matches, entries[match.Index])
		}
		return matches
	}
	return dialog.NewPicker("Commands", dialog.Source[*Entry]{
		Search: dialog.Among(matching),
		Row: func(entry *Entry, query string, width int) render.Line {
			help := atOpening.keymap.binding(entry).Help()
			return render.Spread(render.Say(render.Plain, help.Desc).Mark(query),
				render.Say(render.Key, help.Key), width)
		},
		Pick: func(entry *Entry) {
			for _, a := range offer().actions {
				if a.Entry == entry && a.applies() {
					a.run()
				}
			}
		},
	}, tasks)
}
