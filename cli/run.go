package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// runCommand sends, lists or forgets saved calls.
type runCommand struct {
	*requester
	forget bool
}

func newRunCommand(s *shared) *cobra.Command {
	c := &runCommand{requester: &requester{shared: s}}
	cmd := &cobra.Command{
		Use:   "run [NAME [name=value...] [SERVER]]",
		Short: "Run a saved call, or list them",
		Long: "Run a call that was saved on the screen with b, on the server that it was saved for " +
			"unless you name another.",
		ValidArgsFunction: completing(savedCallNames),
		RunE:              c.run,
	}
	cmd.Flags().BoolVar(&c.forget, "forget", false, "remove the saved call")
	c.declareArguments(cmd)
	return cmd
}

func (c *runCommand) run(cmd *cobra.Command, args []string) error {
	own, serverCommand := splitArgs(cmd, args)
	saved := app.SavedCalls(folders.Data())
	switch {
	case len(own) == 0:
		return c.listCalls(cmd, saved)
	case c.forget:
		return saved.Forget(own[0])
	}
	call, err := saved.Load(own[0])
	if err != nil {
		return err
	}
	if c.named(serverCommand) == 0 && c.config == "" {
		if err := c.useServerOf(call, cmd.Flags()); err != nil {
			return err
		}
		serverCommand = call.Server.Command
	}
	return c.request(cmd.Context(), serverCommand, invoke.Stored(call.Request, call.Label), own[1:])
}

// useServerOf sets the flags for a call's server, and asks for the values that were not saved with it.
func (c *runCommand) useServerOf(call history.Call, set *pflag.FlagSet) error {
	server := call.Server
	c.demo = server.Demo
	c.url = server.URL
	c.cwd = cmp.Or(c.cwd, server.Dir)
	c.historyKey = server.Key
	if strings.Contains(server.URL+strings.Join(server.Command, " "), secret.Mask) {
		return errors.New("the secret in the server's URL or command was not saved with the call; name the server " +
			"with --url or after --")
	}
	given := map[string]bool{"client-secret": os.Getenv(mcpconn.ClientSecretVariable) != ""}
	set.Visit(func(flag *pflag.Flag) { given[flag.Name] = true })
	for _, flag := range server.Flags {
		switch name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "="); {
		case given[name]:
		case strings.Contains(value, secret.Mask):
			return fmt.Errorf("the secret in --%s was not saved with the call; give that flag again", name)
		default:
			if err := set.Set(name, value); err != nil {
				return err
			}
		}
	}
	for _, name := range server.Headers {
		if !slices.ContainsFunc(c.headers, func(header string) bool {
			return strings.HasPrefix(http.CanonicalHeaderKey(strings.Split(header, ":")[0])+":", name+":")
		}) {
			return fmt.Errorf("headers are not saved with a call; add --header '%s: VALUE'", name)
		}
	}
	for _, name := range server.Env {
		_, isSet := os.LookupEnv(name)
		if !isSet && !slices.ContainsFunc(c.env, func(variable string) bool {
			return strings.HasPrefix(variable, name+"=")
		}) {
			return fmt.Errorf("variables are not saved with a call; add --env %s=VALUE", name)
		}
	}
	return nil
}

func (c *runCommand) listCalls(cmd *cobra.Command, saved history.Calls) error {
	calls, err := saved.List()
	rows := make([]jsondoc.Value, len(calls))
	for i, call := range calls {
		// without its hash
		rows[i] = requestRow(call.Request, "name", call.Label, "server",
			call.Server.Key[:max(strings.LastIndex(call.Server.Key, "-"), 0)])
	}
	return printRows(c.printer, cmd, "calls", rows, err)
}
