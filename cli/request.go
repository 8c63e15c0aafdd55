package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A requester sends one request and prints its result. It serves read, call, prompt and run.
type requester struct {
	*shared
	args  string
	files []string
}

func newReadCommand(s *shared) *cobra.Command {
	r := &requester{shared: s}
	return &cobra.Command{
		Use:     "read URI SERVER",
		Short:   "Read a resource",
		Example: "  mcploupe read demo://brand/logo.png --demo",
		RunE: func(cmd *cobra.Command, args []string) error {
			own, serverCommand := splitArgs(cmd, args)
			if len(own) != 1 {
				return errors.New("read takes one URI" + urlAdvice(own))
			}
			return r.request(cmd.Context(), serverCommand, callOf(app.Resource, own[0]), nil)
		},
	}
}

func newCallCommand(s *shared) *cobra.Command {
	return withArguments(s, app.Tool, &cobra.Command{
		Use:     "call TOOL [name=value...] SERVER",
		Short:   "Call a tool",
		Long:    "Call a tool. Each value takes its type from the tool's schema; give a list or object as JSON.",
		Example: "  mcploupe call render_chart quarter=Q2 dark=true --demo",
	})
}

func newPromptCommand(s *shared) *cobra.Command {
	return withArguments(s, app.Prompt, &cobra.Command{
		Use:     "prompt NAME [name=value...] SERVER",
		Short:   "Get a prompt",
		Example: "  mcploupe prompt tasting_notes coffee=Huila --demo",
	})
}

// withArguments completes a subcommand that takes a name and arguments.
func withArguments(s *shared, kind app.Kind, cmd *cobra.Command) *cobra.Command {
	r := &requester{shared: s}
	r.declareArguments(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, serverCommand := splitArgs(cmd, args)
		if len(own) == 0 {
			return fmt.Errorf("%s takes the name of a %s", cmd.Name(), kind)
		}
		return r.request(cmd.Context(), serverCommand, callOf(kind, own[0]), own[1:])
	}
	return cmd
}

func callOf(kind app.Kind, id string) invoke.Call {
	return invoke.Of(&app.Entry{Key: app.Key{Kind: kind, ID: id}, Name: id}, jsondoc.Value{})
}

func (r *requester) declareArguments(cmd *cobra.Command) {
	set := cmd.Flags()
	set.StringVar(&r.args, "args", "", "the arguments as an object: `JSON`, @FILE, or - for standard input")
	set.StringArrayVar(&r.files, "file", nil,
		"load an argument from a file, `name=PATH`; as base64 if the schema asks for that")
}

// request sends a call whose arguments are those it has, then those of --args, then the pairs.
func (r *requester) request(ctx context.Context, serverCommand []string, call invoke.Call, values []string) error {
	for i, pair := range slices.Concat(values, r.files) {
		if strings.Index(pair, "=") < 1 || isURL(pair) {
			return fmt.Errorf("argument %d is not name=value%s", i+1, urlAdvice(values))
		}
	}
	object, err := readArguments(ctx, r.args, r.terminal.In)
	if err != nil {
		return fmt.Errorf("--args: %w", err)
	}
	call.SkipsValidation = r.noValidate
	typed := invoke.Typed{Object: object, Values: values, Files: r.files}
	return r.connector.withSession(ctx, serverCommand, func(client *app.Client, session *app.Session) error {
		prepared, err := invoke.Prepare(ctx, session, call, typed, r.printer.warn)
		if err != nil {
			return err
		}
		onProgress, stopProgress := r.terminal.showProgress()
		exchange := invoke.Send(ctx, session, prepared, onProgress)
		stopProgress()
		if _, err := invoke.Keep(client, exchange); err != nil {
			r.printer.warn(exchange.Entry.Name + ": " + err.Error())
		}
		if exchange.Failure != nil {
			return r.printRefusal(ctx, exchange.Failure)
		}
		return r.printResult(ctx, exchange, client.Findings())
	})
}

// printRefusal gives a script the server's own error, and returns the failure.
func (r *requester) printRefusal(ctx context.Context, failure *result.Failure) error {
	if r.format == jsonFormat && failure.Answer.Exists() {
		_ = printJSON(ctx, r.printer.Out, jsondoc.NewObject().With("error", failure.Answer)) // the failure says more
	}
	return failure
}

func (r *requester) printResult(ctx context.Context, exchange app.Exchange, ofServer []result.Finding) error {
	answer := exchange.Result
	for _, note := range answer.Notes() {
		r.printer.warn(note)
	}
	var plain page.Page
	switch {
	case r.format.isTable() && answer.Structured.Exists(): // any text would mostly repeat it
		plain.Add(table.At(answer.Structured, "", exchange.Entry.Titles()))
	case r.format != jsonFormat:
		plain = page.Result(answer, page.Options{Plain: true, Env: r.previews(), Titles: exchange.Entry.Titles()})
	}
	if err := r.printer.print(ctx, answer.JSON, plain, slices.Concat(answer.Findings, ofServer)); err != nil {
		return err
	}
	if r.format.isTable() {
		if count := untabled(ctx, answer, plain); count > 0 {
			parts := render.Count(count, "part")
			r.printer.warn("Not exported: " + parts + " of the result. Plain output and --json have all of it.")
		}
	}
	if answer.Failed() {
		return errFailed
	}
	return nil
}
