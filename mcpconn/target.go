package mcpconn

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A Target is a server to connect to. One of Demo, Command and URL is set.
type Target struct {
	Demo bool

	Command []string
	Env     []string // NAME=value, added to our own environment
	Dir     string

	URL    *url.URL
	Header http.Header
}

// ParseURL checks the address of an HTTP server.
func ParseURL(address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an http:// or https:// URL", address)
	}
	return parsed, nil
}

// Transport names the way to the server.
func (t Target) Transport() string {
	switch {
	case t.Demo:
		return "built in"
	case t.URL != nil:
		return "HTTP"
	}
	return "stdio"
}

// String describes the target without the places where secrets go: a URL's
// user and query, and a command's arguments.
func (t Target) String() string {
	switch {
	case t.Demo:
		return "the demo server"
	case t.URL != nil:
		return (&url.URL{Scheme: t.URL.Scheme, Host: t.URL.Host, Path: t.URL.Path}).String()
	}
	return t.Label()
}

// uninformative are words of a command that do not tell one server from another.
var uninformative = strings.Fields(`npx npm pnpm yarn bun bunx deno node tsx uv uvx pipx python python3 go cargo java dotnet
	docker podman sh bash cmd env run exec dlx tool index main server dist build src bin . ..`)

// Label is a short name that follows from what the user typed, so that a
// server has no say in it.
func (t Target) Label() string {
	switch {
	case t.Demo:
		return "demo"
	case t.URL != nil:
		return t.URL.Host
	}
	for _, word := range t.Command {
		if strings.HasPrefix(word, "-") || strings.Contains(word, "=") {
			continue
		}
		if strings.Contains(word, " ") && slices.Contains(t.Command, "-c") {
			word, _, _ = strings.Cut(word, " ") // a shell script: its first word
		}
		for _, segment := range slices.Backward(strings.Split(strings.ReplaceAll(word, `\`, "/"), "/")) {
			name, _, _ := strings.Cut(segment, "@")
			name = strings.TrimSuffix(name, path.Ext(name))
			if name != "" && !slices.Contains(uninformative, name) {
				return name
			}
		}
	}
	return "server"
}
