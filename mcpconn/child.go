package mcpconn

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

const (
	// A server gets exitGrace to leave when its input closes, then termGrace
	// after being asked to. Together they stay under two seconds.
	exitGrace = 300 * time.Millisecond
	termGrace = time.Second
	// drainTime is how long the output of an ended server may stay open.
	drainTime = 300 * time.Millisecond
	// diagnosisTime bounds the wait for a broken connection to be explained.
	diagnosisTime = 3 * time.Second
)

// A child is a server process, with everything that it starts.
type child struct {
	command *exec.Cmd
	group   group
	link    *wire.Link
	log     *wire.Log
	started time.Time

	stdin, stdout, stderr *os.File      // our ends
	exited, stderrEnded   chan struct{} // each is closed once that has happened
	ending                sync.Once
}

func startChild(target Target, link *wire.Link, log *wire.Log) (*child, error) {
	c := &child{
		link: link, log: log, started: time.Now(), exited: make(chan struct{}), stderrEnded: make(chan struct{}),
	}
	c.command = exec.Command(target.Command[0], target.Command[1:]...)
	c.command.Dir = target.Dir
	c.command.Env = append(slices.DeleteFunc(c.command.Environ(), isOurSecret), target.Env...)
	if err := c.start(); err != nil {
		return nil, startFailure(target, err)
	}
	go func() {
		defer close(c.stderrEnded)
		link.Stderr(c.stderr)
	}()
	go func() {
		_ = c.command.Wait() // the status is in ProcessState
		close(c.exited)
		c.end()
	}()
	return c, nil
}

// ClientSecretVariable holds the secret of an OAuth client. It is mcploupe's own, so no server inherits it.
const ClientSecretVariable = "MCPLOUPE_CLIENT_SECRET"

func isOurSecret(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return strings.EqualFold(name, ClientSecretVariable) // as Windows compares them
}

// start makes its own pipes because those of exec.Cmd close when the process
// exits, which would lose its last words.
func (c *child) start() error {
	var theirs [3]*os.File
	var errs [3]error
	theirs[0], c.stdin, errs[0] = os.Pipe()
	c.stdout, theirs[1], errs[1] = os.Pipe()
	c.stderr, theirs[2], errs[2] = os.Pipe()
	defer closeAll(theirs[:]...)
	err := errors.Join(errs[:]...)
	if err == nil {
		c.command.Stdin = theirs[0]
		c.command.Stdout = theirs[1]
		c.command.Stderr = theirs[2]
		c.group, err = startGroup(c.command)
	}
	if err != nil {
		closeAll(c.stdin, c.stdout, c.stderr)
	}
	return err
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func startFailure(target Target, err error) *result.Failure {
	failure := &result.Failure{
		Kind: result.Disconnected, Cause: fmt.Sprintf("The server could not be started: %v.", err),
	}
	switch _, lookErr := exec.LookPath(target.Command[0]); {
	case errors.Is(err, fs.ErrNotExist) && lookErr == nil:
		failure.Next = "The file is there, so check the interpreter on its #! line."
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		failure.Cause = fmt.Sprintf("The server could not be started: the command %q was not found.", target.Command[0])
		failure.Next = "Install it, or give its full path. Each argument after -- must be a word of its own."
	case errors.Is(err, fs.ErrPermission):
		failure.Next = "Make the file executable, or put its interpreter before it."
	default:
		failure.Next = "Check that the command runs in a shell."
	}
	return failure
}

func (c *child) transport() mcp.Transport {
	// The SDK must not close stdout: on Windows that waits for a read, which lasts as long as the server does.
	return &mcp.IOTransport{
		Reader: c.link.Stdout(io.NopCloser(c.stdout)), Writer: c.link.Stdin(c.stdin), MaxLineLength: -1,
	}
}

func (c *child) diagnose(err error) *result.Failure {
	failure := &result.Failure{Kind: result.Disconnected, Next: "Run the server's command in a shell to see more."}
	_, isPipeError := errors.AsType[*fs.PathError](err)
	switch {
	case err != nil && !isPipeError && !errors.Is(err, mcp.ErrConnectionClosed):
		failure.Cause, failure.Next = fmt.Sprintf("The connection failed: %v.", err), ""
	case await(c.exited, exitGrace):
		await(c.stderrEnded, termGrace+drainTime)
		failure.Cause = fmt.Sprintf("The server stopped (%v).", c.command.ProcessState)
	default:
		failure.Cause = "The server closed its input or output."
	}
	return withLastWords(failure, c.log, c.started)
}

func (c *child) shutDown(closeSession func()) {
	c.end()
	closeSession()
}

// end stops the whole process group, and then closes the pipes.
func (c *child) end() {
	c.ending.Do(func() {
		_ = c.stdin.Close()
		await(c.exited, exitGrace)
		c.group.end(termGrace)
		await(c.exited, drainTime)
		await(c.stderrEnded, drainTime)
		_ = c.stderr.Close()
		// A process that left the group may hold stdout open, and the server's last message may be unread.
		time.AfterFunc(drainTime, func() { _ = c.stdout.Close() })
	})
}
