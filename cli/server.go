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

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/net/http/httpguts"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/config"
	"mcploupe/mcpconn/oauth"
	"mcploupe/result/secret"
)

const secretVariable = "MCPLOUPE_CLIENT_SECRET"

var errNoServer = errors.New("name a server: --demo, --profile NAME, --url URL, --replay FILE, or -- COMMAND [ARG...]")

// serverFlags say which server to use, together with the arguments after --, and how to reach it.
type serverFlags struct {
	demo                    bool
	profile, config, source string
	inputs                  []string
	url, cwd, replay        string
	headers, env            []string
	transport, protocol     string
	proxy, caCert           string
	signIn                  oauth.Settings
	needsOnlyURL            bool
}

func (f *serverFlags) declare(set *pflag.FlagSet) {
	set.BoolVar(&f.demo, "demo", false, "use the built-in demo server")
	set.StringVar(&f.profile, "profile", "", "use the server that mcploupe servers lists as `NAME`")
	set.StringVar(&f.source, "source", "", "take the profile from this `SOURCE`, an id or a file, where several have its name")
	set.StringVar(&f.config, "config", "", "look for servers in `FILE` alone, which may be any app's")
	set.StringArrayVar(&f.inputs, "input", nil, "answer a profile's ${input:ID} with `ID=value`; can be repeated")
	set.StringVar(&f.url, "url", "", "use the HTTP server at `URL`")
	set.StringVar(&f.replay, "replay", "", "answer from the recording in `FILE`, with no server")
	set.StringArrayVarP(&f.headers, "header", "H", nil, "send an HTTP header, `'Name: value'`; can be repeated")
	set.StringArrayVar(&f.env, "env", nil, "set `NAME=value` for the server's command; can be repeated")
	set.StringVar(&f.cwd, "cwd", "", "run the server's command in `DIR`")
	set.StringVar(&f.transport, "transport", "", "speak only `KIND`: http (Streamable HTTP) or sse (the older HTTP+SSE)")
	set.StringVar(&f.protocol, "protocol-version", "", "speak only this `VERSION` of MCP, such as 2025-11-25")
	set.StringVar(&f.proxy, "proxy", "", "go through the proxy at `URL`, in place of that in HTTPS_PROXY or HTTP_PROXY")
	set.StringVar(&f.caCert, "ca-cert", "", "also trust the certificate authority in the PEM `FILE`")
	set.StringVar(&f.signIn.ClientID, "client-id", "", "sign in as the OAuth client that is registered as `ID`")
	set.StringVar(&f.signIn.ClientSecret, "client-secret", "", "that client's `SECRET`; or set "+secretVariable)
	set.BoolVar(&f.signIn.ClientCredentials, "client-credentials", false, "sign in as that client itself, with no user")
	set.StringVar(&f.signIn.MetadataURL, "client-metadata-url", "", "sign in with the client ID metadata document at `URL`")
	set.StringVar(&f.signIn.RedirectURL, "redirect-url", "", "have the browser come back to `URL` (default "+oauth.DefaultRedirectURL+")")
	set.StringArrayVar(&f.signIn.Scopes, "scope", nil, "ask for `SCOPE` in place of those that the server suggests; can be repeated")
}

