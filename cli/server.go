package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/net/http/httpguts"

	"mcploupe/app"
	"mcploupe/mcpconn"
)

var errNoServer = errors.New("name a server: --demo, --url URL, or -- COMMAND [ARG...]")

// serverFlags say which server to use, together with the arguments after --.
type serverFlags struct {
	demo         bool
	url, cwd     string
	headers, env []string
}

func (f *serverFlags) declare(set *pflag.FlagSet) {
	set.BoolVar(&f.demo, "demo", false, "use the built-in demo server")
	set.StringVar(&f.url, "url", "", "use the Streamable HTTP server at `URL`")
	set.StringArrayVarP(&f.headers, "header", "H", nil, "send an HTTP header, `'Name: value'`; can be repeated")
	set.StringArrayVar(&f.env, "env", nil, "set `NAME=value` for the server's command; can be repeated")
	set.StringVar(&f.cwd, "cwd", "", "run the server's command in `DIR`")
}

// splitArgs separates a subcommand's own arguments from the server's command.
func splitArgs(cmd *cobra.Command, args []string) (own, serverCommand []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

func (f *serverFlags) target(serverCommand []string) (mcpconn.Target, error) {
	target := mcpconn.Target{Demo: f.demo, Command: serverCommand, Env: f.env}
	named := 0
	for _, given := range []bool{f.demo, f.url != "", len(serverCommand) > 0} {
		if given {
			named++
		}
	}
	switch {
	case named == 0:
		return target, errNoServer
	case named > 1:
		return target, errors.New("name only one server: --demo, a URL, or a command after --")
	case len(f.headers) > 0 && f.url == "":
		return target, errors.New("--header is for a server with a URL; for a command, use --env")
	case len(serverCommand) == 0 && (len(f.env) > 0 || f.cwd != ""):
		return target, errors.New("--env and --cwd are for a server's command after --")
	case f.url != "":
		return f.webTarget()
	}
	for _, variable := range f.env {
		if name, _, ok := strings.Cut(variable, "="); !ok || name == "" {
			return target, errors.New("--env wants NAME=value")
		}
	}
	if f.cwd == "" {
		return target, nil
	}
	dir, err := app.Absolute(f.cwd)
	if info, statErr := os.Stat(dir); err != nil || statErr != nil || !info.IsDir() {
		return target, fmt.Errorf("--cwd: %s is not a folder", f.cwd)
	}
	target.Dir = dir
	return target, nil
}

func (f *serverFlags) webTarget() (mcpconn.Target, error) {
	address, err := mcpconn.ParseURL(strings.TrimSpace(f.url))
	target := mcpconn.Target{URL: address, Header: http.Header{}}
	for i, header := range f.headers {
		name, value, ok := strings.Cut(header, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			// It is not quoted, since it probably holds a secret.
			return target, fmt.Errorf("--header number %d is not of the form 'Name: value', on one line", i+1)
		}
		target.Header.Add(name, value)
	}
	return target, err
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

// withSession connects, and has ended the server by the time it returns.
func (c *command) withSession(ctx context.Context, serverCommand []string, use func(*app.Client, *app.Session) error) error {
	client, err := c.client(serverCommand)
	if err != nil {
		return err
	}
	defer client.Close()
	// A write to a full pipe cannot be interrupted, and must not keep the server alive past a signal.
	defer context.AfterFunc(ctx, client.Close)()
	session, err := client.Connect(ctx)
	if err != nil {
		return err
	}
	return use(client, session)
}
