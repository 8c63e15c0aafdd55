// Package faulty is an MCP server for tests. It uses no SDK, so that it can
// misbehave on request: its flags are its habits, and its tools send whatever
// their arguments say.
package faulty

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const marker = "faulty"

// Command returns the command that runs this test binary as the server.
func Command(habits ...string) []string {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return append([]string{self, marker}, habits...)
}

// Main serves and exits if this process was started by Command. Call it first in TestMain.
func Main() {
	if len(os.Args) > 1 && os.Args[1] == marker {
		New(os.Args[2:]...).serveStdio()
		os.Exit(0)
	}
}

// A Server is one set of habits.
type Server struct {
	discover, protocol, cursors string
	folder, schema, pidFile     string
	chatter, stubborn, events   bool
	modernOnly, toolsOnly       bool
	hasTasks, hasTally          bool
	hasTemplate, readsEarly     bool
	jobs                        jobs
	generated, pageSize         int
	startDelay                  time.Duration

	reads, calls atomic.Int64

	mu        sync.Mutex
	cancelled map[string]chan struct{}
	// gate holds up answers until the tool "release" is called.
	gate chan struct{}
}

// New returns a server with the habits, which are written as flags.
func New(habits ...string) *Server {
	s := &Server{cancelled: map[string]chan struct{}{}, gate: make(chan struct{})}
	flags := flag.NewFlagSet(marker, flag.PanicOnError)
	flags.StringVar(&s.discover, "discover", "refuse", "refuse, ignore, exit or answer server/discover")
	flags.BoolVar(&s.modernOnly, "modern-only", false, "refuse initialize")
	flags.StringVar(&s.protocol, "protocol", "2025-06-18", "the version that initialize answers with")
	flags.DurationVar(&s.startDelay, "start-delay", 0, "wait before reading anything")
	flags.BoolVar(&s.readsEarly, "reads-early", false, "take the first request before that wait, as docker and ssh do")
	flags.BoolVar(&s.chatter, "chatter", false, "log to stdout around every message")
	flags.BoolVar(&s.stubborn, "stubborn", false, "outlive the end of input and signals, for a minute")
	flags.StringVar(&s.pidFile, "pid-file", "", "write the process id here")
	flags.BoolVar(&s.events, "events", false, "over HTTP, answer with event streams")
	flags.BoolVar(&s.toolsOnly, "tools-only", false, "list no resources")
	flags.BoolVar(&s.hasTasks, "tasks", false, "list the tool job, which runs as a task")
	flags.BoolVar(&s.hasTally, "tally", false, "list the tool tally, which counts its calls, and flood")
	flags.BoolVar(&s.hasTemplate, "template", false, "list the template noise")
	flags.IntVar(&s.generated, "generated", 0, "list this many more resources")
	flags.IntVar(&s.pageSize, "page-size", 1000, "resources on a page")
	flags.StringVar(&s.cursors, "cursors", "plain",
		"plain, strict to end without a null, loop, endless, or gated to hold up the second page")
	flags.StringVar(&s.folder, "folder", "", "list this folder's files as blobs, in place of the usual resources")
	flags.StringVar(&s.schema, "schema", `{"type":"object"}`, "the input schema of the tool echo")
	_ = flags.Parse(habits) // panics
	return s
}

type request struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		Name, URI, Cursor    string
		TaskID               string
		Arguments            json.RawMessage
		Task, InputResponses json.RawMessage
		RequestID            json.RawMessage
		Meta                 struct{ ProgressToken json.RawMessage } `json:"_meta"`
	}

	header http.Header // nil over stdio
	// send frames one message, which write streams.
	send func(write func(io.Writer))
}

func (r *request) sendText(format string, args ...any) {
	r.send(func(w io.Writer) { fmt.Fprintf(w, format, args...) })
}

// reply puts the id last, so that a client cannot know whose answer is arriving.
func (r *request) reply(format string, args ...any) {
	r.sendText(`{"jsonrpc":"2.0","result":%s,"id":%s}`, fmt.Sprintf(format, args...), r.ID)
}

