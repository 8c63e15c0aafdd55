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
		address, _, _ = strings.Cut(address[strings.LastIndex(address, "@")+1:], "?") // without any secret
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

// Launchers, and the usual names of entry points, do not tell one server from another.
var (
	launchers = strings.Fields("npx npm pnpm yarn bun bunx deno node tsx uv uvx pipx python python3 go cargo java dotnet docker podman sh bash cmd env run exec dlx tool")
	// Of a launcher's flags, these are followed by a value, and those are not.
	valueFlags  = strings.Fields("-e --env --env-file -v --volume --mount -p -w --name --network --python --with --from --directory --project --package")
	plainFlags  = strings.Fields("-y --yes -i -t -it --rm --init -q --quiet -u -m -c -jar -A --")
	entryPoints = strings.Fields("index main server dist build src bin . ..")
)

// Label is a short name that follows from what the user typed, so that a
// server has no say in it.
func (t Target) Label() string {
	switch {
	case t.Demo:
		return "demo"
	case t.URL != nil:
		return t.URL.Host
	}
	for i, word := range t.Command {
		if strings.Contains(word, "=") || slices.Contains(plainFlags, word) || slices.Contains(valueFlags, word) || i > 0 && slices.Contains(valueFlags, t.Command[i-1]) {
			continue
		}
		if strings.HasPrefix(word, "-") {
			break // the next word may be its value, and secret
		}
		if slices.Contains(t.Command, "-c") {
			word, _, _ = strings.Cut(word, " ") // of a shell script, the first word
		}
		segments := strings.Split(strings.ReplaceAll(word, `\`, "/"), "/")
		if slices.Contains(launchers, bareName(segments[len(segments)-1])) {
			continue
		}
		for _, segment := range slices.Backward(segments) {
			if name := bareName(segment); name != "" && !slices.Contains(entryPoints, name) {
				return name
			}
		}
		break // what follows the program are its own arguments, which may be secret
	}
	return "server"
}

// bareName drops a version and an extension.
func bareName(segment string) string {
	name, _, _ := strings.Cut(segment, "@")
	return strings.TrimSuffix(name, path.Ext(name))
}
