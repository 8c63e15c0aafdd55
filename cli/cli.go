// Package cli is the command line: flags, subcommands and exit codes.
package cli

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/ui/keys"
)

// The exit codes. A signal gives 128 plus its number.
const (
	exitOK = iota
	exitFailed
	exitUsage
	exitNoConnection
)

// Streams are a command's standard input and outputs.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// errFailed ends a command whose output has already said what went wrong.
var errFailed = errors.New("failed")

// A signalled is the cause of a run that a signal ended.
type signalled struct{ number syscall.Signal }

func (s signalled) Error() string { return s.number.String() }

// Main runs mcploupe as a process, and returns its exit code.
func Main(args []string) int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	log.SetOutput(io.Discard) // some decoders log, which would write over the screen
	defer prepareConsole()()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	// Catching SIGPIPE turns it into a write error, so that the server is still ended.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() { cancel(signalled{(<-signals).(syscall.Signal)}) }()
	return Run(ctx, args, Streams{os.Stdin, os.Stdout, os.Stderr})
}

// Run runs one command line, and returns its exit code once no server is left running.
func Run(ctx context.Context, args []string, streams Streams) int {
	s := newShared(streams)
	root := newRoot(s)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	err := root.ExecuteContext(ctx)

	failure, isFailure := errors.AsType[*result.Failure](err)
	switch signal, isSignalled := errors.AsType[signalled](context.Cause(ctx)); {
	case err == nil:
		return exitOK
	case isSignalled:
		return 128 + int(signal.number)
	case isClosedPipe(err):
		return 128 + int(syscall.SIGPIPE)
	case errors.Is(err, errFailed):
		return exitFailed
	case !isFailure:
		s.printer.tell(page.Failure(&result.Failure{Cause: "mcploupe: " + err.Error()}))
		return exitUsage
	}
	s.printer.tell(page.Failure(failure))
	switch failure.Kind {
	case result.Refused, result.NotKept:
		return exitFailed
	case result.NotSent:
		return exitUsage
	}
	return exitNoConnection
}

// shared is what every subcommand has: the common flags, and the means to print, ask and connect.
type shared struct {
	*flags
	printer   *printer
	terminal  *terminal
	connector *connector
	keymap    *keys.Keymap
}

func newShared(streams Streams) *shared {
	common := &flags{}
	s := &shared{flags: common}
	s.printer = &printer{Out: streams.Out, Err: streams.Err, flags: common}
	s.terminal = &terminal{In: streams.In, Err: streams.Err, flags: common}
	s.connector = &connector{flags: common, printer: s.printer, asker: &asker{terminal: s.terminal, printer: s.printer}}
	return s
}

const rootHelp = `mcploupe shows what an MCP server really returns: data as tables, and binary
content as saved files with links and pictures.

SERVER is one of:
  --demo                  the built-in server
  --profile NAME          one that is set up here or in another app; see mcploupe servers
  --url URL               an HTTP server
  --replay FILE           a recording that --record made, with no server
  -- COMMAND [ARG...]     a server to start, on stdio

With no server, the screen opens on a list of those that it finds.`

// sharedHelp stands, in a subcommand's help, for the forty flags that they all have.
const sharedHelp = `{{if takesServer .}}` +
	`SERVER is --demo, --profile NAME, --url URL, --replay FILE, or -- COMMAND [ARG...].
{{end}}mcploupe --help has the flags for every command, such as --json, --save-dir, --header and --timeout.`

func init() {
	cobra.AddTemplateFunc("takesServer", func(cmd *cobra.Command) bool { return strings.Contains(cmd.Use, "SERVER") })
}

const rootExamples = `  mcploupe --demo
  mcploupe https://example.com/mcp --header 'Authorization: Bearer TOKEN'
  mcploupe -- npx -y @modelcontextprotocol/server-everything
  mcploupe call get_user user_id=43 --demo`

var subcommands = []func(*shared) *cobra.Command{
	newListCommand, newCallCommand, newReadCommand, newPromptCommand, newRunCommand, newHistoryCommand,
	newCheckCommand, newFilesCommand, newServersCommand, newLoginCommand, newLogoutCommand, newDoctorCommand,
}

func newRoot(s *shared) *cobra.Command {
	root := &cobra.Command{
		Use:                        "mcploupe [SERVER | URL]",
		Short:                      "Look inside an MCP server",
		Long:                       rootHelp,
		Example:                    rootExamples,
		Version:                    version(),
		Args:                       cobra.ArbitraryArgs,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		PersistentPreRunE:          s.loadSettings,
	}
	s.declare(root)
	runScreenBy(root, s)
	for _, newCommand := range subcommands {
		root.AddCommand(newCommand(s))
	}
	offerCompletions(root, &s.serverFlags)
	const inheritedFlags = "Global Flags:\n{{.InheritedFlags.FlagUsages | trimTrailingWhitespaces}}"
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), inheritedFlags, sharedHelp, 1))
	return root
}

// Commands returns the tree of commands, for generating documents from.
func Commands() *cobra.Command { return newRoot(newShared(Streams{})) }

// release is set by the linker for a release.
var release string

func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "dev"
}
