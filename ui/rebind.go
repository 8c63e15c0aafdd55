package ui

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mcploupe/persist/settings"
)

// A Keymap is the table of actions, with the user's keys in place.
type Keymap []actionGroup

// NewKeymap gives the named actions other keys, and takes those keys from any action that would get in their way.
func NewKeymap(chosen map[string]settings.Keys) (Keymap, error) {
	k, bound := defaultKeymap(), map[*action]bool{}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if k.action(name) == nil {
			return nil, fmt.Errorf("keys.%s: no action has that name. The help on the screen shows the names, and other settings go above [keys]", name)
		}
		keys, err := parseKeys(chosen[name])
		if err != nil {
			return nil, fmt.Errorf("keys.%s: %w", name, err)
		}
		for group, a := range k.all() {
			if a.name != name {
				continue
			}
			if i := slices.IndexFunc(group.actions, func(other *action) bool { return bound[other] && other.name != name && overlap(other.keys, keys) }); i >= 0 {
				return nil, fmt.Errorf("keys.%s and keys.%s have the same key", group.actions[i].name, name)
			}
			own := a.keys
			if a.keys, bound[a] = keys, true; isNeededInForms(group, name) && !slices.ContainsFunc(keys, isControlKey) {
				a.keys = slices.Concat(keys, slices.DeleteFunc(own, func(key string) bool { return !isControlKey(key) }))
			}
			k.free(keys, group, bound)
		}
	}
	return k, nil
}

func isNeededInForms(group actionGroup, name string) bool {
	return group.name == "Form" || slices.Contains([]string{"back", "help", "cancel", "decline"}, name)
}

// isControlKey reports whether a key types nothing.
func isControlKey(key string) bool {
	first, _, _ := strings.Cut(key, " ")
	return utf8.RuneCountInString(first) > 1 && first != "space"
}

// overlap reports whether a key is in both lists, or starts two in a row of the other.
func overlap(some, others []string) bool {
	return slices.ContainsFunc(some, func(a string) bool {
		return slices.ContainsFunc(others, func(b string) bool { return strings.HasPrefix(a+" ", b+" ") || strings.HasPrefix(b, a+" ") })
	})
}

// free takes keys from the actions that apply at the same time as those of a group.
func (k Keymap) free(keys []string, of actionGroup, bound map[*action]bool) {
	for group, a := range k.all() {
		if !bound[a] && (group.mode == of.mode || group.mode == anyMode || of.mode == anyMode) {
			a.keys = slices.DeleteFunc(slices.Clone(a.keys), func(own string) bool { return overlap([]string{own}, keys) })
		}
	}
}

var (
	namedKey  = regexp.MustCompile(`^(enter|tab|esc|space|backspace|delete|insert|home|end|pgup|pgdown|up|down|left|right|f[1-9]|f1[0-2])$`)
	modifiers = regexp.MustCompile(`(?i)^((?:(?:ctrl|alt|shift)\+)*)(.+)$`)
)

// parseKeys returns keys as Bubble Tea names them.
func parseKeys(written []string) (keys []string, _ error) {
	for _, text := range written {
		strokes := strings.Fields(text)
		if len(strokes) > 1 {
			return nil, fmt.Errorf(`%q is not a key. Write several as a list, as in ["j", "down"]`, text)
		} else if len(strokes) == 1 && utf8.RuneCountInString(strokes[0]) == 2 && !namedKey.MatchString(strings.ToLower(strokes[0])) {
			strokes = strings.Split(strokes[0], "")
		}
		for i, stroke := range strokes {
			strokes[i] = parseStroke(stroke)
		}
		if len(strokes) == 0 || slices.Contains(strokes, "") {
			return nil, fmt.Errorf("%q is not a key. Write one such as x, X, ctrl+x, alt+x, space, pgdown or f5, or two in a row such as gx", text)
		}
		keys = append(keys, strings.Join(strokes, " "))
	}
	return keys, nil
}

// parseStroke returns "" for what no terminal sends.
func parseStroke(text string) string {
	parts, held := modifiers.FindStringSubmatch(text), ""
	for _, modifier := range []string{"ctrl+", "alt+", "shift+"} {
		if strings.Contains(strings.ToLower(parts[1]), modifier) {
			held += modifier
		}
	}
	switch key := strings.ToLower(parts[2]); {
	case namedKey.MatchString(key):
		return held + key
	case utf8.RuneCountInString(key) > 1, held == "shift+" && key == strings.ToUpper(key):
		return ""
	case held == "shift+":
		return strings.ToUpper(key)
	case held != "":
		return held + key
	}
	return text
}
