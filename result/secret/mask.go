package secret

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Text returns text with the secrets masked.
func (s *Set) Text(text string) string { return (&masking{Set: s}).text(text) }

// Value returns JSON with the secrets masked in its strings, numbers and names.
func (s *Set) Value(v jsondoc.Value) jsondoc.Value {
	m := &masking{Set: s}
	masked := v.MapScalars(m.scalar)
	if m.hasLearned { // what was found late may also stand earlier, with no name
		masked = masked.MapScalars(m.scalar)
	}
	if masked == v {
		return v // and the copy can go
	}
	return masked
}

// A masking is one pass over a text or a value.
type masking struct {
	*Set
	hasLearned bool
	// label is the value of the member before, if that was a name, as in {"name": "API_KEY", "value": …}.
	label string
}

func (s *Set) findKnown(found []span, text string) []span {
	for _, k := range s.known {
		found = k.find(found, text, s.sparesWords)
	}
	return found
}

func (m *masking) learn(secret string) {
	if isDistinctive(secret) && m.add(secret) {
		m.hasLearned = true
	}
}

func (m *masking) text(text string) string {
	found := findByLook(text)
	for _, each := range found {
		m.learn(each.secret)
	}
	found = m.findKnown(found, text)
	if len(found) == 0 {
		return text
	}
	slices.SortStableFunc(found, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var masked strings.Builder
	done := 0
	for _, each := range found {
		if each.start >= done {
			masked.WriteString(text[done:each.start])
			masked.WriteString(Mask)
			m.count(each.secret)
		}
		done = max(done, each.end)
	}
	return masked.String() + text[done:]
}

// isProtocolWord is true of the members that give a result its shape, whatever the user's secret happens to be.
var isProtocolWord = pattern(
	`^("type":"(text|image|audio|resource|resource_link)"|"role":"(user|assistant)"|"mimeType":"\w+/[\w.+-]+")$`)

// scalar masks one scalar. key is its member's quoted name, if it has one.
func (m *masking) scalar(key string, scalar jsondoc.Value) jsondoc.Value {
	if scalar.Kind() <= jsondoc.Bool || strings.HasPrefix(scalar.Raw(), result.PlaceholderMark) {
		return scalar
	}
	text := scalar.Text()
	if key != jsondoc.NameKey && m.isNamedAsSecret(strings.Trim(key, `"`), text) {
		m.learn(text)
		m.count(text)
		return jsondoc.NewString(Mask)
	}
	within := m
	if key == jsondoc.NameKey {
		within = &masking{Set: m.ForNames()}
	}
	masked := within.text(text)
	if masked == text || isProtocolWord(key+":"+scalar.Raw()) {
		return scalar
	}
	return jsondoc.NewString(masked)
}

func (m *masking) isNamedAsSecret(name, value string) bool {
	label := m.label
	m.label = ""
	switch name {
	case "name", "key", "Name", "Key":
		m.label = value
	case "value", "Value":
		name = label
	}
	return isSecret(inData, name, value)
}

// Matches reports whether a text is a masked one with secrets, or masks, in the places of its masks.
func Matches(masked, text string) bool {
	pieces := strings.Split(masked, Mask)
	rest, matches := strings.CutPrefix(text, pieces[0])
	for i := 1; matches && i < len(pieces); i++ {
		length := len(rest) - len(pieces[i])
		if i < len(pieces)-1 && rest != "" {
			length = 1 + strings.Index(rest[1:], pieces[i])
		}
		if length < 1 || !mayBeSecret(rest[:length]) {
			return false
		}
		rest, matches = strings.CutPrefix(rest[length:], pieces[i])
	}
	return matches && rest == ""
}

func mayBeSecret(text string) bool {
	isOfWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return text == Mask || strings.ContainsFunc(text, isOfWord) && !strings.ContainsAny(text, " \t\r\n\"")
}
