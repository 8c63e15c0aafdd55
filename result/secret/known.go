package secret

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	"mcploupe/result/jsondoc"
)

// minLength is the shortest secret that is looked for in other text. A shorter one would match by chance.
const minLength = 4

// A spelling is one way in which a secret may be written.
type spelling struct {
	secret string
	// isDistinctive is false of a word or a short code, which counts only where it stands alone.
	isDistinctive bool
}

// known is secrets to look for. A search costs the same for ten thousand of them as for one.
type known struct {
	mu        sync.RWMutex
	spellings map[string]spelling
	lengths   map[string][]int // of the spellings that start with these minLength bytes, in order
	starts    [256]uint64      // by first byte, a bit for the second
	longest   int
}

// add reports whether the secret is new.
func (k *known) add(secret string) bool {
	lower := strings.ToLower(secret)
	if len(secret) < minLength || isBlank(secret) || defaultPasswords[lower] || placeholders[lower] ||
		switchValues[lower] {
		return false
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if _, isKnown := k.spellings[secret]; isKnown {
		return false
	}
	if k.spellings == nil {
		k.spellings, k.lengths = map[string]spelling{}, map[string][]int{}
	}
	secret = strings.Clone(secret) // it may be a slice of a large text
	quoted := jsondoc.NewString(secret).Raw()
	inJSON := quoted[1 : len(quoted)-1]
	inURL := strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")
	for _, text := range []string{secret, inJSON, jsondoc.ASCII(inJSON), inURL} {
		k.spellings[text] = spelling{secret, isDistinctive(secret)}
		start := text[:minLength]
		if at, isThere := slices.BinarySearch(k.lengths[start], len(text)); !isThere {
			k.lengths[start] = slices.Insert(k.lengths[start], at, len(text))
		}
		k.starts[text[0]] |= 1 << (text[1] % 64)
		k.longest = max(k.longest, len(text))
	}
	return true
}

func (k *known) longestSpelling() int {
	k.mu.RLock()
	defer k.mu.RUnlock()
	return k.longest
}

// find appends the places where a text has one of the secrets.
func (k *known) find(found []span, text string, onlyDistinctive bool) []span {
	k.mu.RLock()
	defer k.mu.RUnlock()
	if len(k.spellings) == 0 {
		return found
	}
	for at := 0; at+minLength <= len(text); at++ {
		if k.starts[text[at]]&(1<<(text[at+1]%64)) == 0 {
			continue
		}
		for _, length := range slices.Backward(k.lengths[text[at:at+minLength]]) {
			end := min(at+length, len(text))
			match, isKnown := k.spellings[text[at:end]]
			if isKnown && (match.isDistinctive || !onlyDistinctive && standsAlone(text[:at], text[end:])) {
				found = append(found, span{start: at, end: end, secret: match.secret})
				at = end - 1
				break
			}
		}
	}
	return found
}

var (
	endsInWord   = pattern(`[\pL\pN][-_./]?$`)
	startsInWord = pattern(`^([-_./]?[\pL\pN]|://)`)
	// endsInCode is for text such as \n1234 or %3D1234, where a word does start.
	endsInCode = pattern(`(\\[a-z]|\\u[[:xdigit:]]{4}|%[[:xdigit:]]{2})$`)
)

// standsAlone reports whether what is between two texts is no part of a longer word, name, path or URI.
func standsAlone(before, after string) bool {
	const reach = 6
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	return !startsInWord(after) && (!endsInWord(before) || endsInCode(before))
}
