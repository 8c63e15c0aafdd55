package secret

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

// Text returns text with the secrets masked. JSON stays valid, and keeps its spacing.
func (s *Set) Text(text string) string { return s.mask(text, (*finder).inText) }

// Value returns JSON with the secrets masked in its strings, numbers and names.
func (s *Set) Value(v jsondoc.Value) jsondoc.Value {
	masked := s.mask(v.Raw(), (*finder).inJSON)
	if masked == v.Raw() {
		return v
	}
	return jsondoc.MustParse(masked)
}

func (s *Set) mask(text string, find func(*finder, string) []span) string {
	f := &finder{Set: s}
	found := find(f, text)
	if f.hasLearned { // what was found late may also stand earlier, with no name
		found = find(f, text)
	}
	return s.replace(text, found)
}

// replace masks the spans of a text, which may overlap, and counts them.
func (s *Set) replace(text string, found []span) string {
	if len(found) == 0 {
		return text
	}
	slices.SortStableFunc(found, func(a, b span) int {
		return cmp.Or(a.start-b.start, b.end-a.end, len(b.secret)-len(a.secret))
	})
	var masked strings.Builder
	done := 0
	for _, each := range found {
		if each.start >= done {
			masked.WriteString(text[done:each.start])
			masked.WriteString(cmp.Or(each.replacement, Mask))
			s.count(each.secret)
		}
		done = max(done, each.end)
	}
	return masked.String() + text[done:]
}

// A finder looks for the secrets in one text or value, and adds to its set those that it finds by their look.
type finder struct {
	*Set
	hasLearned bool
	depth      int // of JSON inside the strings of JSON
}

func (s *Set) findKnown(found []span, text string) []span {
	for _, k := range s.known {
		found = k.find(found, text, s.sparesWords)
	}
	return found
}

// learn leaves out a value that may well be a phrase, which would then be masked wherever it stood.
func (f *finder) learn(secret string) {
	if isDistinctive(secret) && (looksTyped(secret) || looksRandom(secret)) && f.add(secret) {
		f.hasLearned = true
	}
}

func (f *finder) inText(text string) []span {
	const maxDepth = 3
	start := strings.TrimLeft(text, " \t\r\n")
	if f.depth < maxDepth && strings.IndexAny(start[:min(len(start), 1)], "{[") == 0 {
		if json.Valid([]byte(text)) {
			return f.inJSON(text)
		}
	}
	found := findByLook(text)
	for _, each := range found {
		f.learn(each.secret)
	}
	return f.findKnown(found, text)
}
