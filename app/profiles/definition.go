package profiles

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcploupe/result/jsondoc"
)

// A definition is a server as a file has it, variables and all. Its JSON is our own format.
type definition struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	EnvFile string            `json:"envFile,omitempty"`
	Dir     string            `json:"cwd,omitempty"`

	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Proxy   string            `json:"proxy,omitempty"`
	CACert  string            `json:"caCert,omitempty"`
	OAuth   signIn            `json:"oauth,omitzero"`

	Protocol string `json:"protocolVersion,omitempty"`

	// Codex names the variables that headers come from.
	BearerVariable  string            `json:"-"`
	HeaderVariables map[string]string `json:"-"`
}

type signIn struct {
	ClientID          string   `json:"clientId,omitempty"`
	ClientSecret      string   `json:"clientSecret,omitempty"`
	MetadataURL       string   `json:"clientMetadataUrl,omitempty"`
	RedirectURL       string   `json:"redirectUrl,omitempty"`
	Scopes            []string `json:"scopes,omitempty"`
	ClientCredentials bool     `json:"clientCredentials,omitempty"`
}

// The types of a URL. Any other, http included, finds the transport out, as the apps do.
const (
	sseType        = "sse"
	streamableType = "streamable-http"
)

// An entryReader reads members under the names that the apps give them, and keeps the first fault.
type entryReader struct{ err error }

func first(object jsondoc.Value, names ...string) (string, jsondoc.Value) {
	for _, name := range names {
		if member := object.Get(name); member.Kind() > jsondoc.Null {
			return name, member
		}
	}
	return "", jsondoc.Value{}
}

func (r *entryReader) scalar(name string, value jsondoc.Value) string {
	if value.Kind() >= jsondoc.Array {
		r.err = cmp.Or(r.err, fmt.Errorf("%q must be a string", name))
	}
	return value.Text()
}

func (r *entryReader) text(object jsondoc.Value, names ...string) string {
	return r.scalar(first(object, names...))
}

func (r *entryReader) list(object jsondoc.Value, names ...string) (texts []string) {
	name, list := first(object, names...)
	if list.Exists() && list.Kind() != jsondoc.Array {
		r.err = cmp.Or(r.err, fmt.Errorf("%q must be a list", name))
	}
	for _, element := range list.Elements() {
		texts = append(texts, r.scalar("each of "+name, element))
	}
	return texts
}

func (r *entryReader) table(object jsondoc.Value, names ...string) map[string]string {
	name, table := first(object, names...)
	if table.Exists() && table.Kind() != jsondoc.Object {
		r.err = cmp.Or(r.err, fmt.Errorf("%q must be an object of names and values", name))
	}
	texts := map[string]string{}
	for key, member := range table.Members() {
		if member.Kind() != jsondoc.Null {
			texts[key] = r.scalar(name+"."+key, member)
		}
	}
	return texts
}

func readDefinition(entry jsondoc.Value, of *app) (definition, error) {
	var r entryReader
	command := entry
	if nested := entry.Get("command"); nested.Kind() == jsondoc.Object { // Zed's older form
		command = nested
	}
	d := definition{
		Command: r.text(command, "command", "path"), Args: r.list(command, "args"), Env: r.table(command, "env"),
		EnvFile: r.text(entry, "envFile"), Dir: r.text(entry, "cwd"),
		URL: r.text(entry, "httpUrl", "url", "serverUrl"), Headers: r.table(entry, "headers", "http_headers"),
		BearerVariable: r.text(entry, "bearer_token_env_var"), HeaderVariables: r.table(entry, "env_http_headers"),
		OAuth: r.signIn(entry),
	}
	if of == ownApp || of == unknownApp {
		d.Proxy = r.text(entry, "proxy")
		d.CACert = r.text(entry, "caCert")
		d.Protocol = r.text(entry, "protocolVersion")
	}
	switch declared := strings.ToLower(entry.Get("type").Str()); {
	case declared == "stdio" && d.Command != "":
		d.URL = ""
	case entry.Get("httpUrl").Exists(), strings.HasPrefix(declared, "streamable"):
		d.Type = streamableType
	case declared == sseType, of == gemini && declared == "" && d.URL != "":
		d.Type = sseType
	}
	switch {
	case entry.Kind() != jsondoc.Object:
		return d, errors.New("its definition is not an object")
	case d.URL != "" && d.Command != "" && !entry.Get("type").Exists():
		return d, errors.New(`it has both a command and a URL, and no "type" to say which is meant`)
	case d.URL != "":
		d.Command, d.Args, d.Env, d.EnvFile, d.Dir = "", nil, nil, "", ""
	case d.Command == "" && (entry.Get("settings").Exists() || entry.Get("source").Str() == "extension"):
		return d, errors.New("an extension of the app provides it, so the file has no command for it")
	case d.Command == "":
		return d, cmp.Or(r.err, errors.New("it has neither a command nor a URL"))
	}
	return d, r.err
}

func (r *entryReader) signIn(entry jsondoc.Value) signIn {
	_, settings := first(entry, "oauth", "auth")
	s := signIn{
		ClientID:          r.text(settings, "clientId", "client_id", "CLIENT_ID"),
		ClientSecret:      r.text(settings, "clientSecret", "CLIENT_SECRET"),
		MetadataURL:       r.text(settings, "clientMetadataUrl"),
		RedirectURL:       r.text(settings, "redirectUrl", "redirectUri"),
		ClientCredentials: settings.Get("clientCredentials").IsTrue(),
	}
	if port := r.text(settings, "callbackPort"); port != "" && s.RedirectURL == "" {
		s.RedirectURL = "http://localhost:" + port + "/callback"
	}
	s.Scopes = strings.Fields(settings.Get("scopes").Str())
	if len(s.Scopes) == 0 {
		s.Scopes = append(r.list(settings, "scopes"), r.list(entry, "scopes")...)
	}
	return s
}

// mapTexts returns a copy with each text that may hold a variable replaced, in a fixed order.
func (d definition) mapTexts(replace func(string) string) definition {
	for _, text := range []*string{
		&d.Command, &d.Dir, &d.EnvFile, &d.URL, &d.Proxy, &d.CACert, &d.OAuth.ClientID, &d.OAuth.ClientSecret,
	} {
		*text = replace(*text)
	}
	d.Args = slices.Clone(d.Args)
	d.Env = maps.Clone(d.Env)
	d.Headers = maps.Clone(d.Headers)
	for i, arg := range d.Args {
		d.Args[i] = replace(arg)
	}
	for _, table := range []map[string]string{d.Env, d.Headers} {
		for _, name := range sortedKeys(table) {
			table[name] = replace(table[name])
		}
	}
	return d
}

func sortedKeys(table map[string]string) []string { return slices.Sorted(maps.Keys(table)) }
