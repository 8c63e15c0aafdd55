// Package secret tells which values are secret, and masks them in what is shown, copied or stored.
package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Mask stands in for a secret.
const Mask = "***"

var (
	// memberName leaves out such names as page_token and key, which are ordinary in a tool's arguments.
	memberName  = regexp.MustCompile(`(?i)(passw(or)?d|passphrase|secret|(api|private|secret)[-_]?key|(access|auth|api|bearer|refresh)[-_]?token|^token|^authorization)$`)
	settingName = regexp.MustCompile(`(?i)(token|authorization|cookie|credentials?|(^|[-_])(key|pat|pass|auth|sig|signature))$`)
	opaqueWord  = regexp.MustCompile(`^[\w+=.~-]{20,}$`)
)

// IsMember reports whether a JSON member of this name holds a secret.
func IsMember(name string) bool { return memberName.MatchString(name) }

// IsSetting reports whether a variable, header, flag or URL parameter of this name holds a secret.
func IsSetting(name string) bool { return IsMember(name) || settingName.MatchString(name) }

// InSetting returns the secrets in the value of a variable or a header.
func InSetting(name, value string) []string {
	if words := strings.Fields(value); len(words) > 0 && IsSetting(name) {
		return []string{value, words[len(words)-1]} // as in Bearer TOKEN
	}
	if opaqueWord.MatchString(value) && strings.ContainsAny(value, "0123456789") {
		return []string{value}
	}
	var found []string
	ReplaceInURL(value, collect(&found))
	return found
}

// InCommand returns the secrets in a command, or in a URL given as its only word.
func InCommand(command ...string) []string {
	var found []string
	ReplaceInCommand(command, collect(&found))
	return found
}

// A Replacer returns what should stand in the place of a named secret.
type Replacer func(name, value string) string

func collect(found *[]string) Replacer {
	return func(_, value string) string {
		plain, _ := url.QueryUnescape(value)
		*found = append(*found, value, plain, value[strings.LastIndex(value, " ")+1:])
		return value
	}
}

func masking(string, string) string { return Mask }

// MaskCommand masks the values of flags, variables and headers that are named like secrets, and the secrets of URLs.
func MaskCommand(command []string) []string { return ReplaceInCommand(command, masking) }

// MaskURL masks a URL's password, and the parameters that are named like secrets.
func MaskURL(address string) string { return ReplaceInURL(address, masking) }

var (
	assignment = regexp.MustCompile(`^(-*[\w.-]+)=(\S+|[\w-]+: .*)$`)
	header     = regexp.MustCompile(`^([\w-]+):\s*((?:\w+ )?[^/\s]\S*)$`)
	// In a shell script, which is one word of a command.
	inScript = regexp.MustCompile(`(--?[\w-]+)[= ]+("[^"]*"|'[^']*'|[^\s"'-]\S*)|([\w]+)=("[^"]*"|'[^']*'|\S+)|\w+://\S+`)
)

// ReplaceInCommand returns a command with its secrets replaced.
func ReplaceInCommand(command []string, replace Replacer) []string {
	replaced := slices.Clone(command)
	for i, word := range command {
		if flag := command[max(i-1, 0)]; i > 0 && isFlag(flag) && IsSetting(strings.TrimLeft(flag, "-")) && !strings.HasPrefix(word, "--") {
			replaced[i] = replace(strings.TrimLeft(flag, "-"), word)
		} else {
			replaced[i] = replaceInWord(word, replace)
		}
	}
	return replaced
}

func isFlag(word string) bool {
	return strings.HasPrefix(word, "-") && !strings.ContainsAny(word, "= ")
}

func replaceInWord(word string, replace Replacer) string {
	if parts := header.FindStringSubmatch(word); parts != nil && IsSetting(parts[1]) {
		return strings.TrimSuffix(word, parts[2]) + replace(parts[1], parts[2])
	}
	if parts := assignment.FindStringSubmatch(word); parts != nil {
		if name := strings.TrimLeft(parts[1], "-"); IsSetting(name) {
			return parts[1] + "=" + replace(name, parts[2])
		}
		return parts[1] + "=" + replaceInWord(parts[2], replace)
	}
	if !strings.Contains(word, " ") {
		return ReplaceInURL(word, replace)
	}
	return inScript.ReplaceAllStringFunc(word, func(piece string) string {
		parts := inScript.FindStringSubmatch(piece)
		if name, value := strings.TrimLeft(parts[1]+parts[3], "-"), parts[2]+parts[4]; IsSetting(name) {
			return strings.TrimSuffix(piece, value) + replace(name, value)
		}
		return ReplaceInURL(piece, replace)
	})
}

var (
	userInfo  = regexp.MustCompile(`://([^/?#:]*:)?([^/?#]*)@`)
	parameter = regexp.MustCompile(`[?&]([^=&#]+)=([^&#]+)`)
)

// ReplaceInURL returns a URL with its secrets replaced. It takes the text as it is, which may still hold variables.
func ReplaceInURL(address string, replace Replacer) string {
	if !strings.Contains(address, "://") {
		return address
	}
	if at := userInfo.FindStringSubmatchIndex(address); at != nil { // a name alone is a token
		address = address[:at[4]] + replace("password", address[at[4]:at[5]]) + address[at[5]:]
	}
	return parameter.ReplaceAllStringFunc(address, func(pair string) string {
		name, value, _ := strings.Cut(pair[1:], "=")
		if !IsSetting(name) {
			return pair
		}
		return pair[:1] + name + "=" + replace(name, value)
	})
}
