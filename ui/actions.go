package ui

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// An action is something that a key does. The table of them drives dispatch,
// the footer, the help, the palette and the key reference in the docs.
type action struct {
	// name is for the settings file. Actions that are the same thing in different places share one.
	name string
	keys []string // "y p" is one key after another
	help string
	when func(*model) bool
	run  func(*model)
	// hint, if set and not empty, puts the action in the footer.
	hint func(*model) string
	// isMotion keeps it out of the palette.
	isMotion bool
}

type actionGroup struct {
	name    string
	mode    mode
	actions []*action
}

// A mode is a state of the screen that has keys of its own.
type mode uint8

const (
	anyMode mode = iota
	browseMode
	formMode
	showMode
)

func (k Keymap) all() iter.Seq2[actionGroup, *action] {
	return func(yield func(actionGroup, *action) bool) {
		for _, group := range k {
			for _, a := range group.actions {
				if !yield(group, a) {
					return
				}
			}
		}
	}
}

// action returns the first of a name, or nil.
func (k Keymap) action(name string) *action {
	for _, a := range k.all() {
		if a.name == name {
			return a
		}
	}
	return nil
}

// key returns what to press for an action, for a message.
func (k Keymap) key(name string) string {
	if keys := k.action(name).keys; len(keys) > 0 {
		return keyLabel(keys[0])
	}
	return "the palette"
}

// soleGroups returns the only groups that apply, while a question or a presentation has the keyboard.
func (m *model) soleGroups() []string {
	switch {
	case m.isAsked():
		return []string{"Questions", "Form", "Always"}
	case m.isPresenting():
		return []string{"Presenting", "Always"}
	}
	return nil
}

func (k Keymap) groups(names ...string) []actionGroup {
	groups := make([]actionGroup, len(names))
	for i, name := range names {
		groups[i] = k[slices.IndexFunc(k, func(g actionGroup) bool { return g.name == name })]
	}
	return groups
}

// actions returns those that may apply now, in the order in which they get a key.
func (m *model) actions() []*action {
	groups := m.Keymap
	if names := m.soleGroups(); names != nil {
		groups = m.Keymap.groups(names...)
	}
	var all []*action
	for _, group := range groups {
		all = append(all, group.actions...)
	}
	return all
}

func keyLabel(key string) string {
	return cmp.Or(map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}[key], strings.ReplaceAll(key, " ", ""))
}

func (a *action) keyLabel() string {
	labels := make([]string, len(a.keys))
	for i, key := range a.keys {
		labels[i] = keyLabel(key)
	}
	return strings.Join(labels, " ")
}

// dispatch runs the first action that has the key and applies now. It reports whether the key meant anything.
func (m *model) dispatch(key string) bool {
	inChord := m.chord != ""
	if inChord {
		key, m.chord = m.chord+" "+key, ""
	}
	for _, a := range m.actions() {
		switch {
		case slices.Contains(a.keys, key) && a.when(m):
			a.run(m)
			return true
		case slices.ContainsFunc(a.keys, func(k string) bool { return strings.HasPrefix(k, key+" ") }) && a.when(m):
			m.chord = key
			return true
		}
	}
	return inChord
}
