package secret

import (
	"net/url"
	"slices"
	"strings"

	"mcploupe/result/lazy"
)

// A Replacer returns what should stand in the place of a named secret.
type Replacer func(name, value string) string

func collect(found *[]string) Replacer {
	return func(_, value string) string {
		plain, _ := url.QueryUnescape(value)
		*found = append(*found, value, plain, value[strings.LastIndex(value, " ")+1:]) // as in Bearer TOKEN
		return value
	}
}

func withMask(string, string) string { return Mask }

// InSetting returns the secrets in the value of a variable or a header.
func InSetting(name, value string) (found []string) {
	replaceValue(name, value, collect(&found))
	return found
}

// InEnvironment returns the secrets in variables that are only inherited, each written as NAME=value.
// Those hold all sorts of ids, so a value does not count just because it looks generated.
func InEnvironment(variables []string) (found []string) {
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		if isSecret(inEnvironment, name, value) {
			found = append(found, value)
		}
		for _, inside := range findByLook(value) {
			found = append(found, inside.secret)
		}
	}
	return found
}

// InCommand returns the secrets in a command, or in a URL given as its only word.
func InCommand(command ...string) (found []string) {
	ReplaceInCommand(command, collect(&found))
	return found
}

// MaskCommand masks the values in a command that are named or shaped like secrets.
func MaskCommand(command []string) []string { return ReplaceInCommand(command, withMask) }

// MaskURL masks a URL's password, and the parts of it that are named or shaped like secrets.
func MaskURL(address string) string { return ReplaceInURL(address, withMask) }

// ReplaceInCommand returns a command with its secrets replaced.
func ReplaceInCommand(command []string, replace Replacer) []string {
	replaced := slices.Clone(command)
	for i, word := range command {
		flag := command[max(i-1, 0)]
		if i > 0 && strings.HasPrefix(flag, "-") && !strings.ContainsAny(flag, "= ") && !strings.HasPrefix(word, "--") {
			replaced[i] = replaceValue(strings.TrimLeft(flag, "-"), word, replace)
		} else {
			replaced[i] = replaceInside(word, replace)
		}
	}
	return replaced
}

func replaceValue(name, value string, replace Replacer) string {
	if isSecret(inSetting, name, value) {
		return replace(name, value)
	}
	return replaceInside(value, replace)
}

// setting finds a name and its value, or else a URL: in JSON, a header, a shell script or a connection string.
var setting = lazy.Regexp(`\w+://[^\s"']+` +
	`|"([\w-]+)"\s*:\s*"([^"]*)"` +
	`|([\w.-]+)=(?:"([^"]*)"|'([^']*)'|([\w-]+: (?:\w+ )?[^\s;]+|[^\s;]+))` +
	`|(?:^|\s)(--?[\w-]+) +(?:"([^"]*)"|'([^']*)'|([^\s;"'-][^\s;]*))` +
	`|^([\w-]+):\s*((?:\w+ )?[^/\s]\S*)$`)

func replaceInside(text string, replace Replacer) string {
	var replaced strings.Builder
	done := 0
	for _, match := range setting().FindAllStringSubmatchIndex(text, -1) {
		// the whole, and then the name and the value, if any
		at := slices.DeleteFunc(match, func(offset int) bool { return offset < 0 })
		start, end := at[len(at)-2], at[len(at)-1]
		replaced.WriteString(text[done:start])
		if len(at) == 2 {
			replaced.WriteString(ReplaceInURL(text[start:end], replace))
		} else {
			replaced.WriteString(replaceValue(strings.TrimLeft(text[at[2]:at[3]], "-"), text[start:end], replace))
		}
		done = end
	}
	return replaced.String() + text[done:]
}

var (
	userInfo  = lazy.Regexp(`://([^/?#:]*:)?([^/?#]*)@`)
	parameter = lazy.Regexp(`[?&;]([^=&#;]+)=([^&#;]+)`)
	segment   = lazy.Regexp(`/[^/?#]+`)
)

// ReplaceInURL returns a URL with its secrets replaced. It takes the text as it is, which may still hold variables.
func ReplaceInURL(address string, replace Replacer) string {
	if !strings.Contains(address, "://") {
		return address
	}
	isWeb := strings.HasPrefix(address, "http")
	// On the web, a user's name with no password is a token.
	if at := userInfo().FindStringSubmatchIndex(address); at != nil && (at[2] >= 0 || isWeb) {
		address = address[:at[4]] + replace("password", address[at[4]:at[5]]) + address[at[5]:]
	}
	if isWeb {
		address = segment().ReplaceAllStringFunc(address, func(piece string) string {
			if isOpaque(piece[1:]) {
				return "/" + replace("key in the URL", piece[1:])
			}
			return piece
		})
	}
	return parameter().ReplaceAllStringFunc(address, func(pair string) string {
		if name, value, _ := strings.Cut(pair[1:], "="); isSecret(inSetting, name, value) {
			return pair[:1] + name + "=" + replace(name, value)
		}
		return pair
	})
}
