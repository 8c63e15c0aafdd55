// Package secret tells which values are secret, and masks them in what is shown, copied or stored.
package secret

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Mask stands in for a secret.
const Mask = "***"

var (
	// memberName leaves out such names as page_token and key, which are ordinary in a tool's arguments.
	memberName  = regexp.MustCompile(`(?i)(passw(or)?d|passphrase|secret|(api|private|secret)[-_]?key|(access|auth|api|bearer|refresh)[-_]?token|^token|^authorization)$`)
	settingName = regexp.MustCompile(`(?i)(token|bearer|authorization|cookie|credentials?|(account|access)key|(^|[-_])(key|pat|pass|pwd|auth|sig|signature))$`)
	switchName  = regexp.MustCompile(`(?i)^(no|disable|enable|skip|use|require|allow)[-_]`)
	switchValue = regexp.MustCompile(`(?i)^(true|false|yes|no|on|off|none|null|basic|bearer|oauth2?|\d{0,3})$`)

	opaqueWord  = regexp.MustCompile(`^[\w+.~%-]+=*$`)
	unbrokenRun = regexp.MustCompile(`[A-Za-z0-9]{20,}`)
	fileName    = regexp.MustCompile(`\.[a-z]{1,5}$`)
)

// IsMember reports whether a JSON member of this name holds a secret.
func IsMember(name string) bool { return memberName.MatchString(name) }

// IsSetting reports whether a variable, header, flag or URL parameter of this name holds a secret.
func IsSetting(name string) bool {
	return (IsMember(name) || settingName.MatchString(name)) && !switchName.MatchString(name)
}

// isOpaque is true of what looks generated, and not of the name of a model, a package or a file.
func isOpaque(value string) bool {
	run := unbrokenRun.FindString(value)
	return opaqueWord.MatchString(value) && !fileName.MatchString(value) && strings.ContainsAny(run, "0123456789") && strings.Trim(run, "0123456789") != ""
}

func isSecret(name, value string) bool {
	if _, err := os.Stat(value); switchValue.MatchString(value) || filepath.IsAbs(value) && err == nil { // a path to a secret is none
		return false
	}
	return IsSetting(name) || isOpaque(value)
}

// A Replacer returns what should stand in the place of a named secret.
type Replacer func(name, value string) string

func collect(found *[]string) Replacer {
	return func(_, value string) string {
		plain, _ := url.QueryUnescape(value)
		*found = append(*found, value, plain, value[strings.LastIndex(value, " ")+1:]) // as in Bearer TOKEN
		return value
	}
}

func masking(string, string) string { return Mask }

// InSetting returns the secrets in the value of a variable or a header.
func InSetting(name, value string) (found []string) {
	replaceValue(name, value, collect(&found))
	return found
}

// InCommand returns the secrets in a command, or in a URL given as its only word.
func InCommand(command ...string) (found []string) {
	ReplaceInCommand(command, collect(&found))
	return found
}

// MaskCommand masks the values in a command that are named or shaped like secrets.
func MaskCommand(command []string) []string { return ReplaceInCommand(command, masking) }

// MaskURL masks a URL's password, and the parts of it that are named or shaped like secrets.
func MaskURL(address string) string { return ReplaceInURL(address, masking) }

var link = regexp.MustCompile(`://[^\s"'<>]+`)

// MaskLinks masks the passwords and secret parameters of the URLs in a text. Their paths stay, to tell them apart.
func MaskLinks(text string) string { return link.ReplaceAllStringFunc(text, MaskURL) }

// ReplaceInCommand returns a command with its secrets replaced.
func ReplaceInCommand(command []string, replace Replacer) []string {
	replaced := slices.Clone(command)
	for i, word := range command {
		if flag := command[max(i-1, 0)]; i > 0 && strings.HasPrefix(flag, "-") && !strings.ContainsAny(flag, "= ") && !strings.HasPrefix(word, "--") {
			replaced[i] = replaceValue(strings.TrimLeft(flag, "-"), word, replace)
		} else {
			replaced[i] = replaceInside(word, replace)
		}
	}
	return replaced
}

func replaceValue(name, value string, replace Replacer) string {
	if isSecret(name, value) {
		return replace(name, value)
	}
	return replaceInside(value, replace)
}

// setting finds a name and its value, or else a URL: in JSON, a header, a shell script or a connection string.
var setting = regexp.MustCompile(`\w+://[^\s"']+` +
	`|"([\w-]+)"\s*:\s*"([^"]*)"` +
	`|([\w.-]+)=(?:"([^"]*)"|'([^']*)'|([\w-]+: (?:\w+ )?[^\s;]+|[^\s;]+))` +
	`|(?:^|\s)(--?[\w-]+) +(?:"([^"]*)"|'([^']*)'|([^\s;"'-][^\s;]*))` +
	`|^([\w-]+):\s*((?:\w+ )?[^/\s]\S*)$`)

func replaceInside(text string, replace Replacer) string {
	var replaced strings.Builder
	done := 0
	for _, match := range setting.FindAllStringSubmatchIndex(text, -1) {
		at := slices.DeleteFunc(match, func(offset int) bool { return offset < 0 }) // the whole, and then the name and the value, if any
		start, end := at[len(at)-2], at[len(at)-1]
		if replaced.WriteString(text[done:start]); len(at) == 2 {
			replaced.WriteString(ReplaceInURL(text[start:end], replace))
		} else {
			replaced.WriteString(replaceValue(strings.TrimLeft(text[at[2]:at[3]], "-"), text[start:end], replace))
		}
		done = end
	}
	return replaced.String() + text[done:]
}

var (
	userInfo  = regexp.MustCompile(`://([^/?#:]*:)?([^/?#]*)@`)
	parameter = regexp.MustCompile(`[?&;]([^=&#;]+)=([^&#;]+)`)
	segment   = regexp.MustCompile(`/[^/?#]+`)
)

// ReplaceInURL returns a URL with its secrets replaced. It takes the text as it is, which may still hold variables.
func ReplaceInURL(address string, replace Replacer) string {
	if !strings.Contains(address, "://") {
		return address
	}
	if at := userInfo.FindStringSubmatchIndex(address); at != nil { // a name alone is a token
		address = address[:at[4]] + replace("password", address[at[4]:at[5]]) + address[at[5]:]
	}
	if strings.HasPrefix(address, "http") {
		address = segment.ReplaceAllStringFunc(address, func(piece string) string {
			if isOpaque(piece[1:]) {
				return "/" + replace("key in the URL", piece[1:])
			}
			return piece
		})
	}
	return parameter.ReplaceAllStringFunc(address, func(pair string) string {
		if name, value, _ := strings.Cut(pair[1:], "="); isSecret(name, value) {
			return pair[:1] + name + "=" + replace(name, value)
		}
		return pair
	})
}
