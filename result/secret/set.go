package secret

import (
	"bytes"
	"errors"
	"io"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	// minLength is the shortest secret that is looked for in other text. A shorter one would match by chance.
	minLength = 4
	// Below minUnmistakable, a secret counts only as a word of its own: 1234 is not in 912345.
	minUnmistakable = 8
)

// A Set masks secrets that a server repeats, as they are or as JSON or a URI would spell them.
// It is safe for concurrent use, and a nil one masks nothing.
type Set struct {
	parent *Set
	mu     sync.Mutex
	own    []string // longest first; replaced, never changed
}

// Extend returns a set that also has whatever s has, now or later.
func (s *Set) Extend() *Set { return &Set{parent: s} }

// Add adds secrets.
func (s *Set) Add(secrets ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range secrets {
		if len(secret) < minLength || slices.Contains(s.own, secret) {
			continue
		}
		quoted := jsondoc.NewString(secret).Raw()
		inASCII := jsondoc.ASCII(quoted)
		s.own = longestFirst(s.own, []string{secret, quoted[1 : len(quoted)-1], inASCII[1 : len(inASCII)-1], strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")})
	}
}

// AddValue adds every string and number in a value.
func (s *Set) AddValue(secret jsondoc.Value) {
	secret.MapScalars(func(key string, scalar jsondoc.Value) jsondoc.Value {
		if scalar.Kind() > jsondoc.Bool && key != jsondoc.NameKey {
			s.Add(scalar.Text())
		}
		return scalar
	})
}

func longestFirst(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(all)
}

func (s *Set) spellings() []string {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if inherited := s.parent.spellings(); len(inherited) > 0 {
		return longestFirst(s.own, inherited)
	}
	return s.own
}

// IsEmpty reports whether there is nothing to mask.
func (s *Set) IsEmpty() bool { return len(s.spellings()) == 0 }

// Text returns text with the secrets masked.
func (s *Set) Text(text string) string { return maskAll(text, s.spellings()) }

func maskAll(text string, secrets []string) string {
	for _, secret := range secrets {
		if len(secret) >= minUnmistakable {
			text = strings.ReplaceAll(text, secret, Mask)
		} else if strings.Contains(text, secret) {
			text = maskWord(text, secret)
		}
	}
	return text
}

// IsInFile reports whether a file has any of the secrets that cannot be there by chance. One that cannot be read may have.
func (s *Set) IsInFile(path string) bool {
	secrets := slices.DeleteFunc(slices.Clone(s.spellings()), func(secret string) bool { return len(secret) < minUnmistakable })
	if len(secrets) == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	overlap := len(secrets[0])
	buffer := make([]byte, 1<<20+overlap)
	for offset := int64(0); ; offset += 1 << 20 {
		n, err := file.ReadAt(buffer, offset)
		if slices.ContainsFunc(secrets, func(secret string) bool { return bytes.Contains(buffer[:n], []byte(secret)) }) {
			return true
		} else if err != nil {
			return !errors.Is(err, io.EOF)
		}
	}
}

// Failure returns a copy of a failure with the secrets masked.
func (s *Set) Failure(failure *result.Failure) *result.Failure {
	masked := *failure
	masked.Cause, masked.Evidence, masked.Next, masked.Answer = s.Text(masked.Cause), s.Text(masked.Evidence), s.Text(masked.Next), s.Value(masked.Answer)
	return &masked
}

// endsInEscape is for text such as \n1234 or %3D1234, where a word does start.
var endsInEscape = regexp.MustCompile(`(\\[a-z]|\\u[[:xdigit:]]{4}|%[[:xdigit:]]{2})$`)

func maskWord(text, word string) string {
	isOfWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var masked strings.Builder
	for {
		before, after, found := strings.Cut(text, word)
		if masked.WriteString(before); !found {
			return masked.String()
		}
		tail := masked.String()[max(0, masked.Len()-6):]
		if isOfWord(utf8.DecodeLastRuneInString(tail)) && !endsInEscape.MatchString(tail) || isOfWord(utf8.DecodeRuneInString(after)) {
			masked.WriteString(word)
		} else {
			masked.WriteString(Mask)
		}
		text = after
	}
}

// protocolWord matches the members that give a result its shape, whatever the user's secret happens to be.
var protocolWord = regexp.MustCompile(`^("type":"(text|image|audio|resource|resource_link)"|"role":"(user|assistant)"|"mimeType":"\w+/[\w.+-]+")$`)

// plainName matches the names of members that are words, as the protocol's are. A password may be one by chance.
var plainName = regexp.MustCompile(`^"_?[a-z]{1,10}([A-Z_][a-z]{1,10}){0,2}"$`)

// Value returns JSON with the secrets masked in its strings, numbers and names.
func (s *Set) Value(v jsondoc.Value) jsondoc.Value {
	secrets := s.spellings()
	if !slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(v.Raw(), secret) || strings.Contains(v.Raw(), `\`) }) {
		return v
	}
	return v.MapScalars(func(key string, scalar jsondoc.Value) jsondoc.Value {
		masked := maskAll(scalar.Text(), secrets)
		if masked == scalar.Text() || scalar.Kind() <= jsondoc.Bool || strings.HasPrefix(scalar.Raw(), result.PlaceholderMark) || protocolWord.MatchString(key+":"+scalar.Raw()) {
			return scalar
		} else if key == jsondoc.NameKey && plainName.MatchString(scalar.Raw()) {
			return scalar
		}
		return jsondoc.NewString(masked)
	})
}
