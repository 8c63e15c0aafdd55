package secret

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Set masks secrets: those that it was given, as they are or as JSON or a URI would spell them, and those
// that a text gives away by their names or shapes, which it then knows too. It is safe for concurrent use.
type Set struct {
	known []*known // its own, and then those of the sets that it extends
	tally *tally   // nil unless it is counting
	// sparesWords leaves alone a secret that is a word or a short code.
	sparesWords bool
}

// A tally is the different secrets that have been masked.
type tally struct {
	mu      sync.Mutex
	secrets map[string]bool
	outer   *tally // which counts them too; may be nil
}

// NewSet returns a set of some secrets.
func NewSet(secrets ...string) *Set {
	s := &Set{known: []*known{{}}}
	s.Add(secrets...)
	return s
}

// Extend returns a set that also has whatever s has, now or later. s may be nil.
func (s *Set) Extend() *Set {
	extended := NewSet()
	if s != nil {
		extended.known = append(extended.known, s.known...)
	}
	return extended
}

// Counting returns the same set, with a Count that starts at 0. What that masks also counts for s.
func (s *Set) Counting() *Set {
	return &Set{known: s.known, tally: &tally{secrets: map[string]bool{}, outer: s.tally}, sparesWords: s.sparesWords}
}

// ForNames returns the same set for names, URIs and definitions. Things are looked up by those, and a
// word in them is theirs even if it is also someone's password.
func (s *Set) ForNames() *Set { return &Set{known: s.known, tally: s.tally, sparesWords: true} }

// Count returns how many different secrets a Counting set has masked.
func (s *Set) Count() int {
	s.tally.mu.Lock()
	defer s.tally.mu.Unlock()
	return len(s.tally.secrets)
}

// MaskedGuessable reports whether a Counting set has masked a secret that a hash of it could give away.
func (s *Set) MaskedGuessable() bool {
	s.tally.mu.Lock()
	defer s.tally.mu.Unlock()
	for secret := range s.tally.secrets {
		if !slices.ContainsFunc(randomPieces(secret), cannotBeGuessed) {
			return true
		}
	}
	return false
}

func (s *Set) count(secret string) {
	for t := s.tally; t != nil && secret != ""; t = t.outer {
		t.mu.Lock()
		if !t.secrets[secret] {
			t.secrets[strings.Clone(secret)] = true
		}
		t.mu.Unlock()
	}
}

// randomPieces returns what matters in a value such as "Bearer KEY" or "theme=dark; session=KEY".
func randomPieces(secret string) []string {
	pieces := strings.FieldsFunc(secret, func(r rune) bool { return strings.ContainsRune(" \r\n;=", r) })
	return slices.DeleteFunc(pieces, func(piece string) bool { return !looksRandom(piece) })
}

// Add adds secrets.
func (s *Set) Add(secrets ...string) {
	for _, secret := range secrets {
		s.add(secret)
	}
}

// add reports whether the secret is new.
func (s *Set) add(secret string) bool {
	if !s.known[0].add(secret) {
		return false
	}
	for _, piece := range randomPieces(secret) {
		s.known[0].add(piece)
	}
	return true
}

// AddValue adds every string and number in a value, and counts them as masked.
func (s *Set) AddValue(secret jsondoc.Value) {
	secret.MapScalars(func(key string, scalar jsondoc.Value) jsondoc.Value {
		if scalar.Kind() > jsondoc.Bool && key != jsondoc.NameKey && !isBlank(scalar.Text()) {
			s.add(scalar.Text())
			s.count(scalar.Text())
		}
		return scalar
	})
}

// Learn adds the secrets that a value gives away by their names or shapes.
func (s *Set) Learn(v jsondoc.Value) { (&Set{known: s.known}).Value(v) }

// Failure returns a copy of a failure with the secrets masked.
func (s *Set) Failure(failure *result.Failure) *result.Failure {
	masked := *failure
	masked.Answer = s.Value(masked.Answer)
	masked.Cause = s.Text(masked.Cause)
	masked.Evidence = s.Text(masked.Evidence)
	masked.Next = s.Text(masked.Next)
	return &masked
}

// IsInFile reports whether a file has a secret that cannot be there by chance. One that cannot be read may have.
func (s *Set) IsInFile(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	const step = 1 << 20
	overlap := maxValue
	for _, k := range s.known {
		overlap = max(overlap, k.longestSpelling())
	}
	buffer := make([]byte, step+overlap)
	for offset := int64(0); ; offset += step {
		n, err := file.ReadAt(buffer, offset)
		piece := string(buffer[:n])
		found := s.ForNames().findKnown(nil, piece)
		if isText := !strings.Contains(piece, "\x00"); isText {
			found = (&finder{Set: s.ForNames()}).inText(piece)
		}
		if len(found) > 0 {
			s.count(found[0].secret)
			return true
		}
		if err != nil {
			return !errors.Is(err, io.EOF)
		}
	}
}
