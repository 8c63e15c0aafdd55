package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	demoserver "mcploupe/mcpconn/demo"
	"mcploupe/teatest/servers/faulty"
)

func TestEveryKindOfStartConnects(t *testing.T) {
	t.Parallel()
	for _, habits := range []string{
		"-protocol=2024-11-05", "-protocol=2025-03-26", "-protocol=2025-11-25", "-chatter",
		"-discover=answer -modern-only", "-discover=ignore", "-discover=exit",
		"-start-delay=2500ms", "-start-delay=2500ms -discover=answer -modern-only",
	} {
		t.Run(habits, func(t *testing.T) {
			t.Parallel()
			stdio(t, strings.Fields(habits)...).run("read", "test://note/1").exits(0).prints("the text of note 1")
		})
	}
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func TestSDKServersOverHTTPInBothEras(t *testing.T) {
	t.Parallel()
	for _, stateless := range []bool{false, true} {
		var version atomic.Value
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return demoserver.NewServer() },
			&mcp.StreamableHTTPOptions{Stateless: stateless})
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			version.Store(r.Header.Get("Mcp-Protocol-Version"))
			handler.ServeHTTP(w, r)
		})
		newShell(t, "--url", server.URL).run("call", "export_orders", "months=1").exits(0).prints("orders-", ".csv")
		if isModern := version.Load() == "2026-07-28"; isModern != stateless {
			t.Errorf("stateless %t used %s", stateless, version.Load())
		}
	}
}

func TestLists(t *testing.T) {
	t.Parallel()
	count := func(o outcome) int { return len(o.json().Get("resources").List()) }
	eachTransport(t, func(t *testing.T, s *shell) {
		o := s.run("list", "--json").exits(0).prints(`"resourceTemplates": []`, `"prompts": []`)
		if count(o) != 253 || o.json().Get("findings").Exists() {
			t.Errorf("%d resources", count(o))
		}
		if o := s.run("list", "resources", "--json", "--max-entries", "120").exits(1).
			prints("--max-entries"); count(o) != 120 {
			t.Errorf("%d resources past the limit", count(o))
		}
	}, "-generated=250", "-page-size=50")
	for _, cursors := range []string{"loop", "endless"} {
		o := stdio(t, "-generated=250", "-page-size=50", "-cursors="+cursors).run("list", "--json").exits(0).
			prints("cursor-loop")
		if count(o) != 253 {
			t.Errorf("%s: %d resources", cursors, count(o))
		}
	}
}

func TestServerErrors(t *testing.T) {
	t.Parallel()
	eachTransport(t, func(_ *testing.T, s *shell) {
		s.run("read", "test://nowhere").exits(1).says("-32002", "nothing at test://nowhere")
		s.run("call", "hidden", "--json").exits(1).prints(`"error"`, `"code": -32602`)
		s.run("call", "emit", `text={"jsonrpc":"2.0","id":$ID,"error":"just words"}`).exits(1).says("just words")
		s.run("call", "emit", `text={"jsonrpc":"2.0","id":"$ID","result":{"content":"loose"}}`).exits(0).prints("loose")
		s.run("call", "emit", `text={"jsonrpc":"2.0","id":null,"error":{"code":"ENOENT","message":"bad"}}`, "--json").
			exits(1).says("error ENOENT: bad").prints("ENOENT")
		s.run("call", "answer", `result={"resultType":1,"temperature":21}`).exits(0).
			prints("no content", "temperature │ 21")
		s.run("call", "answer", `result={"a":NaN}`).exits(1).says("not valid JSON")
	})
}

func TestAServerThatStopsIsExplained(t *testing.T) {
	t.Parallel()
	stdio(t).run("call", "crash").exits(3).says("exit status 7", "stderr", "out of beans")
	stdio(t, "-modern-only").run("list").exits(3).says("handshake failed", "no such method")
	stdio(t, "-protocol=1999-01-01").run("list").exits(3).says("unsupported protocol version")
	stdio(t, "-no-such-flag").run("list").exits(3).says("exit status 2", "stderr")
	newShell(t, "--", "no-such-command-anywhere").run("list").exits(3).says("was not found", "Install it")

	s := stdio(t)
	s.run("read", "test://stall/die").exits(3).says("exit status 9")
	if files, _ := filepath.Glob(filepath.Join(s.saveDir, "*", "*")); len(files) > 0 {
		t.Errorf("half a blob left %v", files)
	}
}

func TestTimeouts(t *testing.T) {
	t.Parallel()
	s := stdio(t)
	s.run("call", "held", "--timeout", "1").exits(3).says("Timed out", "--timeout")
	s.run("call", "steps", "count=40", "--timeout", "1s").exits(0).prints("all steps done")
	s.run("call", "steps", "count=9999", "--max-time", "1s").exits(3).says("Timed out", "--max-time")
	stdio(t, "-start-delay=1m").run("list", "--timeout", "200ms").exits(3).says("Timed out: the handshake")
}

func TestHTTPFailuresGiveTheCauseAndTheNextStep(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status            int
		contentType, body string
		want              []string
	}{
		{401, "application/json", `{"error":"token expired"}`, []string{"HTTP 401", "token expired", "--header"}},
		{403, "text/plain", "", []string{"HTTP 403", "credentials"}},
		{404, "text/html", "<h1>", []string{"HTTP 404", "Check the URL"}},
		{502, "text/plain", "no upstream", []string{"HTTP 502", "no upstream"}},
		{200, "text/html", "<h1>", []string{`"text/html"`, "Check the URL"}},
		{200, "application/json", `{"status":"ok"}`, []string{"no JSON-RPC answer"}},
	} {
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.contentType)
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		newShell(t, "--url", server.URL).run("list").exits(3).says(c.want...)
	}
	server := serve(t, http.NotFound)
	newShell(t, "--url", strings.Replace(server.URL, "http", "https", 1)).run("list").exits(3).says("Try http://")
	server.Close()
	o := newShell(t, "--url", server.URL+"/mcp?key=secret").run("list").exits(3).says("Could not reach", "is running")
	if strings.Contains(o.errOut, "secret") {
		t.Errorf("the key is in %s", o.errOut)
	}
}

func TestHeadersAreSentButNotToAnotherOrigin(t *testing.T) {
	t.Parallel()
	server := faulty.New()
	guarded := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != "a: b" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		server.ServeHTTP(w, r)
	})
	newShell(t, "--url", guarded.URL, "--header", "x-key: a: b").run("list").exits(0)

	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	redirecting := serve(t, http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP)
	newShell(t, "--url", redirecting.URL, "--header", "x-key: a").run("list").exits(3).
		says("redirect not followed", elsewhere.URL)
}

func TestASilentNotificationStreamHoldsNothingUp(t *testing.T) {
	t.Parallel()
	server, opened := faulty.New(), make(chan struct{})
	silent := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			close(opened)
			<-r.Context().Done()
			return
		}
		if r.Header.Get("Mcp-Protocol-Version") == "2025-06-18" {
			<-opened
		}
		server.ServeHTTP(w, r)
	})
	newShell(t, "--url", silent.URL).run("read", "test://note/1").exits(0)
}
