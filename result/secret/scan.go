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
	// replacement stands in its place, if that is not just the Mask.
	replacement string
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

func (s *scanner) add(start, end int) {
	s.found = append(s.found, span{start: start, end: end, secret: s.text[start:end]})
}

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
	case strings.HasPrefix(rest, " ") &&
		(word == "Bearer" || strings.HasPrefix(word, "--") && hintOf(word) >= tokenHint):
		return s.bareValue(inProse, word, end+1, isValueByte)
	case strings.HasPrefix(rest, ">") && strings.HasSuffix(s.text[:start], "<") && hintOf(word) != noHint:
		return s.quotedValue(word, "</", end+1)
	}
	separator := s.skip(s.skip(end, isQuote), isSpace)
	if separator == len(s.text) || s.text[separator] != ':' && s.text[separator] != '=' || hintOf(word) == noHint {
		return end
	}
	return s.pair(start, end, separator)
}

// pair takes the value after a name, which is from start to end, and its separator.
func (s *scanner) pair(start, end, separator int) int {
	name, before := s.text[start:end], s.text[:start]
	kind, isTwoWords := strings.CutSuffix(before[max(0, len(before)-len("private ")):], " ")
	if isTwoWords && name == "key" {
		name = kind[strings.LastIndexAny(kind, " \n")+1:] + " key"
	}
	opening := s.skip(separator+1, isSpace)
	value := s.skip(opening, isQuote)
	switch {
	case value > opening:
		return s.quotedValue(name, s.text[opening:value], value)
	case isQuote(s.text[end]): // JSON, which a mask outside quotes would break
		return value
	case separator != end || value != end+1 || s.text[separator] != '=':
		return s.bareValue(inProse, name, value, isValueByte)
	case strings.HasSuffix(before, ";"): // a connection string
		return s.bareValue(inData, name, value, func(c byte) bool { return c == ' ' || isLinkByte(c) && c != ';' })
	case name == strings.ToUpper(name) && (before == "" || strings.HasSuffix(before, "\n")): // a list of variables
		return s.bareValue(inData, name, value, isLinkByte)
	}
	// In source code, a comma or a bracket follows a named argument.
	if after := s.skip(value, isValueByte); after < len(s.text) && (s.text[after] == ',' || s.text[after] == ')') ||
		isExpression(s.text[value:after]) {
		return s.bareValue(inProse, name, value, isValueByte)
	}
	return s.bareValue(inData, name, value, isValueByte)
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
	// In ["Password:", "Name:"] the quote closes a string, and opens none.
	isBetweenStrings := strings.IndexAny(value, ",:]}) ") == 0
	if !isClosed || isEmpty || isBetweenStrings || strings.Contains(value, "\n") || !isSecret(inData, name, value) {
		return start
	}
	s.add(start, start+len(value))
	return start + len(value)
}

// endsInEscape reports whether the next character would be escaped by a backslash.
func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

// bareValue takes the value that goes on for as long as its bytes pass.
func (s *scanner) bareValue(where place, name string, start int, passes func(byte) bool) int {
	end := s.skip(start, passes)
	if schemes[strings.ToLower(s.text[start:end])] && end < len(s.text) && s.text[end] == ' ' {
		start, end = end+1, s.skip(end+1, passes)
	}
	if strings.HasSuffix(strings.ToLower(name), "cookie") && strings.Contains(s.text[start:end], "=") {
		where = inData
		end = s.skip(start, func(c byte) bool { return c == ' ' || isLinkByte(c) && c != ',' })
	}
	value := strings.TrimRight(s.text[start:end], ". ")
	if before, _, isLink := strings.Cut(value, "://"); isLink {
		return s.link(start + len(before) + len("://"))
	}
	// Only a connection string's value can have spaces, and there they make no sentence.
	if isSecret(where, name, strings.ReplaceAll(value, " ", "")) {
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
	firstHost, _, _ := strings.Cut(host, ",")
	if _, port, _ := strings.Cut(firstHost, ":"); !strings.ContainsAny(host, "@[") && !isNumber(port) {
		host, _, _ = strings.Cut(address, "?") // what is no port is a password with a slash in it
	}
	s.userInfo(start, host)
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

// userInfo takes the password before a host, or a token that stands there alone.
func (s *scanner) userInfo(start int, host string) {
	end := strings.LastIndex(host, "@")
	if end < 0 {
		return
	}
	user, password, hasPassword := strings.Cut(host[:end], ":")
	if hasPassword && !isBlank(password) && !isPlaceholder(password) {
		s.add(start+end-len(password), start+end)
	}
	if looksRandom(user) {
		s.add(start, start+len(user))
	}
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
		s.userInfo(start+inner, host)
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
