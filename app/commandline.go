package app

import (
	"errors"
	"maps"

	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

var subcommands = [...]string{Resource: "read", Template: "read", Tool: "call", Prompt: "prompt"}

// CommandLine returns a request as a command for bash or zsh, with *** in place of each secret.
// unchecked says that the arguments break their schema on purpose.
func (c *Client) CommandLine(entry *Entry, arguments jsondoc.Value, unchecked bool) (string, error) {
	stored := storedRequest(entry, arguments, len(arguments.Raw()), c.credentials.Extend())
	arguments = stored.Arguments
	subject, err := Request{Entry: EntryOf(stored), Arguments: arguments}.Subject()
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(subject, "-") {
		return "", errors.New("its name starts with a hyphen, and would be taken for a flag")
	}
	words := []string{"mcploupe", subcommands[entry.Kind], subject}
	if entry.Kind >= Tool && arguments.IsFilled() {
		words = append(words, "--args", render.InertJSON(arguments.Raw()))
	}
	if entry.Kind >= Tool && unchecked {
		words = append(words, "--no-validate")
	}
	words = append(words, c.serverWords()...)
	for i, word := range words {
		words[i], err = quote(word)
		if err != nil {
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

func (c *Client) serverWords() []string {
	target, words := c.config.Target, c.connectionFlags()
	switch profile := target.Profile; {
	case target.Demo:
		return append(words, "--demo")
	case target.Replay != "":
		return []string{"--replay", target.Replay}
	case profile.Name != "":
		return append(words, "--profile", profile.Name, "--config", profile.File, "--source", profile.Source)
	case target.URL != nil:
		for _, name := range slices.Sorted(maps.Keys(target.Header)) {
			words = append(words, "--header", name+": "+secret.Mask)
		}
		return append(words, "--url", c.maskedURL())
	}
	for _, variable := range target.Env {
		name, _, _ := strings.Cut(variable, "=")
		words = append(words, "--env", name+"="+secret.Mask)
	}
	if target.Dir != "" {
		words = append(words, "--cwd", target.Dir)
	}
	return append(append(words, "--"), c.maskedCommand()...)
}

// connectionFlags returns the flags that say how to speak to the server.
func (c *Client) connectionFlags() []string {
	target := c.config.Target
	flags := append(Flags("root", c.config.Roots...), Flags("protocol-version", target.Protocol)...)
	if target.Profile.Name != "" { // it has the rest
		return append(flags, target.Profile.Overrides...)
	}
	return append(flags, WebFlags(target)...)
}

// Flags returns --name=value for each value that is not empty.
func Flags(name string, values ...string) (flags []string) {
	for _, value := range values {
		if value != "" {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	return flags
}

// WebFlags returns the flags for a target's transport, network and sign-in, with their secrets masked.
func WebFlags(target mcpconn.Target) []string {
	signIn := target.OAuth
	flags := slices.Concat(
		Flags("transport", string(target.Transport)), Flags("proxy", secret.MaskURL(target.Proxy)),
		Flags("ca-cert", target.CACert), Flags("client-id", signIn.ClientID),
		Flags("client-metadata-url", signIn.MetadataURL), Flags("redirect-url", signIn.RedirectURL),
		Flags("scope", signIn.Scopes...),
	)
	if signIn.ClientSecret != "" {
		flags = append(flags, "--client-secret="+secret.Mask)
	}
	if signIn.ClientCredentials {
		flags = append(flags, "--client-credentials=true")
	}
	return flags
}

func (c *Client) maskedURL() string { return secret.MaskURL(c.config.Target.URL.String()) }

func (c *Client) maskedCommand() []string { return secret.MaskCommand(c.config.Target.Command) }
