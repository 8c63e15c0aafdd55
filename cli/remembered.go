package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

func (c *command) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "run [NAME [name=value...] [SERVER]]", Short: "Run a saved call, or list them",
		Long:              "Run a call that was saved on the screen with b, on the server that it was saved for unless you name another.",
		ValidArgsFunction: completing(savedCallNames),
	}
	forget := cmd.Flags().Bool("forget", false, "remove the saved call")
	c.declareArguments(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, serverCommand := splitArgs(cmd, args)
		saved := app.SavedCalls(folders.Data())
		switch {
		case len(own) == 0:
			return c.listCalls(cmd, saved)
		case *forget:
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
		c.label = call.Label
		return c.request(cmd.Context(), serverCommand, call.Request, own[1:])
	}
	return cmd
}

// useServerOf sets the flags for a call's server, and asks for the values that were not saved with it.
func (c *command) useServerOf(call history.Call, set *pflag.FlagSet) error {
	server := call.Server
	c.demo, c.url, c.cwd, c.historyKey = server.Demo, server.URL, cmp.Or(c.cwd, server.Dir), server.Key
	if strings.Contains(server.URL+strings.Join(server.Command, " "), secret.Mask) {
		return errors.New("the secret in the server's URL or command was not saved with the call; name the server with --url or after --")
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
		if _, isSet := os.LookupEnv(name); !isSet && !slices.ContainsFunc(c.env, func(variable string) bool { return strings.HasPrefix(variable, name+"=") }) {
			return fmt.Errorf("variables are not saved with a call; add --env %s=VALUE", name)
		}
	}
	return nil
}

func requestRow(request history.Request, before ...string) jsondoc.Value {
	return jsondoc.NewFacts(append(before, "kind", request.Kind, "request", request.ID)...).With("arguments", request.Arguments)
}

// printRows prints a list. Plain output has each row's arguments in one cell.
func (c *command) printRows(cmd *cobra.Command, name string, rows []jsondoc.Value, unreadable error) error {
	if unreadable != nil {
		c.warn(unreadable.Error())
	}
	whole := jsondoc.NewObject(jsondoc.Member{Name: name, Value: jsondoc.NewArray(rows...)})
	for i, row := range rows {
		if arguments := row.Get("arguments"); arguments.IsFilled() {
			rows[i] = row.With("arguments", jsondoc.NewString(arguments.Raw()))
		}
	}
	content := render.Paragraph(render.Muted, "There are none.")
	if len(rows) > 0 {
		content = table.Of(jsondoc.NewArray(rows...))
	}
	return c.print(cmd.Context(), whole, page.Page{{Content: content}}, nil)
}

func (c *command) listCalls(cmd *cobra.Command, saved history.Calls) error {
	calls, err := saved.List()
	rows := make([]jsondoc.Value, len(calls))
	for i, call := range calls {
		rows[i] = requestRow(call.Request, "name", call.Label, "server", call.Server.Key[:max(strings.LastIndex(call.Server.Key, "-"), 0)]) // without its hash
	}
	return c.printRows(cmd, "calls", rows, err)
}

func (c *command) historyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "history [clear] SERVER", Short: "List or clear a server's history, without starting it", ValidArgs: []string{"clear"}}
	all := cmd.Flags().Bool("all", false, "with clear, the history of every server")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, serverCommand := splitArgs(cmd, args)
		isClear := slices.Equal(own, []string{"clear"})
		switch {
		case len(own) > 0 && !isClear || *all && !isClear:
			return errors.New("history steps a server, or clear and a server, or clear --all" + urlAdvice(own))
		case *all:
			return history.NewStore(app.HistoryFolder(folders.Data())).Clear()
		}
		settings, err := c.serverConfig(cmd.Context(), serverCommand)
		if err != nil {
			return err
		}
		if settings.Target.Replay != "" && !isClear {
			return c.connect(cmd.Context(), settings, func(_ *app.Client, session *app.Session) error { return c.listSteps(cmd, session) })
		}
		client := app.NewClient(settings)
		if isClear {
			return client.ClearHistory()
		}
		records, err := client.History()
		rows := make([]jsondoc.Value, len(records))
		for i, record := range records {
			rows[i] = requestRow(record.Request, "time", record.Time.Local().Format(time.RFC3339), "status", record.Status).With("elapsedMs", jsondoc.NewInt(record.ElapsedMS))
		}
		return c.printRows(cmd, "history", rows, err)
	}
	return cmd
}

func (c *command) listSteps(cmd *cobra.Command, session *app.Session) error {
	var rows []jsondoc.Value
	for _, step := range session.Steps() {
		rows = append(rows, requestRow(step.Request, "time", step.Time.Local().Format(time.RFC3339)))
	}
	return c.printRows(cmd, "history", rows, nil)
}
