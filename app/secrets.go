package app

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcploupe/app/schema"
	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	mask = result.Mask
	// minScrubbed is the shortest secret that is looked for in other text. A shorter one would match by chance.
	minScrubbed = 4
	// Below minUnmistakable, a secret counts only as a word of its own: 1234 is not in 912345.
	minUnmistakable = 8
	// maxStoredArgument keeps a file's worth of text out of the history.
	maxStoredArgument = 1 << 20
)

// storedRequest returns a request as it may be written to disk, with a mask at each
// place in LeftOut, and what removes its secrets from the server's answer.
func storedRequest(entry *Entry, arguments jsondoc.Value, maxArgument int) (history.Request, scrubber) {
	request := history.Request{Kind: entry.Kind.String(), ID: entry.ID, Name: entry.Name}
	arguments, secrets := entry.Input().MaskSecrets(arguments)
	var scrub scrubber
	for _, secret := range secrets {
		request.LeftOut = append(request.LeftOut, secret.Path)
		scrub.add(secret.Value)
	}
	leaveOut := func(path jsondoc.Path) (jsondoc.Value, bool) {
		request.LeftOut = append(slices.DeleteFunc(request.LeftOut, path.Holds), path)
		return schema.Masked, false
	}
	request.Arguments = arguments.Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
		switch {
		case path != "" && len(part.Raw()) > maxArgument:
			return leaveOut(path)
		case part.Kind() < jsondoc.Array && scrub.value(part) != part: // another argument repeats a secret
			return leaveOut(path)
		}
		return part, path == "" || len(scrub) > 0
	})
	return request, scrub
}

// A scrubber masks secrets that a server repeats, as they are or as JSON or a URI would spell them.
type scrubber []string

func (s *scrubber) add(secret jsondoc.Value) {
	for _, member := range secret.Members() {
		s.add(member)
	}
	for _, element := range secret.Elements() {
		s.add(element)
	}
	if text := secret.Text(); len(text) >= minScrubbed && (secret.Kind() == jsondoc.String || secret.Kind() == jsondoc.Number) {
		inASCII := jsondoc.ASCII(secret.Raw())
		*s = append(*s, text, strings.Trim(secret.Raw(), `"`), strings.Trim(inASCII, `"`), strings.ReplaceAll(url.QueryEscape(text), "+", "%20"))
		slices.SortFunc(*s, func(a, b string) int { return len(b) - len(a) })
		*s = slices.Compact(*s)
	}
}

func (s scrubber) text(text string) string {
	for _, secret := range s {
		if len(secret) >= minUnmistakable {
			text = strings.ReplaceAll(text, secret, mask)
		} else {
			text = maskWord(text, secret)
		}
	}
	return text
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
			masked.WriteString(mask)
		}
		text = after
	}
}

// protocolWord matches the members that give a result its shape, whatever the user's secret happens to be.
var protocolWord = regexp.MustCompile(`^("type":"(text|image|audio|resource|resource_link)"|"role":"(user|assistant)"|"mimeType":"\w+/[\w.+-]+")$`)

func (s scrubber) value(v jsondoc.Value) jsondoc.Value {
	if len(s) == 0 {
		return v
	}
	return v.MapScalars(func(key string, scalar jsondoc.Value) jsondoc.Value {
		masked := s.text(scalar.Text())
		if masked == scalar.Text() || scalar.Kind() <= jsondoc.Bool || strings.HasPrefix(scalar.Raw(), result.PlaceholderMark) || protocolWord.MatchString(key+":"+scalar.Raw()) {
			return scalar
		}
		return jsondoc.NewString(masked)
	})
}
