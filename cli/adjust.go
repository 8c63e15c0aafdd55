package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/oauth"
	"mcploupe/result/secret"
)

// adjust lays the flags over a target.
func (f *serverFlags) adjust(target mcpconn.Target) (_ mcpconn.Target, err error) {
	signIn := f.signIn
	isForWeb := f.transport+f.proxy+f.caCert+signIn.ClientID+signIn.ClientSecret+signIn.MetadataURL+
		signIn.RedirectURL != "" || len(signIn.Scopes) > 0 || signIn.ClientCredentials
	switch {
	case len(f.headers) > 0 && target.URL == nil:
		return target, errors.New("--header is for a server with a URL; for a command, use --env")
	case isForWeb && target.URL == nil:
		return target,
			errors.New("--transport, --proxy, --ca-cert and the flags for signing in are for a server with a URL")
	case len(target.Command) == 0 && (len(f.env) > 0 || f.cwd != ""):
		return target, errors.New("--env and --cwd are for a server's command after --")
	case target.URL != nil:
		err = f.adjustWeb(&target)
	default:
		err = f.adjustCommand(&target)
	}
	target.Protocol = cmp.Or(f.protocol, target.Protocol)
	target.Profile.Overrides = f.overrides()
	return target, cmp.Or(err, target.Check())
}

// adjustLater is for the servers after the first. Only the way through the network holds for them too.
func (f *serverFlags) adjustLater(target mcpconn.Target) (mcpconn.Target, error) {
	if target.URL == nil {
		return target, nil
	}
	return (&serverFlags{proxy: f.proxy, caCert: f.caCert}).adjust(target)
}

func (f *serverFlags) overrides() []string {
	masked := func(settings []string, separator string) (names []string) {
		for _, setting := range settings {
			name, _, _ := strings.Cut(setting, separator)
			names = append(names, name+separator+secret.Mask)
		}
		return names
	}
	return slices.Concat(
		app.Flags("header", masked(f.headers, ":")...), app.Flags("env", masked(f.env, "=")...),
		app.Flags("cwd", f.cwd),
		app.WebFlags(mcpconn.Target{
			Transport: mcpconn.Transport(f.transport), Proxy: f.proxy, CACert: f.caCert, OAuth: f.signIn,
		}),
	)
}

func (f *serverFlags) adjustCommand(target *mcpconn.Target) (err error) {
	for _, variable := range f.env {
		if name, _, ok := strings.Cut(variable, "="); !ok || name == "" {
			return errors.New("--env wants NAME=value")
		}
	}
	target.Env = append(target.Env, f.env...)
	if f.cwd == "" {
		return nil
	}
	target.Dir, err = app.Absolute(f.cwd)
	if info, statErr := os.Stat(target.Dir); err != nil || statErr != nil || !info.IsDir() {
		return fmt.Errorf("--cwd: %s is not a folder", f.cwd)
	}
	return nil
}

func (f *serverFlags) adjustWeb(target *mcpconn.Target) (err error) {
	given := http.Header{}
	for i, header := range f.headers {
		name, value, ok := strings.Cut(header, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			// It is not quoted, since it probably holds a secret.
			return fmt.Errorf("--header number %d is not of the form 'Name: value', on one line", i+1)
		}
		given.Add(name, value)
	}
	if target.Header == nil {
		target.Header = http.Header{}
	}
	maps.Copy(target.Header, given)
	switch transport := mcpconn.Transport(strings.TrimPrefix(strings.ToLower(f.transport), "streamable-")); transport {
	case "":
	case mcpconn.SSE, mcpconn.Streamable:
		target.Transport = transport
	default:
		return errors.New("--transport must be http or sse")
	}
	target.Proxy = cmp.Or(f.proxy, target.Proxy)
	if f.caCert != "" {
		target.CACert, err = app.Absolute(f.caCert)
	}
	was, flags := target.OAuth, f.signIn
	target.OAuth = oauth.Settings{
		ClientID:          cmp.Or(flags.ClientID, was.ClientID),
		ClientSecret:      cmp.Or(flags.ClientSecret, was.ClientSecret),
		MetadataURL:       cmp.Or(flags.MetadataURL, was.MetadataURL),
		RedirectURL:       cmp.Or(flags.RedirectURL, was.RedirectURL),
		ClientCredentials: flags.ClientCredentials || was.ClientCredentials,
		Scopes:            was.Scopes,
	}
	if len(flags.Scopes) > 0 {
		target.OAuth.Scopes = strings.Fields(strings.Join(flags.Scopes, " "))
	}
	if flags.ClientID != "" && flags.ClientSecret == "" { // never for a client that only a file names
		target.OAuth.ClientSecret = os.Getenv(mcpconn.ClientSecretVariable)
	}
	return err
}
