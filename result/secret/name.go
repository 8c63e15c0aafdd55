package secret

import (
	"slices"
	"strings"
	"unicode"
)

// A hint is how strongly a name says that its value is secret.
type hint uint8

const (
	noHint hint = iota
	// faintHint needs a value that looks random, as for API_KEY_PROD.
	faintHint
	// keyHint is a secret in a setting or a link, and an ordinary member of data, as for key or signature.
	keyHint
	// namedKeyHint is a secret in a setting, and elsewhere if the value looks random, as for stripe_key.
	namedKeyHint
	// tokenHint is a secret unless the value is plainly something else, as in token=ETH.
	tokenHint
	// sureHint is a secret whatever it looks like, as for password.
	sureHint
)

type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// stems are in every name that has a hint. Most names are ruled out by them alone.
	stems = strings.Fields("pass pwd secret token key auth cookie credential bearer sig pat jwt")
	// sureEndings also count when they are joined to another word, as in PGPASSWORD.
	sureEndings = strings.Fields(`password passwd passphrase passcode secret apikey privatekey secretkey accesskey
		accountkey accesstoken authtoken apitoken refreshtoken sessiontoken`)
	sureWords  = setOf("pwd credential bearer jwt")
	tokenWords = setOf("token authorization auth cookie")

	// These come before key or token, and settle what it is.
	secretKeys   = setOf("api access secret private account auth signing encryption master subscription admin")
	secretTokens = setOf(`api access secret private auth oauth bearer refresh session security admin bot id csrf
		personal
		github gitlab slack`)
	// These come before pass where it is short for password.
	passOwners    = setOf("db database pg mysql mongo redis smtp mail ftp proxy user admin root")
	ordinaryKinds = setOf(`page next prev previous cursor continuation pagination sync resume progress task change delta
		public publishable primary foreign sort partition row cache idempotency dedup object issue project lookup s3`)

	// A name that ends in one of these is about a secret, and holds none.
	describingWords = setOf(`id ids name path file dir url uri endpoint type count length limit hash sha sha256 digest
		fingerprint address arn ref mint contract`)
	switchWords = setOf("no disable enable skip use require allow has is")
	// These add nothing at a name's end, as in secret_value.
	fillerWords = setOf("value string text plain raw data base hex confirm confirmation")
)

func hintOf(name string) hint {
	lower := strings.ToLower(name)
	if !slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(lower, stem) }) {
		return noHint
	}
	words := wordsOf(name)
	for len(words) > 1 && fillerWords[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	if len(words) == 0 || switchWords[words[0]] || describingWords[words[len(words)-1]] {
		return noHint
	}
	if last := hintOfLast(words); last != noHint {
		return last
	}
	for end := 1; end < len(words); end++ {
		if hintOfLast(words[:end]) >= tokenHint {
			return faintHint
		}
	}
	return noHint
}

// hintOfLast judges by the last word, which in English says what a thing is, and by the word before it.
func hintOfLast(words []string) hint {
	last, kind := words[len(words)-1], ""
	if len(words) > 1 {
		kind = words[len(words)-2]
	}
	if singular, isPlural := strings.CutSuffix(last, "s"); isPlural && last != "pass" {
		return hintOfPlural(singular, kind)
	}
	return hintOfWord(last, kind)
}

// hintOfPlural allows for max_tokens being a number, and for secrets being a list of their names.
func hintOfPlural(singular, kind string) hint {
	found := hintOfWord(singular, kind)
	if singular == "secret" || singular == "token" && found == tokenHint {
		return min(found, faintHint)
	}
	return found
}

func hintOfWord(last, kind string) hint {
	hasSureEnding := slices.ContainsFunc(sureEndings, func(ending string) bool {
		return strings.HasSuffix(last, ending)
	})
	switch {
	case hasSureEnding, sureWords[last]:
		return sureHint
	case last == "key" && secretKeys[kind], last == "token" && secretTokens[kind], last == "pass" && passOwners[kind]:
		return sureHint
	case (last == "key" || last == "token") && ordinaryKinds[kind]:
		return noHint
	case tokenWords[last], last == "pass" && kind == "":
		return tokenHint
	case last == "key" && kind != "", last == "pat", last == "pass":
		return namedKeyHint
	case last == "key", last == "sig", last == "signature":
		return keyHint
	}
	return noHint
}

// wordsOf splits a name in any style, such as awsSecretKey2 or X-API-Key, into lower case words.
// A number at its end is left out.
func wordsOf(name string) []string {
	var spaced strings.Builder
	letters := []rune(strings.TrimRight(name, "0123456789_-"))
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) {
			endsCapitals := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if endsCapitals || !unicode.IsUpper(letters[i-1]) {
				spaced.WriteByte(' ')
			}
		}
		spaced.WriteRune(unicode.ToLower(letter))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
