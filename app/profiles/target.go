package profiles

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os/exec"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/net/http/httpguts"

	"mcploupe/mcpconn"
	"mcploupe/mcpconn/oauth"
	"mcploupe/persist/textfile"
	"mcploupe/persist/vault"
	"mcploupe/result/lazy"
)

func profileKey(file, name string) string { return "profile " + file + "\x00" + name }

// Target returns the way to the server. It calls ask for each input that it does not have.
func (s *Server) Target(ask func(Input) (string, error)) (mcpconn.Target, error) {
	target, err := s.target(ask)
	if err != nil {
		return target, fmt.Errorf("%s, in %s: %w", s.Name, s.Source.File, err)
	}
	return target, nil
}

// WithoutHeaders returns the server for a use that needs only its URL, and so should not ask for more.
func (s Server) WithoutHeaders() *Server {
	s.definition.Headers = nil
	s.definition.HeaderVariables = nil
	s.definition.BearerVariable = ""
	s.definition.OAuth = signIn{}
	return &s
}

func (s *Server) target(ask func(Input) (string, error)) (mcpconn.Target, error) {
	if err := s.Problem(); err != nil {
		return mcpconn.Target{}, err
	}
	var stored map[string]string
	if s.Source.ID == OwnSource {
		var err error
		stored, err = vault.Load[map[string]string](s.places.Vault, profileKey(s.Source.File, s.Name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return mcpconn.Target{}, fmt.Errorf("its secrets cannot be read: %w", err)
		}
	}
	e := &expander{Server: s, ask: ask, stored: stored}
	d := e.expanded()
	if e.err != nil {
		return mcpconn.Target{}, e.err
	}
	target := mcpconn.Target{Protocol: d.Protocol}
	if s.Source.ID != recentSource {
		target.Profile = mcpconn.Profile{Name: s.Name, Source: s.Source.ID, File: s.Source.File}
	}
	fill := e.fillCommand
	if d.URL != "" {
		fill = s.fillWeb
	}
	err := fill(&target, d)
	target.Secrets = e.secrets
	return target, cmp.Or(err, e.fault(), target.Check())
}

var transportsByType = map[string]mcpconn.Transport{sseType: mcpconn.SSE, streamableType: mcpconn.Streamable}

func (s *Server) fillWeb(target *mcpconn.Target, d definition) (err error) {
	target.Transport = transportsByType[d.Type]
	target.Proxy = d.Proxy
	target.CACert = s.absolute(d.CACert)
	target.OAuth = oauth.Settings(d.OAuth)
	target.Header = http.Header{}
	for name, value := range d.Headers {
		value = strings.TrimSpace(value)
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return fmt.Errorf("the header %q has a name or a value that HTTP does not allow", name)
		}
		target.Header.Set(name, value)
	}
	target.URL, err = mcpconn.ParseURL(strings.TrimSpace(d.URL))
	if err != nil {
		return fmt.Errorf("%q is not an http:// or https:// URL", s.Summary().Address)
	}
	return nil
}

var assignment = lazy.Regexp(`^[A-Za-z_]\w*=`)

func (e *expander) fillCommand(target *mcpconn.Target, d definition) error {
	target.Dir = cmp.Or(e.absolute(d.Dir), e.Source.Project)
	target.Command = append([]string{d.Command}, d.Args...)
	if strings.HasPrefix(d.Command, "~/") {
		target.Command[0] = e.absolute(d.Command)
	}
	if d.EnvFile != "" {
		text, err := textfile.Read(e.absolute(d.EnvFile))
		if err != nil {
			return fmt.Errorf("its envFile cannot be read: %w", err)
		}
		// Editors expand no variables in an env file, but godotenv would. So each $ is hidden from it.
		variables, err := godotenv.Unmarshal(strings.ReplaceAll(string(text), "$", "\x00"))
		if err != nil { // its own error would quote the file, which may hold secrets
			return fmt.Errorf("its envFile, %s, has a line that is not NAME=value", e.absolute(d.EnvFile))
		}
		for _, variable := range asEnv(variables) {
			target.Env = append(target.Env, strings.ReplaceAll(variable, "\x00", "$"))
		}
	}
	target.Env = append(target.Env, asEnv(d.Env)...)
	if _, err := exec.LookPath(e.absolute(d.Command)); err == nil || len(d.Args) > 0 ||
		!strings.Contains(d.Command, " ") {
		return nil
	}
	// The command is a whole line. It needs a shell only if it is more than words.
	words, err := mcpconn.SplitCommand(d.Command, func(name string) string {
		value, _ := e.places.LookupEnv(name)
		return cmp.Or(d.Env[name], value)
	})
	if err != nil {
		words = []string{"sh", "-c", d.Command}
	}
	program := slices.IndexFunc(words, func(word string) bool { return !assignment().MatchString(word) })
	if program < 0 {
		return errors.New("its command names no program")
	}
	target.Env = append(target.Env, words[:program]...)
	target.Command = words[program:]
	return nil
}

func asEnv(variables map[string]string) (env []string) {
	for _, name := range sortedKeys(variables) {
		env = append(env, name+"="+variables[name])
	}
	return env
}
