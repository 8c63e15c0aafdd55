package teatest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/mcpconn"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/interactive"
	"mcploupe/teatest/servers/issuer"
)

func served(t *testing.T, handler http.Handler, path string) mcpconn.Target {
	server := httptest.NewServer(handler)
	t.Cleanup(func() { _ = server.Config.Close() }) // which does not wait for a screen that is still listening
	address, _ := mcpconn.ParseURL(server.URL + path)
	return mcpconn.Target{URL: address}
}

// eachWay runs a journey in both eras, over every transport that they have.
func eachWay(t *testing.T, test func(*testing.T, setup)) {
	for name, path := range map[string]string{
		"HTTP": "/mcp", "HTTP, earlier era": "/sessions", "SSE": "/sse", "stdio": "",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			target := mcpconn.Target{Command: interactive.Command()}
			if path != "" {
				target = served(t, interactive.Handler(), path)
			}
			test(t, newSetup(t, target))
		})
	}
}

// asked waits until a question takes keys.
func (s *Screen) asked(patterns ...string) *Screen {
	s.t.Helper()
	return s.See(append(patterns, "esc cancel")...)
}

func TestAServersQuestions(t *testing.T) {
	t.Parallel()
	eachWay(t, func(t *testing.T, s setup) {
		s.width = 160
		j := s.launch(t)
		j.Open("order").Press("ctrl+r").asked("interactive asks", "What will it be", `(?s)size \*.*blend.*house`)
		j.Press("0", "ctrl+r").See("✕").Press("backspace", "2", "ctrl+r").
			See(`heard .*"accept".*"blend":"house","size":2`)
		j.Press("r").asked().Press("ctrl+d").See(`heard .*"decline"`)
		j.Press("r").asked().Press("esc").See(`heard .*"cancel"`)
		j.Press("r").asked().Press("ctrl+c").See("Cancelled", "!interactive asks")

		address := "https://pay.example/" + strings.Repeat("x", 150) + "?end"
		j.Open("pay").Press(address, "ctrl+r").asked("Pay here", "On pay.example", `x\?end`).Press("enter", "y")
		j.hasOpened("")
		j.Press("o").See(`heard .*"accept"`)
		j.hasOpened(address)
		j.Press("e", "ctrl+u", "file:///etc/hosts", "ctrl+r").See(`heard .*"decline"`)

		j.Open("caption").Press("ctrl+r").asked("wants a model's reply", "Be brief", "Caption this",
			`sampling-\w+\.png`).Press("A cup", "enter").See(`heard .*"A cup"`)
	})
}

func TestTheTimeoutWaitsForTheUser(t *testing.T) {
	t.Parallel()
	s := newSetup(t, served(t, interactive.Handler(), "/sessions"))
	s.config.Timeout = time.Second
	j := s.launch(t)
	j.Open("order").Press("ctrl+r").asked()
	later := newSetup(t, faultyTarget())
	later.config.Timeout = 2 * s.config.Timeout
	later.launch(t).Open("held").Press("ctrl+r").See("Timed out") // so the first would have, too
	j.Press("3", "ctrl+r").See(`heard .*"size":3`)
}

func TestListsAndWatchedResourcesFollowTheServer(t *testing.T) {
	t.Parallel()
	eachWay(t, func(t *testing.T, s setup) {
		j := s.launch(t)
		j.See("count is 0").Press("w").See("◉ watching")
		j.Open("grow").Press("ctrl+r").See("grown", "Tools 8", "│  added", "› grow")
		j.Open("bump").Press("ctrl+r").See("bumped").Press("1").See("count is 1", "◉ watching", "History 2")
		if s.config.Target.URL != nil { // another client can reach the same server
			other := app.NewClient(s.config)
			defer other.Close()
			session, err := other.Connect(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			invoke.Send(t.Context(), session,
				invoke.Of(&app.Entry{Key: app.Key{Kind: app.Tool, ID: "bump"}}, jsondoc.NewObject()), nil)
			j.See("count is 2")
		}
		j.Press("w").See("!◉")
	})
	launchFaulty(t).See("● connected", "Resources 3").Press("w").See("does not offer subscriptions", "!◉")
}

func TestListeningStartsAgainAfterARefusal(t *testing.T) {
	t.Parallel()
	var isDown atomic.Bool
	isDown.Store(true)
	server := interactive.Handler()
	j := newSetup(t, served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isDown.Load() && r.Header.Get("Mcp-Method") == "subscriptions/listen" {
			http.Error(w, "try later", http.StatusServiceUnavailable)
			return
		}
		server.ServeHTTP(w, r)
	}), "/mcp")).launch(t)
	j.See("Tools 7").Press("5").See("503")
	isDown.Store(false)
	j.Open("grow").Press("ctrl+r").See("grown", "Tools 8", "● connected")
}

func TestATaskShowsItsStatusAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	for _, habits := range [][]string{{"-tasks", "-protocol", "2025-11-25"}, {"-tasks", "-discover", "answer"}} {
		j := launchFaulty(t, habits...)
		j.Open("job").Press("never", "ctrl+r").See("Running as a task: working", `roasting batch \d`)
		j.Open("echo").Press("ctrl+r").See(`got \{\}`) // another call, meanwhile
		j.Open("job").See("Running as a task").Press("ctrl+c").See("Cancelled").Press("5").
			See("task told to stop", "tasks/cancel")
	}
	j := launchFaulty(t, "-tasks", "-discover", "answer")
	j.Open("job").Press("asking", "ctrl+r").asked("How dark").Press("7", "enter").See(`"level":7`, `out-\w+\.bin`)
}

func TestSigningInOnTheScreen(t *testing.T) {
	t.Parallel()
	authority := issuer.New(t)
	s := newSetup(t, served(t, authority.Guard(interactive.Handler()), "/mcp"))
	j := s.launch(t)
	j.asked("wants you to sign in", "/authorize").Press("esc").See("401", "it was cancelled", "not connected")
	j.Press("r").asked().Press("o").See("● connected", "2026-07-28", "Tools 7")

	authority.Revoke("access")
	j.Open("bump").Press("ctrl+r").See("bumped")
	authority.Require("write")
	j.Press("r").asked("sign in").Press("c").Until("copied", func() bool { return j.clipboard() != "" })
	redirect, err := issuer.Approve(j.clipboard())
	if err != nil {
		t.Fatal(err)
	}
	j.Paste(redirect).See("The address that the browser ended on").Press("enter").See("bumped", "!sign in", "History 2")
	if got := authority.Grants(); got != "authorization_code read, refresh_token read, authorization_code read+write" {
		t.Errorf("the grants were %s", got)
	}

	path := filepath.Join(t.TempDir(), "log.jsonl")
	j.Press("5", "ctrl+s", "ctrl+u", path, "enter").See("Saved ")
	text, _ := os.ReadFile(path)
	if authority.IsIn(string(text)) || !strings.Contains(string(text), `"Authorization":"***"`) {
		t.Errorf("the log is:\n%s", text)
	}
	s.launch(t).See("● connected", "Tools 7")
}

func TestTheLog(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("render_chart").Press("ctrl+r").See(`\(Image\)`)
	j.Press("5").See(`→ sent +#\d+ tools/call render_chart`, `← received +#\d+ tools/call render_chart · .*\d m?s`,
		`saved +.*render_chart-`)
	j.Press("/", "TOOLS/ !list", "enter").See("filter: TOOLS", "!resources/list", "!tools/list", "render_chart")
	j.Press("enter").See("sent", "received", `render_chart-\w+\.png`, "blobSavedTo", "!iVBOR").Press("o")
	j.hasOpened(j.saved("render_chart-*.png"))

	path := filepath.Join(t.TempDir(), "log.jsonl")
	j.Press("esc", "ctrl+s", "ctrl+u", path, "enter").See("Saved ")
	text, _ := os.ReadFile(path)
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	request, answer := jsondoc.MustParse(lines[0]), jsondoc.MustParse(lines[len(lines)-1])
	if len(lines) != 2 || answer.Get("request") != request.Get("n") || !answer.Get("elapsedMs").Exists() ||
		request.At("message.params.name").Str() != "render_chart" {
		t.Errorf("exported:\n%s", text)
	}
	j.Press("esc").See("resources/list", "!filter:")

	j = launchFaulty(t, "-chatter")
	j.Open("crash").Press("enter").See("not connected").Press("5").
		See("stderr +panic: out of beans", "stray +DEBUG", "tools/call crash", "exit status 7")
}

func TestAMessageInTheLogFoldsBelowItsHeading(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.See("read number 1").Press("5", "/", "received resources/read", "enter").See("resources/read", "!tools/list").
		Press("enter").See("▾ contents")
	// the second enter waits for the search
	j.Press("/contents\r\r").See(`› +▸ contents`).Press("l").See(`› +▾ contents`)
	j.Press("j").See(`› +▸ 0`).Press("h").See(`› +▾ contents`).Press("h").See(`› +▸ contents`)
}

func TestAWithdrawnQuestionTakesItsDialogWithIt(t *testing.T) {
	t.Parallel()
	s := newSetup(t, served(t, issuer.New(t).Guard(interactive.Handler()), "/mcp"))
	s.width = 600 // so that the address is on one line
	j := s.launch(t)
	j.asked("wants you to sign in")
	address := regexp.MustCompile(`http://\S+/authorize\?\S+`).FindString(j.Text())
	j.Press("?").See("─ Keys ─")
	if err := issuer.Browse(address); err != nil {
		t.Fatal(err)
	}
	j.See("● connected", "!─ Keys ─")
}
