package keys

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/key"

	"mcploupe/persist/settings"
	"mcploupe/ui/widget"
)

// A Keymap is the whole table, with the user's keys in place.
type Keymap struct {
	entries  []*Entry
	places   map[*Entry]int // in entries
	bindings map[*Entry]*key.Binding
}

// NewKeymap gives the named actions other keys, and takes those keys from any action that would get in their way.
func NewKeymap(entries []*Entry, chosen map[string]settings.Keys) (*Keymap, error) {
	k := &Keymap{places: map[*Entry]int{}, bindings: map[*Entry]*key.Binding{}}
	for _, entry := range entries {
		if k.bindings[entry] == nil {
			k.places[entry] = len(k.entries)
			k.entries = append(k.entries, entry)
			k.bind(entry, entry.defaults)
		}
	}
	isChosen := map[*Entry]bool{}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if k.named(name) == nil {
			return nil, fmt.Errorf("keys.%s: no action has that name. "+
				"The help on the screen shows the names, and other settings go above [keys]", name)
		}
		keys, err := parseKeys(chosen[name])
		if err != nil {
			return nil, fmt.Errorf("keys.%s: %w", name, err)
		}
		for _, entry := range k.entries {
			if entry.name != name {
				continue
			}
			if err := k.rebind(entry, keys, isChosen); err != nil {
				return nil, err
			}
		}
	}
	return k, nil
}

func (k *Keymap) bind(entry *Entry, keys []string) {
	labels := make([]string, len(keys))
	for i, name := range keys {
		labels[i] = label(name)
	}
	k.bindings[entry] = new(key.NewBinding(key.WithKeys(keys...), key.WithHelp(strings.Join(labels, " "), entry.help)))
}

// binding has no keys for a command.
func (k *Keymap) binding(entry *Entry) key.Binding {
	if bound := k.bindings[entry]; bound != nil {
		return *bound
	}
	return key.NewBinding(key.WithHelp("", entry.help))
}

func (k *Keymap) keys(entry *Entry) []string { return k.binding(entry).Keys() }

func (k *Keymap) rebind(entry *Entry, keys []string, isChosen map[*Entry]bool) error {
	for _, other := range k.entries {
		if isChosen[other] && other.heading == entry.heading && other.name != entry.name &&
			overlap(k.keys(other), keys) {
			return fmt.Errorf("keys.%s and keys.%s have the same key", other.name, entry.name)
		}
	}
	kept := slices.Clone(keys)
	if (entry.heading == Form || entry.worksInForms) && !slices.ContainsFunc(keys, isControlKey) {
		for _, own := range k.keys(entry) {
			if isControlKey(own) {
				kept = append(kept, own)
			}
		}
	}
	k.bind(entry, kept)
	isChosen[entry] = true
	isTaken := func(own string) bool { return overlap([]string{own}, keys) }
	for _, other := range k.entries {
		if !isChosen[other] && canMeet(entry.heading.mode, other.heading.mode) {
			k.bind(other, slices.DeleteFunc(slices.Clone(k.keys(other)), isTaken))
		}
	}
	return nil
}

func canMeet(a, b Mode) bool { return a == b || a == Anywhere || b == Anywhere }

// isControlKey reports whether a key types nothing.
func isControlKey(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return utf8.RuneCountInString(first) > 1 && first != "space"
}

// overlap reports whether a key is in both lists, or starts two in a row of the other.
func overlap(some, others []string) bool {
	return slices.ContainsFunc(some, func(a string) bool {
		return slices.ContainsFunc(others, func(b string) bool {
			return strings.HasPrefix(a+" ", b+" ") || strings.HasPrefix(b, a+" ")
		})
	})
}

// named returns the first entry of a name, or nil.
func (k *Keymap) named(name string) *Entry {
	if i := slices.IndexFunc(k.entries, func(e *Entry) bool { return e.name == name }); i >= 0 {
		return k.entries[i]
	}
	return nil
}

// Key returns what to press for a named action, for a message.
func (k *Keymap) Key(name string) string { return k.keyIn(Browsing, k.named(name)) }

// Hint returns a named action's key, with a text.
func (k *Keymap) Hint(mode Mode, name, text string) widget.Hint {
	return widget.Hint{Key: k.keyIn(mode, k.named(name)), Text: text}
}

func (k *Keymap) keyIn(mode Mode, entry *Entry) string {
	if entry == nil || len(k.keys(entry)) == 0 {
		return "the palette"
	}
	return label(k.firstKey(mode, entry))
}

// firstKey returns an entry's first key, or in a form the first that would not be typed.
func (k *Keymap) firstKey(mode Mode, entry *Entry) string {
	keys := k.keys(entry)
	if i := slices.IndexFunc(keys, isControlKey); i >= 0 && mode == Filling {
		return keys[i]
	}
	return keys[0]
}

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

func label(name string) string { return cmp.Or(arrows[name], strings.ReplaceAll(name, " ", "")) }
