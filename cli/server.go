package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mcploupe/app"
	"mcploupe/app/profiles"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/oauth"
	"mcploupe/persist/folders"
)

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
	set.StringVar(&f.source, "source", "",
		"take the profile from this `SOURCE`, an id or a file, where several have its name")
	set.StringVar(&f.config, "config", "", "look for servers in `FILE` alone, which may be any app's")
	set.StringArrayVar(&f.inputs, "input", nil, "answer a profile's ${input:ID} with `ID=value`; can be repeated")
	set.StringVar(&f.url, "url", "", "use the HTTP server at `URL`")
	set.StringVar(&f.replay, "replay", "", "answer from the recording in `FILE`, with no server")
	set.StringArrayVarP(&f.headers, "header", "H", nil, "send an HTTP header, `'Name: value'`; can be repeated")
	set.StringArrayVar(&f.env, "env", nil, "set `NAME=value` for the server's command; can be repeated")
	set.StringVar(&f.cwd, "cwd", "", "run the server's command in `DIR`")
	set.StringVar(&f.transport, "transport", "",
		"speak only `KIND`: http (Streamable HTTP) or sse (the older HTTP+SSE)")
	set.StringVar(&f.protocol, "protocol-version", "", "speak only this `VERSION` of MCP, such as 2025-11-25")
	set.StringVar(&f.proxy, "proxy", "", "go through the proxy at `URL`, in place of that in HTTPS_PROXY or HTTP_PROXY")
	set.StringVar(&f.caCert, "ca-cert", "", "also trust the certificate authority in the PEM `FILE`")
	set.StringVar(&f.signIn.ClientID, "client-id", "", "sign in as the OAuth client that is registered as `ID`")
	set.StringVar(&f.signIn.ClientSecret, "client-secret", "",
		"that client's `SECRET`; or set "+mcpconn.ClientSecretVariable)
	set.BoolVar(&f.signIn.ClientCredentials, "client-credentials", false, "sign in as that client itself, with no user")
	set.StringVar(&f.signIn.MetadataURL, "client-metadata-url", "",
		"sign in with the client ID metadata document at `URL`")
	set.StringVar(&f.signIn.RedirectURL, "redirect-url", "",
		"have the browser come back to `URL` (default "+oauth.DefaultRedirectURL+")")
	set.StringArrayVar(&f.signIn.Scopes, "scope", nil,
		"ask for `SCOPE` in place of those that the server suggests; can be repeated")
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
	directory := app.Directory{Places: profiles.Here(app.Secrets(folders.Data()))}
	var err error
	if f.config != "" {
		directory.File, err = app.Absolute(f.config)
	}
	return directory, err
}

// named returns how many servers the command line names.
func (f *serverFlags) named(serverCommand []string) int {
	return len(slices.DeleteFunc([]bool{f.demo, f.profile != "", f.url != "", f.replay != "", len(serverCommand) > 0},
		func(given bool) bool { return !given }))
}

// target returns the server that is named. ask is for the inputs of a profile.
func (f *serverFlags) target(
	serverCommand []string, ask func(profiles.Input) (string, error),
) (target mcpconn.Target, err error) {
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

func (f *serverFlags) profileTarget(ask func(profiles.Input) (string, error)) (mcpconn.Target, error) {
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
		return mcpconn.Target{}, fmt.Errorf("%s defines several servers; name one, as in --profile %s", f.config,
			catalog.Servers[0].Name)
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
	return server.Target(func(input profiles.Input) (string, error) {
		for _, pair := range slices.Backward(f.inputs) {
			if value, ok := strings.CutPrefix(pair, input.ID+"="); ok {
				return value, nil
			}
		}
		return ask(input)
	})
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