// splitArgs separates a subcommand's own arguments from the server's command.
func splitArgs(cmd *cobra.Command, args []string) (own, serverCommand []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// takeURL lets a server's URL stand alone, for commands whose arguments cannot be one.
func (f *serverFlags) takeURL(own []string) []string {
	if len(own) == 1 && strings.Contains(own[0], "://") && f.url == "" {
		f.url = own[0]
		return nil
	}
	return own
}

func (f *serverFlags) directory() (app.Directory, error) {
	directory := app.Directory{Places: config.Here(app.Secrets(dataDir()))}
	var err error
	if f.config != "" {
		directory.File, err = app.Absolute(f.config)
	}
	return directory, err
}

// named returns how many servers the command line names.
func (f *serverFlags) named(serverCommand []string) int {
	return len(slices.DeleteFunc([]bool{f.demo, f.profile != "", f.url != "", f.replay != "", len(serverCommand) > 0}, func(given bool) bool { return !given }))
}

// target returns the server that is named. ask is for the inputs of a profile.
func (f *serverFlags) target(serverCommand []string, ask func(config.Input) (string, error)) (target mcpconn.Target, err error) {
	switch named := f.named(serverCommand); {
	case named > 1:
		return target, errors.New("name only one server: --demo, --profile, --replay, a URL, or a command after --")
	case f.profile != "", named == 0 && f.config != "":
		target, err = f.profileTarget(ask)
	case named == 0:
		return target, errNoServer
	case f.source != "" || len(f.inputs) > 0:
		return target, errors.New("--source and --input are for a server that --profile names")
	case f.replay != "":
		target.Replay, err = app.Absolute(f.replay)
	case f.url != "":
		target.URL, err = mcpconn.ParseURL(strings.TrimSpace(f.url))
	default:
		target.Demo, target.Command = f.demo, serverCommand
	}
	if err != nil {
		return target, err
	}
	return f.adjust(target)
}

func (f *serverFlags) profileTarget(ask func(config.Input) (string, error)) (mcpconn.Target, error) {
	directory, err := f.directory()
	if err != nil {
		return mcpconn.Target{}, err
	}
	catalog, err := directory.Catalog()
	if err != nil {
		return mcpconn.Target{}, err
	}
	name := f.profile
	if name == "" && len(catalog.Servers) > 1 {
		return mcpconn.Target{}, fmt.Errorf("%s defines several servers; name one, as in --profile %s", f.config, catalog.Servers[0].Name)
	} else if name == "" {
		name = catalog.Servers[0].Name
	}
	server, err := catalog.Find(name, f.source)
	if err != nil {
		return mcpconn.Target{}, err
	}
	if f.needsOnlyURL {
		server = server.WithoutHeaders()
	}
	return server.Target(func(input config.Input) (string, error) {
		for _, pair := range slices.Backward(f.inputs) {
			if value, ok := strings.CutPrefix(pair, input.ID+"="); ok {
				return value, nil
			}
		}
		return ask(input)
	})
}

// adjust lays the flags over a target.
func (f *serverFlags) adjust(target mcpconn.Target) (_ mcpconn.Target, err error) {
	signIn := f.signIn
	isForWeb := f.transport+f.proxy+f.caCert+signIn.ClientID+signIn.ClientSecret+signIn.MetadataURL+signIn.RedirectURL != "" || len(signIn.Scopes) > 0 || signIn.ClientCredentials
	switch {
	case len(f.headers) > 0 && target.URL == nil:
		return target, errors.New("--header is for a server with a URL; for a command, use --env")
	case isForWeb && target.URL == nil:
		return target, errors.New("--transport, --proxy, --ca-cert and the flags for signing in are for a server with a URL")
	case len(target.Command) == 0 && (len(f.env) > 0 || f.cwd != ""):
		return target, errors.New("--env and --cwd are for a server's command after --")
	case target.URL != nil:
		err = f.adjustWeb(&target)
	default:
		err = f.adjustCommand(&target)
	}
	target.Protocol, target.Profile.Overrides = cmp.Or(f.protocol, target.Protocol), f.overrides()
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
		app.Flags("header", masked(f.headers, ":")...), app.Flags("env", masked(f.env, "=")...), app.Flags("cwd", f.cwd),
		app.WebFlags(mcpconn.Target{Transport: mcpconn.Transport(f.transport), Proxy: f.proxy, CACert: f.caCert, OAuth: f.signIn}),
	)
}

func (f *serverFlags) adjustCommand(target *mcpconn.Target) (err error) {
	for _, variable := range f.env {
		if name, _, ok := strings.Cut(variable, "="); !ok || name == "" {
			return errors.New("--env wants NAME=value")
		}
	}
	if target.Env = append(target.Env, f.env...); f.cwd == "" {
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
	if target.Proxy = cmp.Or(f.proxy, target.Proxy); f.caCert != "" {
		target.CACert, err = app.Absolute(f.caCert)
	}
	was, flags := target.OAuth, f.signIn
	target.OAuth = oauth.Settings{
		ClientID: cmp.Or(flags.ClientID, was.ClientID), ClientSecret: cmp.Or(flags.ClientSecret, was.ClientSecret),
		MetadataURL: cmp.Or(flags.MetadataURL, was.MetadataURL), RedirectURL: cmp.Or(flags.RedirectURL, was.RedirectURL),
		ClientCredentials: flags.ClientCredentials || was.ClientCredentials, Scopes: was.Scopes,
	}
	if len(flags.Scopes) > 0 {
		target.OAuth.Scopes = strings.Fields(strings.Join(flags.Scopes, " "))
	}
	if flags.ClientID != "" && flags.ClientSecret == "" { // never for a client that only a file names
		target.OAuth.ClientSecret = os.Getenv(secretVariable)
	}
	return err
}

func isURL(arg string) bool {
	return strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://")
}

// urlAdvice is for a server's URL that was given as to the screen, with no flag.
func urlAdvice(args []string) string {
	if slices.ContainsFunc(args, isURL) {
		return ". Give a server's URL as --url URL"
	}
	return ""
}
