package app

import (
	"net/url"
	"slices"
	"strings"

	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	mask = "***"
	// minScrubbed is the shortest secret that is looked for in other text. A shorter one would match by chance.
	minScrubbed = 4
	// maxStoredArgument keeps a file's worth of text out of the history.
	maxStoredArgument = 1 << 20
)

// storedRequest returns a request as it may be written to disk, and what removes its secrets from the server's answer.
func storedRequest(entry *Entry, arguments jsondoc.Value) (history.Request, scrubber) {
	request := history.Request{Kind: entry.Kind.String(), ID: entry.ID, Name: entry.Name}
	arguments, secrets := entry.Input().WithoutSecrets(arguments)
	var scrub scrubber
	for _, secret := range secrets {
		request.LeftOut = append(request.LeftOut, secret.Path)
		scrub.add(secret.Value)
	}
	for name, member := range arguments.Members() {
		if len(member.Raw()) > maxStoredArgument {
			arguments, request.LeftOut = arguments.Without(name), append(request.LeftOut, jsondoc.Path("").Member(name))
		}
	}
	request.Arguments = scrub.value(arguments)
	if request.Arguments != arguments { // another argument repeats a secret, so it is no longer what was sent
		for name, member := range arguments.Members() {
			if request.Arguments.Get(name) != member {
				request.Arguments, request.LeftOut = request.Arguments.Without(name), append(request.LeftOut, jsondoc.Path("").Member(name))
			}
		}
	}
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
	}
}

func (s scrubber) text(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, mask)
	}
	return text
}

func (s scrubber) value(v jsondoc.Value) jsondoc.Value {
	if len(s) == 0 {
		return v
	}
	return v.MapScalars(func(scalar jsondoc.Value) jsondoc.Value {
		if masked := s.text(scalar.Text()); masked != scalar.Text() && scalar.Kind() > jsondoc.Bool && !strings.HasPrefix(scalar.Raw(), result.PlaceholderMark) {
			return jsondoc.NewString(masked)
		}
		return scalar
	})
}
