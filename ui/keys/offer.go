package keys

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"mcploupe/ui/widget"
)

// An Offer is the actions that the panes have at one moment, in the order in which they get a key.
type Offer struct {
	keymap  *Keymap
	mode    Mode
	actions []Action
}

// Offer returns those of some actions that belong to a mode. If several panes have the same one, the first has it.
func (k *Keymap) Offer(mode Mode, actions []Action) Offer {
	o, seen := Offer{keymap: k, mode: mode}, map[*Entry]bool{}
	for _, a := range actions {
		if !seen[a.Entry] && (mode != Filling || a.heading.mode != Browsing || a.worksInForms) {
			o.actions = append(o.actions, a)
		}
		seen[a.Entry] = true
	}
	o.actions = o.sorted(dispatchOrder)
	return o
}

// A Chord is the first key of two, while the second is awaited, and otherwise empty.
type Chord string

func (c Chord) String() string { return string(c) }

// Press runs the first action that has a key and applies. It reports whether the key meant anything.
func (o Offer) Press(chord *Chord, name string) bool {
	pressed, isSecond := Chord(name), *chord != ""
	if isSecond {
		pressed, *chord = *chord+" "+pressed, ""
	}
	for _, a := range o.actions {
		switch {
		case key.Matches(pressed, o.keymap.binding(a.Entry)) && a.applies():
			a.run()
			return true
		case o.continuation(a, pressed) != "":
			*chord = pressed
			return true
		}
	}
	return isSecond
}

// continuation returns an action's two keys that start with a chord, if it has such and applies.
func (o Offer) continuation(a Action, chord Chord) string {
	for _, name := range o.keymap.keys(a.Entry) {
		if strings.HasPrefix(name, string(chord)+" ") && a.applies() {
			return name
		}
	}
	return ""
}

// ChordHints returns the keys that can follow a chord.
func (o Offer) ChordHints(chord Chord) []widget.Hint {
	var hints []widget.Hint
	for _, a := range o.sorted(footerOrder) {
		hint := widget.Hint{Key: label(o.continuation(a, chord)), Text: a.chordHint}
		if hint.Key != "" && !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	return append(hints, widget.Hint{Key: "esc", Text: "cancel"})
}

// Hints returns the footer's keys, each once.
func (o Offer) Hints() []widget.Hint {
	var hints []widget.Hint
	for _, a := range o.sorted(footerOrder) {
		if a.hint == nil || len(o.keymap.keys(a.Entry)) == 0 || !a.applies() {
			continue
		}
		hint := widget.Hint{Key: o.hintKey(a), Text: a.hint()}
		if hint.Text != "" && !slices.ContainsFunc(hints, func(h widget.Hint) bool { return h.Key == hint.Key }) {
			hints = append(hints, hint)
		}
	}
	return hints
}

// hintKey gives only the first of two keys if that leads to other actions too, which it then shows.
func (o Offer) hintKey(a Action) string {
	name := o.keymap.firstKey(o.mode, a.Entry)
	first, _, isChord := strings.Cut(name, " ")
	isOther := func(other Action) bool { return other.name != a.name && o.continuation(other, Chord(first)) != "" }
	if isChord && slices.ContainsFunc(o.actions, isOther) {
		return label(first)
	}
	return label(name)
}

// sorted returns the actions by their headings, and under each as the table has them.
func (o Offer) sorted(by order) []Action {
	return slices.SortedStableFunc(slices.Values(o.actions), func(a, b Action) int {
		if a.heading != b.heading {
			return by.compare(a.heading, b.heading)
		}
		return o.keymap.places[a.Entry] - o.keymap.places[b.Entry]
	})
}