func (r *request) refuse(code int, message string) {
	r.sendText(`{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`, r.ID, code, quoted(message))
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func (s *Server) serveStdio() {
	if s.stubborn {
		signal.Ignore(syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
		defer time.Sleep(time.Minute)
	}
	if s.pidFile != "" {
		_ = os.WriteFile(s.pidFile, []byte(strconv.Itoa(os.Getpid())), 0o600)
	}
	var input io.Reader = os.Stdin
	if s.readsEarly {
		buffered := bufio.NewReader(input)
		_, _ = buffered.Peek(1)
		input = buffered
	}
	time.Sleep(s.startDelay)
	var writing sync.Mutex
	send := func(write func(io.Writer)) {
		writing.Lock()
		defer writing.Unlock()
		out := bufio.NewWriter(os.Stdout)
		if s.chatter {
			fmt.Fprint(out, "DEBUG {\"unfinished\n{\"level\":\"info\",\"id\":1,\"result\":\"ok\"}\r\n")
		}
		write(out)
		fmt.Fprintln(out)
		_ = out.Flush()
	}
	for requests := json.NewDecoder(input); ; {
		r := &request{send: send}
		if requests.Decode(r) != nil {
			return
		}
		go s.handle(r)
	}
}

// ServeHTTP serves Streamable HTTP, without sessions or a notification stream.
func (s *Server) ServeHTTP(w http.ResponseWriter, incoming *http.Request) {
	r := &request{header: incoming.Header, send: func(write func(io.Writer)) {
		if s.events {
			fmt.Fprint(w, ": keep-alive\n\ndata:")
			defer fmt.Fprint(w, "\n\n")
		}
		write(w)
	}}
	if json.NewDecoder(incoming.Body).Decode(r) != nil {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	contentType := "application/json"
	if s.events {
		contentType = "text/event-stream"
	}
	w.Header().Set("Content-Type", contentType)
	if r.ID == nil {
		w.WriteHeader(http.StatusAccepted)
	}
	frame := r.send
	r.send = func(write func(io.Writer)) {
		frame(write)
		_ = http.NewResponseController(w).Flush()
	}
	s.handle(r)
}

// The server's name and instructions try to retitle the window and ring the bell.
const greeting = `"capabilities":{"tools":{},"resources":{},"prompts":{},"tasks":{"requests":{"tools":{"call":{}}}}},` +
	`"instructions":"Handle with care.\u0007"`
const identity = `{"name":"faulty","version":"0.1\u001b]0;hijacked\u0007"}`

func (s *Server) handle(r *request) {
	switch {
	case r.Method == "notifications/cancelled":
		close(s.cancellation(r.Params.RequestID))
	case r.ID == nil:
	case r.Method == "server/discover" && s.discover == "ignore":
	case r.Method == "server/discover" && s.discover == "exit":
		os.Exit(1)
	case r.Method == "server/discover" && s.discover == "answer":
		r.reply(`{"supportedVersions":["2026-07-28"],%s,"_meta":{"io.modelcontextprotocol/serverInfo":%s}}`,
			greeting, identity)
	case r.Method == "initialize" && !s.modernOnly:
		r.reply(`{"protocolVersion":%q,%s,"serverInfo":%s}`, s.protocol, greeting, identity)
	case r.Method == "tools/list":
		s.listTools(r)
	case r.Method == "tools/call" && r.Params.Name == "job", strings.HasPrefix(r.Method, "tasks/"):
		s.jobs.handle(r, s.discover == "answer")
	case r.Method == "tools/call":
		s.callTool(r)
	case r.Method == "resources/list":
		s.listResources(r)
	case r.Method == "resources/read":
		s.readResource(r)
	case r.Method == "resources/templates/list" && s.hasTemplate:
		r.reply(`{"resourceTemplates":[{"name":"noise","uriTemplate":"test://noise/{size}"}]}`)
	case r.Method == "resources/templates/list":
		r.reply(`{"resourceTemplates":[]}`)
	default:
		r.refuse(-32601, "no such method")
	}
}

// cancellation returns the channel that is closed when a request is cancelled.
func (s *Server) cancellation(id json.RawMessage) chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancelled[string(id)] == nil {
		s.cancelled[string(id)] = make(chan struct{})
	}
	return s.cancelled[string(id)]
}
