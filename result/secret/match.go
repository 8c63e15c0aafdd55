package secret

import (
	"slices"
	"strings"
	"unicode"
)

// Matches reports whether a text is a masked one with anything that may be a secret in the places of its masks.
func Matches(masked, text string) bool {
	_, matches := behindMasks(masked, text)
	return matches
}

// Explains is Matches for text that may have three stars of its own. So a word behind a mask is a real
// difference. What it does take for secrets, it counts.
func (s *Set) Explains(masked, text string) bool {
	hidden, matches := behindMasks(masked, text)
	isOrdinary := func(value string) bool { return !isDistinctive(value) && !defaultPasswords[value] }
	if !matches || slices.ContainsFunc(hidden, isOrdinary) {
		return false
	}
	for _, value := range hidden {
		s.count(value)
	}
	return true
}

// MayBeSecret reports whether a value could be a secret, whatever it is called.
func MayBeSecret(value string) bool {
	return isDistinctive(value) && looksTyped(value) || looksRandom(value)
}

// behindMasks returns what a text has in the places of another's masks, apart from masks.
func behindMasks(masked, text string) (hidden []string, _ bool) {
	pieces := strings.Split(masked, Mask)
	rest, matches := strings.CutPrefix(text, pieces[0])
	for i := 1; matches && i < len(pieces); i++ {
		length := len(rest) - len(pieces[i])
		if i < len(pieces)-1 && rest != "" {
			length = 1 + strings.Index(rest[1:], pieces[i])
		}
		if length < 1 || rest[:length] != Mask && !isOneValue(rest[:length]) {
			return nil, false
		}
		if rest[:length] != Mask {
			hidden = append(hidden, rest[:length])
		}
		rest, matches = strings.CutPrefix(rest[length:], pieces[i])
	}
	return hidden, matches && rest == ""
}

func isOneValue(text string) bool {
	isOfWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return strings.ContainsFunc(text, isOfWord) && !strings.ContainsAny(text, " \t\r\n\"")
}
