package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/app/schema"
	"mcploupe/persist/history"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

func (c *command) readCommand() *cobra.Command {
	return &cobra.Command{
		Use: "read URI SERVER", Short: "Read a resource", Example: "  mcploupe read demo://brand/logo.png --demo",
		RunE: func(cmd *cobra.Command, args []string) error {
			own, serverCommand := splitArgs(cmd, args)
			if len(own) != 1 {
				return errors.New("read takes one URI" + urlAdvice(own))
			}
			return c.request(cmd.Context(), serverCommand, history.Request{Kind: app.Resource.String(), ID: own[0], Name: own[0]}, nil)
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
	c.declareArguments(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, serverCommand := splitArgs(cmd, args)
		if len(own) == 0 {
			return fmt.Errorf("%s takes the name of a %s", cmd.Name(), kind)
		}
		return c.request(cmd.Context(), serverCommand, history.Request{Kind: kind.String(), ID: own[0], Name: own[0]}, own[1:])
	}
	return cmd
}

func (c *command) declareArguments(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.args, "args", "", "the arguments as an object: `JSON`, @FILE, or - for standard input")
	cmd.Flags().StringArrayVar(&c.files, "file", nil, "load an argument from a file, `name=PATH`; as base64 if the schema asks for that")
}

// request sends a request whose arguments are those it has, then those of --args, then the pairs.
func (c *command) request(ctx context.Context, serverCommand []string, request history.Request, values []string) error {
	pairs := schema.Pairs{Values: values, Files: c.files, Loose: c.noValidate, Places: request.LeftOut}
	for i, pair := range slices.Concat(pairs.Values, pairs.Files) {
		if strings.Index(pair, "=") < 1 || isURL(pair) {
			return fmt.Errorf("argument %d is not name=value%s", i+1, urlAdvice(values))
		}
	}
	arguments, err := readArguments(ctx, c.args, c.In)
	if err != nil {
		return fmt.Errorf("--args: %w", err)
	}
	if request.Arguments.Exists() {
		arguments = overlay(request.Arguments, arguments, request.LeftOut)
	}
	return c.withSession(ctx, serverCommand, func(client *app.Client, session *app.Session) error {
		exchange := app.Exchange{Entry: app.EntryOf(request), Label: c.label}
		if exchange.Entry.Kind != app.Resource {
			if exchange.Entry, err = c.lookUp(ctx, session, exchange.Entry, len(values)+len(c.files) > 0); err != nil {
				return err
			}
			if exchange.Arguments, err = c.complete(exchange.Entry, arguments, pairs); err != nil {
				return err
			}
		}
		return c.send(ctx, client, session, exchange)
	})
}

// overlay replaces members of a saved call's arguments. One that gives only values which were left out fills those in.
func overlay(saved, given jsondoc.Value, leftOut []jsondoc.Path) jsondoc.Value {
	for name, member := range given.Members() {
		filled, onlyFills := saved, true
		jsondoc.NewObject(jsondoc.Member{Name: name, Value: member}).Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
			if slices.Contains(leftOut, path) {
				filled = filled.WithAt(path, part)
				return part, false
			}
			onlyFills = onlyFills && part.IsFilled()
			return part, onlyFills
		})
		if saved = filled; !onlyFills {
			saved = saved.With(name, member)
		}
	}
	return saved
}

// lookUp returns the entry as the server lists it. Unless its schema is needed,
// one that is not listed is still sent: the server has the last word.
func (c *command) lookUp(ctx context.Context, session *app.Session, wanted *app.Entry, needsSchema bool) (*app.Entry, error) {
	listing, err := session.List(ctx, wanted.Kind, nil)
	if at := slices.IndexFunc(listing.Entries, func(e *app.Entry) bool { return e.Key == wanted.Key }); at >= 0 {
		return listing.Entries[at], nil
	}
	if err != nil && (needsSchema || result.AsFailure(err).Kind != result.Refused) {
		return nil, err
	}
	unlisted := fmt.Sprintf("lists no %s %q.", wanted.Kind, wanted.ID)
	if similar := app.Find(ctx, wanted.ID, listing.Entries); len(similar) > 0 {
		unlisted += " Did you mean " + similar[0].ID + "?"
	}
	if needsSchema {
		return nil, fmt.Errorf("the server %s To send it anyway, give the arguments with --args", unlisted)
	}
	c.warn("The server " + unlisted)
	return wanted, nil
}

// complete adds the pairs to the arguments.
func (c *command) complete(entry *app.Entry, arguments jsondoc.Value, pairs schema.Pairs) (jsondoc.Value, error) {
	arguments, undeclared, err := entry.Input().WithPairs(arguments, pairs)
	if err != nil {
		return arguments, err
	}
	for _, name := range undeclared {
		c.warn(fmt.Sprintf("%s declares no argument %q. It is sent anyway.", entry.ID, name))
	}
	if path := stillMasked(arguments, pairs.Places); path != "" {
		return arguments, fmt.Errorf("%s was not saved with the call; give it as %[1]s=VALUE, or with --args or --file", path)
	}
	return arguments, nil
}

// stillMasked returns the first of the places that has a mask, or "".
func stillMasked(arguments jsondoc.Value, places []jsondoc.Path) (first jsondoc.Path) {
	leftOut := jsondoc.SetOf(places)
	arguments.Rewrite(func(path jsondoc.Path, part jsondoc.Value) (jsondoc.Value, bool) {
		if leftOut[path] && strings.Contains(part.Str(), secret.Mask) {
			first = cmp.Or(first, path)
		}
		return part, len(places) > 0
	})
	return first
}

func (c *command) send(ctx context.Context, client *app.Client, session *app.Session, exchange app.Exchange) error {
	onProgress, stop := c.showProgress()
	exchange.Started = time.Now()
	request := app.Request{Entry: exchange.Entry, Arguments: exchange.Arguments, IsValidated: !c.noValidate}
	answer, err := session.Do(ctx, request, onProgress)
	exchange.Elapsed, exchange.Result = time.Since(exchange.Started), answer
	if stop(); err != nil {
		exchange.Failure = result.AsFailure(err)
	}
	if _, err := client.Remember(exchange); err != nil {
		c.warn(exchange.Entry.Name + ": " + err.Error())
	}
	if err != nil {
		if refusal := exchange.Failure.Answer; c.format == jsonFormat && refusal.Exists() {
			_ = printJSON(ctx, c.Out, jsondoc.NewObject(jsondoc.Member{Name: "error", Value: refusal})) // err says more
		}
		return err
	}
	for _, note := range answer.Notes() {
		c.warn(note)
	}
	var plain page.Page
	switch {
	case c.format.isTable() && answer.Structured.Exists(): // any text would mostly repeat it
		plain.Add(table.At(answer.Structured, "", exchange.Entry.Titles()))
	case c.format != jsonFormat:
		plain = page.Result(answer, page.Options{Plain: true, Env: c.previews(), Titles: exchange.Entry.Titles()})
	}
	if err := c.print(ctx, answer.JSON, plain, slices.Concat(answer.Findings, client.Findings())); err != nil {
		return err
	}
	if c.format.isTable() {
		if count := untabled(ctx, answer, plain); count > 0 {
			c.warn("Not exported: " + render.Count(count, "part") + " of the result. Plain output and --json have all of it.")
		}
	}
	if answer.Failed() {
		return errFailed
	}
	return nil
}
