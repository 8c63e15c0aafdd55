package secret

import (
	"path"
	"slices"
	"strings"
)

// A span is where a secret is in a text.
type span struct {
	start, end int
	secret     string
}

// A scanner finds the secrets that a text gives away by their names or shapes. It makes one pass.
type scanner struct {
	text  string
	found []span
}

// findByLook returns the secrets in a text that need not be known beforehand.
func findByLook(text string) []span {
	s := scanner{text: text}
	for at := 0; at < len(text); {
		if !isNameByte(text[at]) {
			at++
			continue
		}
		end := s.skip(at, isNameByte)
		at = s.afterWord(at, end)
	}
	return s.found
}

func isNameByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '-' || c == '.'
}

func isQuote(c byte) bool    { return c == '"' || c == '\'' || c == '`' || c == '\\' }
func isSpace(c byte) bool    { return c == ' ' || c == '\t' }
func isLinkByte(c byte) bool { return c > ' ' && !isQuote(c) && c != '<' && c != '>' }
func isValueByte(c byte) bool {
	return isLinkByte(c) && c != ',' && c != ';' && c != '&' && c != ')' && c != '}'
}

// skip returns the first offset from at on whose byte does not pass.
func (s *scanner) skip(at int, passes func(byte) bool) int {
	for at < len(s.text) && passes(s.text[at]) {
		at++
	}
	return at
}

func (s *scanner) add(start, end int) { s.found = append(s.found, span{start, end, s.text[start:end]}) }

// afterWord looks at a word and what follows it, and returns where to go on.
func (s *scanner) afterWord(start, end int) int {
	word, rest := s.text[start:end], s.text[end:]
	switch key := strings.TrimRight(word, "."); {
	case isIssuedKey(key):
		s.add(start, start+len(key))
		return end
	case strings.HasPrefix(rest, "://"):
		return s.link(end + len("://"))
	case word == "-----BEGIN":
		return s.privateKey(end)
	case word == "Bearer" && strings.HasPrefix(rest, " "):
		return s.bareValue(inProse, word, end+1)
	}
	separator := s.skip(s.skip(end, isQuote), isSpace)
	if separator == len(s.text) || s.text[separator] != ':' && s.text[separator] != '=' || hintOf(word) == noHint {
		return end
	}
	opening := s.skip(separator+1, isSpace)
	value := s.skip(opening, isQuote)
	switch {
	case value > opening:
		return s.quotedValue(word, s.text[opening:value], value)
	case end < len(s.text) && isQuote(s.text[end]): // JSON, which a mask outside quotes would break
		return value
	}
	// A variable, or a part of a connection string, is no sentence and no source code.
	isTight := separator == end && value == end+1 && s.text[separator] == '='
	if isTight && (word == strings.ToUpper(word) || start > 0 && s.text[start-1] == ';') {
		return s.bareValue(inData, word, value)
	}
	return s.bareValue(inProse, word, value)
}

// maxValue bounds the search for a value's end, which keeps the pass linear.
const maxValue = 16 << 10

func (s *scanner) window(start int) string { return s.text[start:min(len(s.text), start+maxValue)] }

// quotedValue takes the value that ends where its opening quote comes again.
func (s *scanner) quotedValue(name, quote string, start int) int {
	value, _, isClosed := strings.Cut(s.window(start), quote)
	for isClosed && len(quote) == 1 && endsInEscape(value) {
		var more string
		more, _, isClosed = strings.Cut(s.window(start)[len(value)+1:], quote)
		value += quote + more
	}
	isEmpty := strings.Count(quote, `"`)+strings.Count(quote, `'`) > 1
	if !isClosed || isEmpty || strings.Contains(value, "\n") || !isSecret(inData, name, value) {
		return start
	}
	s.add(start, start+len(value))
	return start + len(value)
}

// endsInEscape reports whether the next character would be escaped by a backslash.
func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

func (s *scanner) bareValue(where place, name string, start int) int {
	end := s.skip(start, isValueByte)
	if schemes[strings.ToLower(s.text[start:end])] && end < len(s.text) && s.text[end] == ' ' {
		start, end = end+1, s.skip(end+1, isValueByte)
	}
	if strings.HasSuffix(strings.ToLower(name), "cookie") && strings.Contains(s.text[start:end], "=") {
		where, end = inData, s.skip(start, func(c byte) bool { return c >= ' ' && !isQuote(c) })
	}
	value := strings.TrimRight(s.text[start:end], ".")
	if before, _, isLink := strings.Cut(value, "://"); isLink {
		return s.link(start + len(before) + len("://"))
	}
	if isSecret(where, name, value) {
		s.add(start, start+len(value))
	}
	return end
}

// link takes the password and the secret parameters of a URL, from just after its scheme. Its path stays, to
// tell it from others.
func (s *scanner) link(start int) int {
	end := s.skip(start, isLinkByte)
	address := s.text[start:end]
	host, _, _ := strings.Cut(address, "/")
	if userEnd := strings.LastIndex(host, "@"); userEnd >= 0 {
		user, password, hasPassword := strings.Cut(host[:userEnd], ":")
		if hasPassword && !isBlank(password) && !isPlaceholder(password) {
			s.add(start+userEnd-len(password), start+userEnd)
		}
		if looksRandom(user) {
			s.add(start, start+len(user))
		}
	}
	at := start
	for piece := range strings.FieldsFuncSeq(address, isLinkSeparator) {
		at = s.skip(at, func(c byte) bool { return isLinkSeparator(rune(c)) })
		if !strings.HasPrefix(s.text[at:], piece) {
			break
		}
		s.linkPiece(at, piece)
		at += len(piece)
	}
	return end
}

func isLinkSeparator(r rune) bool {
	return r == '?' || r == '&' || r == ';' || r == '#' || r == ',' || r == ')'
}

// webhookPaths come before a key that stands in a URL's path.
var webhookPaths = []string{"hooks.slack.com/services/", "discord.com/api/webhooks/"}

// linkPiece looks at a URL's host and path, or at one parameter.
func (s *scanner) linkPiece(start int, piece string) {
	name, value, isParameter := strings.Cut(piece, "=")
	isWebhook := slices.ContainsFunc(webhookPaths, func(path string) bool { return strings.HasPrefix(piece, path) })
	switch {
	case isParameter && (isSecret(inLink, name, value) || isIssuedKey(value)):
		s.add(start+len(name)+1, start+len(piece))
	case isWebhook && looksRandom(path.Base(piece)):
		s.add(start+strings.LastIndex(piece, path.Base(piece)), start+len(piece))
	case strings.Contains(piece, "://"): // a list of URLs
		inner := strings.Index(piece, "://") + len("://")
		host, _, _ := strings.Cut(piece[inner:], "/")
		within := scanner{text: s.text[:start+inner+len(host)], found: s.found}
		within.link(start + inner)
		s.found = within.found
	}
}

// privateKey takes what is between the first and last lines of a key in PEM form.
func (s *scanner) privateKey(afterBegin int) int {
	const labelEnd, maxLabel = "PRIVATE KEY-----", 40
	label, _, isPrivate := strings.Cut(s.text[afterBegin:min(len(s.text), afterBegin+maxLabel)], labelEnd)
	if !isPrivate {
		return afterBegin
	}
	start := afterBegin + len(label) + len(labelEnd)
	key, _, isClosed := strings.Cut(s.window(start), "-----END")
	const minKey = 40
	if !isClosed || len(key) < minKey {
		return start
	}
	s.add(start, start+len(key))
	return start + len(key)
}
