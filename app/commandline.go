package app

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// CommandLine returns a request as a command for bash or zsh, with *** in place of each secret.
// unchecked says that the arguments break their schema on purpose.
func (c *Client) CommandLine(entry *Entry, arguments jsondoc.Value, unchecked bool) (string, error) {
	stored, _ := storedRequest(entry, arguments, len(arguments.Raw()))
	arguments = stored.Arguments
	subject, err := Request{entry.Key, arguments}.Subject()
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(subject, "-") {
		return "", errors.New("its name starts with a hyphen, and would be taken for a flag")
	}
	words := []string{"mcploupe", [...]string{Resource: "read", Template: "read", Tool: "call", Prompt: "prompt"}[entry.Kind], subject}
	if entry.Kind >= Tool && arguments.IsFilled() {
		words = append(words, "--args", render.InertJSON(arguments.Raw()))
	}
	if entry.Kind >= Tool && unchecked {
		words = append(words, "--no-validate")
	}
	words = append(words, c.serverWords()...)
	for i, word := range words {
		if words[i], err = quote(word); err != nil {
			return "", err
		}
	}
	return strings.Join(words, " "), nil
}

// quote prefers single quotes, inside which no shell expands anything, not even an interactive one.
func quote(word string) (string, error) {
	quoted, err := syntax.Quote(word, syntax.LangBash)
	if err != nil || strings.HasPrefix(quoted, "$'") || quoted == word && !strings.ContainsAny(word, "!^") {
		return quoted, err
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'", nil
}

func (c *Client) serverWords() (words []string) {
	target := c.config.Target
	switch {
	case target.Demo:
		return []string{"--demo"}
	case target.URL != nil:
		for _, name := range slices.Sorted(maps.Keys(target.Header)) {
			words = append(words, "--header", name+": "+mask)
		}
		return append(words, "--url", maskedURL(*target.URL))
	}
	for _, variable := range target.Env {
		name, _, _ := strings.Cut(variable, "=")
		words = append(words, "--env", name+"="+mask)
	}
	if target.Dir != "" {
		words = append(words, "--cwd", target.Dir)
	}
	return append(append(words, "--"), maskedCommand(target.Command)...)
}

// maskedCommand masks the values of flags and variables that are named like secrets.
func maskedCommand(command []string) []string {
	masked := slices.Clone(command)
	for i, word := range command {
		name, _, hasValue := strings.Cut(word, "=")
		address, _ := url.Parse(word)
		header, _, isHeader := strings.Cut(word, ":")
		switch {
		case masked[i] == mask:
		case address != nil && address.Host != "" && strings.ContainsAny(word, "@?"):
			masked[i] = maskedURL(*address)
		case isHeader && !strings.Contains(header, "=") && isSecretParameter(header):
			masked[i] = header + ": " + mask
		case !isSecretParameter(strings.TrimLeft(name, "-")):
		case hasValue:
			masked[i] = name + "=" + mask
		case strings.HasPrefix(word, "-") && i+1 < len(command):
			masked[i+1] = mask
		}
	}
	return masked
}

func isSecretParameter(name string) bool {
	name = strings.ToLower(name)
	return schema.IsSecretName(name) || name == "key" || strings.HasSuffix(name, "token")
}

func maskedURL(address url.URL) string {
	var user string
	if address.User != nil { // a name alone is a token
		if _, hasPassword := address.User.Password(); hasPassword {
			user = url.User(address.User.Username()).String() + ":"
		}
		address.User, user = nil, user+mask+"@"
	}
	parameters := strings.Split(address.RawQuery, "&")
	for i, parameter := range parameters {
		if name, _, _ := strings.Cut(parameter, "="); isSecretParameter(name) {
			parameters[i] = name + "=" + mask
		}
	}
	address.RawQuery = strings.Join(parameters, "&")
	return strings.Replace(address.String(), "//", "//"+user, 1)
}
