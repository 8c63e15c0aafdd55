package mcpconn

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcploupe/mcpconn/oauth"
	"mcploupe/result/secret"
)

// A Target is a server to connect to. One of Demo, Command, URL and Replay is set.
type Target struct {
	Demo bool
	// Replay is the path of a recording that stands in for the server. It is not for Dial.
	Replay string

	Command []string
	Env     []string // NAME=value, added to our own environment
	Dir     string

	URL       *url.URL
	Header    http.Header
	Transport Transport // "" finds out
	Proxy     string
	CACert    string // a PEM file, trusted along with the system's authorities
	OAuth     oauth.Settings

	// Protocol, if set, is the only version that will do.
	Protocol string
	// Secrets are parts of the above that are secret although nothing in their place says so.
	Secrets []string
	// Profile is where the target was defined, unless it was typed.
	Profile Profile
}

// A Profile is a server's name, and the source that defines it.
type Profile struct {
	Name, Source, File string
	// Overrides are the flags that were laid over it, each as --name=value, with their secrets masked.
	Overrides []string
}

// A Transport is a way to speak MCP over HTTP.
type Transport string

// The transports.
const (
	Streamable Transport = "http"
	SSE        Transport = "sse"
)

// Check returns the first setting that cannot work.
func (t Target) Check() error {
	switch settings := t.OAuth; {
	case t.Protocol != "" && !slices.Contains(ProtocolVersions(), t.Protocol):
		return fmt.Errorf("the protocol version must be one of %s", strings.Join(ProtocolVersions(), ", "))
	case t.Transport == SSE && t.Protocol > lastInitializeVersion:
		return fmt.Errorf("protocol %s has no HTTP+SSE transport", t.Protocol)
	case settings.ClientCredentials && (settings.ClientID == "" || settings.ClientSecret == ""):
		return errors.New("client credentials need a client id and a client secret")
	case settings.MetadataURL != "" && !strings.HasPrefix(settings.MetadataURL, "https://"):
		return errors.New("the URL of a client metadata document must start with https://")
	case settings.RedirectURL != "":
		if err := oauth.CheckRedirectURL(settings.RedirectURL); err != nil {
			return err
		}
	}
	_, err := t.network()
	return err
}

// Credentials returns the secrets that the target holds, or that its command inherits.
func (t Target) Credentials() *secret.Set {
	credentials := secret.NewSet()
	credentials.Add(slices.Concat(t.Secrets, secret.InCommand(t.Command...), secret.InCommand(t.Proxy),
		[]string{t.OAuth.ClientSecret})...)
	if t.URL != nil {
		credentials.Add(secret.InCommand(t.URL.String())...)
	}
	if len(t.Command) > 0 {
		credentials.Add(secret.InEnvironment(os.Environ())...)
	}
	for _, variable := range t.Env {
		name, value, _ := strings.Cut(variable, "=")
		credentials.Add(secret.InSetting(name, value)...)
	}
	for name := range t.Header {
		credentials.Add(secret.InSetting(name, t.Header.Get(name))...)
	}
	return credentials
}

// CanSignIn reports whether OAuth applies: the server has a URL, and the user has given no authorization.
func (t Target) CanSignIn() bool {
	return t.URL != nil && t.URL.User == nil && t.Header.Get("Authorization") == ""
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

// Way names the way to the server.
func (t Target) Way() string {
	switch {
	case t.Replay != "":
		return "replay"
	case t.Transport == SSE:
		return "SSE"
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
	case t.Replay != "":
		return filepath.Base(t.Replay)
	case t.URL != nil:
		return t.Credentials().Text((&url.URL{Scheme: t.URL.Scheme, Host: t.URL.Host, Path: t.URL.Path}).String())
	}
	return t.Label()
}

// Launchers, and the usual names of entry points, do not tell one server from another.
var (
	launchers = strings.Fields("npx npm pnpm yarn bun bunx deno node tsx uv uvx pipx python python3 go cargo java " +
		"dotnet docker podman sh bash cmd env run exec dlx tool")
	// Of a launcher's flags, these are followed by a value, and those are not.
	valueFlags = strings.Fields("-e --env --env-file -v --volume --mount -p -w --name --network --python --with " +
		"--from --directory --project --package")
	plainFlags  = strings.Fields("-y --yes -i -t -it --rm --init -q --quiet -u -m -c -jar -A --")
	entryPoints = strings.Fields("index main server dist build src bin . ..")
)

// Label is a short name that follows from what the user typed, so that a
// server has no say in it.
func (t Target) Label() string {
	switch {
	case t.Demo:
		return "demo"
	case t.Replay != "":
		return "replay-" + bareName(filepath.Base(t.Replay))
	case t.URL != nil:
		return t.URL.Host
	}
	for i, word := range t.Command {
		if strings.Contains(word, "=") || slices.Contains(plainFlags, word) || slices.Contains(valueFlags, word) ||
			i > 0 && slices.Contains(valueFlags, t.Command[i-1]) {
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
