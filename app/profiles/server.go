package profiles

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"mcploupe/result/lazy"
	"mcploupe/result/secret"
)

// A Server is one entry of a file.
type Server struct {
	Name   string
	Source Source
	// IsDisabled is set if it is switched off in its app. It can be used all the same.
	IsDisabled bool

	definition definition
	unreadable error
	inputs     map[string]Input
	places     Places
}

func (s *Server) workspace() string { return cmp.Or(s.Source.Project, s.places.Work) }

func (s *Server) absolute(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); ok {
		return filepath.Join(s.places.Home, rest)
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.workspace(), path)
}

// dryRun expands the definition without asking or reading anything.
func (s *Server) dryRun() (*expander, definition) {
	e := &expander{Server: s, isDry: true, ask: func(input Input) (string, error) {
		return "${input:" + input.ID + "}", nil
	}}
	return e, e.expanded()
}

// Problem returns what is known to keep the server from being used, if anything.
func (s *Server) Problem() error {
	e, _ := s.dryRun()
	return cmp.Or(s.unreadable, e.fault())
}

// identity is the same for servers that would be reached in the same way.
func (s *Server) identity() string {
	_, d := s.dryRun()
	if d.URL == "" {
		d.Dir, d.EnvFile = cmp.Or(s.absolute(d.Dir), s.workspace()), s.absolute(d.EnvFile)
	}
	text, _ := json.Marshal(d) // cannot fail, since it is all strings
	return string(text)
}

// A Summary is a server as it is written, without its secrets.
type Summary struct {
	// Address is the URL or the command.
	Address, Transport string
	Dir, EnvFile       string
	// Env and Headers are the names that it sets, and Variables those of ours that it reads.
	Env, Headers, Variables []string
}

var (
	needsQuotes = lazy.Regexp(`^$|[\s'"]`)
	// mayRun finds a shell command in a value that looks like a secret. Masking that would hide what gets run.
	mayRun = lazy.Regexp("[$<]\\(|`|[;|&].*(\\s|\\$\\{?IFS)")
)

var transportNames = map[string]string{sseType: "SSE"}

// Summary returns what picking the server would do.
func (s *Server) Summary() Summary {
	e, expanded := s.dryRun()
	d := s.definition
	maskLiteral := func(_, value string) string {
		if isReference(value) || mayRun().MatchString(value) {
			return value
		}
		return secret.Mask
	}
	summary := Summary{
		Address: secret.ReplaceInURL(d.URL, maskLiteral), Transport: cmp.Or(transportNames[d.Type], "HTTP"),
		Env: sortedKeys(d.Env), Headers: sortedKeys(expanded.Headers), Variables: e.used, EnvFile: d.EnvFile,
	}
	if d.URL == "" {
		words := secret.ReplaceInCommand(append([]string{d.Command}, d.Args...), maskLiteral)
		for i, word := range words {
			if needsQuotes().MatchString(word) && len(words) > 1 {
				words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		summary.Address = strings.Join(words, " ")
		summary.Transport = "stdio"
		summary.Dir = cmp.Or(d.Dir, s.Source.Project)
	}
	return summary
}

var onlyReference = lazy.Regexp(`^([A-Za-z]{1,10} )?\$\{((env|input|file):[^{}]+|\w+)\}$`)

// isReference is true of ${TOKEN} and Bearer ${TOKEN}, which give nothing away.
func isReference(value string) bool { return onlyReference().MatchString(value) }
