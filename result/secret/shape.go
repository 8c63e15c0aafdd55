package secret

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mcploupe/result/lazy"
)

const digits = "0123456789"

var (
	switchValues = setOf("true false yes no on off none null basic bearer oauth oauth2")
	// placeholders are what examples, schemas and messages have in a secret's place.
	placeholders = setOf(`password pass pwd secret token key string str text required optional missing invalid hidden
		redacted undefined nil include omit same-origin`)
	// defaultPasswords are also the names of users, programs and databases, so where they recur they are those.
	defaultPasswords = setOf(`postgres mysql mariadb redis mongo oracle neo4j elastic minioadmin grafana airflow
		root admin
		guest user test demo example default local localhost development docker changeme`)
	schemes = setOf("bearer basic token digest")
)

// pattern compiles a regular expression when it is first used, which keeps it out of start-up.
func pattern(expression string) func(string) bool {
	compiled := lazy.Regexp(expression)
	return func(text string) bool { return compiled().MatchString(text) }
}

var (
	// isCurrency is true of a ticker symbol, or of the public address of a coin.
	isCurrency   = pattern(`^([a-z1]{0,3}[A-Z]{2,6}(\.[a-zA-Z])?|0x[[:xdigit:]]{40})$`)
	isWord       = pattern(`^(\p{Lu}?\p{Ll}{1,14}|\p{Lu}{1,14})$`)
	isDate       = pattern(`^\d{4}-\d\d-\d\d`)
	isExample    = pattern(`^(?i:(my|the|some|db)[-_]?(password|pass|secret|token|key))$`)
	isPath       = pattern(`^(/|~/|\.\.?/|[A-Za-z]:\\)`)
	isDigest     = pattern(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	isFileName   = pattern(`\.[a-z]{1,5}$`)
	isOneToken   = pattern(`^[\w+/.~%-]+=*$`)
	isExpression = pattern(`^[$<{%\[*&]|[(\[]|^[A-Za-z_]+(\.[A-Za-z_]\w*)+$`)
	// isVariable is true of what stands for a secret that is kept elsewhere.
	isVariable = pattern(`^(\$\{.*\}|\$[A-Z_]+|\{.*\}|<.*>|%\w+%|%s|[*xX.•…]+|(?i:your[-_ ].*))$`)
)

func isBlank(value string) bool { return strings.Trim(value, "* ") == "" }

func isNumber(value string) bool { return strings.Trim(value, digits+".-") == "" }

func isSwitch(value string) bool {
	return switchValues[strings.ToLower(value)] || len(value) <= 3 && isNumber(value)
}

func isPlaceholder(value string) bool {
	return isSwitch(value) || placeholders[strings.ToLower(value)] || isVariable(value) || isExample(value)
}

// isSentence is true of words with spaces between them, unless they are a header's value or a key.
func isSentence(value string) bool {
	first, _, hasSpace := strings.Cut(value, " ")
	return hasSpace && !schemes[strings.ToLower(first)] && !strings.Contains(first, "=") &&
		!strings.HasPrefix(first, "--")
}

// isCredential tells a secret from the other things that are called tokens or cookies: coins, words and biscuits.
func isCredential(value string) bool {
	const longWord = 16
	scheme, _, hasScheme := strings.Cut(value, " ")
	switch {
	case isPlaceholder(value) && !isExample(value), isSentence(value): // people do use "my-secret" as a token
		return false
	case hasScheme && schemes[strings.ToLower(scheme)], strings.Contains(value[1:], "="), hintOf(value) >= keyHint:
		return true
	}
	return looksTyped(value) || len(value) >= longWord && isOneToken(value) && !isDate(value)
}

func isPathOnDisk(value string) bool {
	if !filepath.IsAbs(value) {
		return false
	}
	_, err := os.Stat(value)
	return err == nil
}

// alternations counts the changes between digits, small letters and capitals, of which words have few.
func alternations(value string) int {
	count, previous := 0, 0
	for _, r := range value {
		class := slices.Index([]bool{unicode.IsDigit(r), unicode.IsLower(r), unicode.IsUpper(r)}, true) + 1
		if class != 0 && previous != 0 && class != previous {
			count++
		}
		previous = class
	}
	return count
}

// looksRandom is true of what a machine seems to have drawn.
func looksRandom(value string) bool {
	const minLength, minAlternations = 16, 6
	return len(value) >= minLength && alternations(value) >= minAlternations && isOneToken(value) && !isCurrency(value)
}

// looksTyped is true of a value that has letters and digits, as a password has and a word has not.
func looksTyped(value string) bool {
	hasDigits := len(value) >= 6 && strings.ContainsAny(value, digits) && !isNumber(value)
	return hasDigits && !isTypeName(value) && !isDate(value)
}

// cannotBeGuessed is stricter than looksRandom, which a long password of words and years may pass.
func cannotBeGuessed(value string) bool {
	return len(value) >= 24 && alternations(value) >= 10 && looksRandom(value)
}

var isTypeName = pattern(`^(?i:u?int|float|sha|base|varchar|bytes|utf)\d+$`)

// isOpaque is true of what looks generated, and not of a commit or the name of a model, a package or a file.
func isOpaque(value string) bool {
	const minRun = 20
	if len(value) < minRun || strings.Contains(value, "/") || !isOneToken(value) {
		return false
	}
	if isFileName(value) || isDigest(value) || isCurrency(value) {
		return false
	}
	runs := strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.ContainsFunc(runs, func(run string) bool {
		return len(run) >= minRun && strings.ContainsAny(run, digits) && !isNumber(run)
	})
}

// keyPrefixes start the keys of well-known issuers.
var keyPrefixes = strings.Fields(`ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_live_ sk_test_ rk_live_ whsec_
	xoxb- xoxp- xoxa- xapp- AIza ya29. npm_ hf_ ntn_ pypi- shpat_`)

// isIssuedKey is true of a value that is a secret whatever it is called: a key with a known prefix, or a signed JWT.
func isIssuedKey(value string) bool {
	const minLength = 24
	if len(value) < minLength {
		return false
	}
	if strings.HasPrefix(value, "eyJ") {
		return strings.Count(value, ".") == 2 && isOneToken(value)
	}
	hasPrefix := slices.ContainsFunc(keyPrefixes, func(prefix string) bool { return strings.HasPrefix(value, prefix) })
	return hasPrefix && looksRandom(value)
}

// isDistinctive is true of a secret that other text cannot have by chance.
func isDistinctive(secret string) bool {
	const minLength, minDigits = 8, 12
	return len(secret) >= minLength && !isWord(secret) && (len(secret) >= minDigits || !isNumber(secret))
}
