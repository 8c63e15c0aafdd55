package keys

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mcploupe/result/lazy"
)

var (
	namedKey = lazy.Regexp(
		`^(enter|tab|esc|space|backspace|delete|insert|home|end|pgup|pgdown|up|down|left|right|f[1-9]|f1[0-2])$`)
	modifiers = lazy.Regexp(`(?i)^((?:(?:ctrl|alt|shift)\+)*)(.+)$`)
)

// parseKeys returns keys as Bubble Tea names them.
func parseKeys(written []string) (keys []string, _ error) {
	for _, text := range written {
		strokes := strings.Fields(text)
		if len(strokes) > 1 {
			return nil, fmt.Errorf(`%q is not a key. Write several as a list, as in ["j", "down"]`, text)
		} else if len(strokes) == 1 && utf8.RuneCountInString(strokes[0]) == 2 &&
			!namedKey().MatchString(strings.ToLower(strokes[0])) {
			strokes = strings.Split(strokes[0], "")
		}
		for i, stroke := range strokes {
			strokes[i] = parseStroke(stroke)
		}
		if len(strokes) == 0 || slices.Contains(strokes, "") {
			return nil, fmt.Errorf("%q is not a key. Write one such as x, X, ctrl+x, alt+x, space, pgdown or f5, or "+
				"two in a row such as gx", text)
		}
		keys = append(keys, strings.Join(strokes, " "))
	}
	return keys, nil
}

// parseStroke returns "" for what no terminal sends.
func parseStroke(text string) string {
	parts, held := modifiers().FindStringSubmatch(text), ""
	for _, modifier := range []string{"ctrl+", "alt+", "shift+"} {
		if strings.Contains(strings.ToLower(parts[1]), modifier) {
			held += modifier
		}
	}
	switch key := strings.ToLower(parts[2]); {
	case namedKey().MatchString(key):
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
