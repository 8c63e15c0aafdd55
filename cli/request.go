package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

func (c *command) readCommand() *cobra.Command {
	return &cobra.Command{
		Use: "read URI SERVER", Short: "Read a resource", Example: "  mcploupe read demo://brand/logo.png --demo",
		RunE: func(cmd *cobra.Command, args []string) error {
			own, serverCommand := splitArgs(cmd, args)
			if len(own) != 1 {
				return errors.New("read takes one URI" + urlAdvice(own))
			}
			return c.withSession(cmd.Context(), serverCommand, func(session *app.Session) error {
				return c.send(cmd.Context(), session, app.Request{Key: app.Key{Kind: app.Resource, ID: own[0]}})
			})
		},
	}
}

func (c *command) callCommand() *cobra.Command {
	return c.argumentCommand(app.Tool, &cobra.Command{
		Use: "call TOOL [name=value...] SERVER", Short: "Call a tool", Example: "  mcploupe call render_chart quarter=Q2 dark=true --demo",
		Long: "Call a tool. Each value takes its type from the tool's schema; give a list or object as JSON.",
	})
}

func (c *command) promptCommand() *cobra.Command {
	return c.argumentCommand(app.Prompt, &cobra.Command{
		Use: "prompt NAME [name=value...] SERVER", Short: "Get a prompt", Example: "  mcploupe prompt tasting_notes coffee=Huila --demo",
	})
}

// argumentCommand completes a subcommand that takes a name and arguments.
func (c *command) argumentCommand(kind app.Kind, cmd *cobra.Command) *cobra.Command {
	source := cmd.Flags().String("args", "", "the arguments as an object: `JSON`, @FILE, or - for standard input")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, serverCommand := splitArgs(cmd, args)
		if len(own) == 0 {
			return fmt.Errorf("%s takes the name of a %s", cmd.Name(), kind)
		}
		request, pairs := app.Request{Key: app.Key{Kind: kind, ID: own[0]}}, own[1:]
		if i := slices.IndexFunc(pairs, func(pair string) bool { return strings.Index(pair, "=") < 1 || isURL(pair) }); i >= 0 {
			return fmt.Errorf("argument %d is not name=value%s", i+1, urlAdvice(pairs))
		}
		var err error
		if request.Arguments, err = readArguments(cmd.Context(), *source, c.In); err != nil {
			return fmt.Errorf("--args: %w", err)
		}
		return c.withSession(cmd.Context(), serverCommand, func(session *app.Session) error {
			if request.Arguments, err = c.addPairs(cmd.Context(), session, request, pairs); err != nil {
				return err
			}
			return c.send(cmd.Context(), session, request)
		})
	}
	return cmd
}

// addPairs types the pairs by the schema that the server lists. Without pairs,
// a request for something unlisted is still sent: the server has the last word.
func (c *command) addPairs(ctx context.Context, session *app.Session, request app.Request, pairs []string) (jsondoc.Value, error) {
	listing, err := session.List(ctx, request.Kind, nil)
	at := slices.IndexFunc(listing.Entries, func(e *app.Entry) bool { return e.Key == request.Key })
	switch {
	case at >= 0:
	case err != nil && (len(pairs) > 0 || result.AsFailure(err).Kind != result.Refused):
		return request.Arguments, err
	default:
		unlisted := fmt.Sprintf("lists no %s %q.", request.Kind, request.ID)
		if similar := app.Find(ctx, request.ID, listing.Entries); len(similar) > 0 {
			unlisted += " Did you mean " + similar[0].ID + "?"
		}
		if len(pairs) > 0 {
			return request.Arguments, fmt.Errorf("the server %s To send it anyway, give the arguments with --args", unlisted)
		}
		c.warn("The server " + unlisted)
		return request.Arguments, nil
	}
	arguments, undeclared, err := listing.Entries[at].Input().WithPairs(request.Arguments, pairs)
	for _, name := range undeclared {
		c.warn(fmt.Sprintf("%s declares no argument %q. It is sent anyway.", request.ID, name))
	}
	return arguments, err
}

func (c *command) send(ctx context.Context, session *app.Session, request app.Request) error {
	onProgress, stop := showProgress(c.Err)
	answer, err := session.Do(ctx, request, onProgress)
	stop()
	if err != nil {
		if refusal := result.AsFailure(err).Answer; c.json && refusal.Exists() {
			_ = printJSON(ctx, c.Out, jsondoc.NewObject(jsondoc.Member{Name: "error", Value: refusal})) // err says more
		}
		return err
	}
	var plain page.Page
	if !c.json {
		plain = page.Result(answer, page.Options{Plain: true, Env: c.previews()})
	}
	if err := c.print(ctx, answer.JSON, plain, answer.Findings); err != nil || !answer.Failed() {
		return err
	}
	return errFailed
}
