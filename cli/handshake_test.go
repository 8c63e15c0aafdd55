package cli

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
)

func TestTheProtocolDoesNotDependOnTiming(t *testing.T) {
	t.Parallel()
	slow := func(t *testing.T) *shell {
		server := faulty.New("-discover", "answer")
		var wait sync.Once
		return newShell(t, "--url", serve(t, func(w http.ResponseWriter, r *http.Request) {
			wait.Do(func() { time.Sleep(2500 * time.Millisecond) })
			server.ServeHTTP(w, r)
		}).URL)
	}
	for name, start := range map[string]func(*testing.T) *shell{
		"slow to answer over HTTP": slow,
		"slow to start": func(t *testing.T) *shell {
			return stdio(t, "-discover=answer", "-start-delay=2500ms")
		},
		"slow behind a launcher": func(t *testing.T) *shell {
			return stdio(t, "-discover=answer", "-start-delay=2500ms", "-reads-early")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start(t).run("list", "tools", "--verbose").exits(0).says("with protocol 2026-07-28")
		})
	}
}

func TestAFallbackIsShown(t *testing.T) {
	t.Parallel()
	stdio(t, "-discover=ignore").run("list", "tools").exits(0).says("did not answer server/discover", "2025-06-18")
	stdio(t, "-discover=exit").run("list", "tools").exits(0).says("stopped when it was sent server/discover")
	newShell(t, "--url", listen(t, refusing(faulty.New(), "server/discover", 1))).run("list", "tools").exits(0).
		says("HTTP 503")
}

func TestAnEmptyCursorIsACursor(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ second, names, codes string }{
		"a second page": {`"result":{"tools":[{"name":"b","inputSchema":{"type":"object"}}]}`, "a b", ""},
		"a repeat": {
			`"result":{"tools":[{"name":"a","inputSchema":{"type":"object"}}],"nextCursor":""}`, "a", "cursor-loop",
		},
		"a refusal": {`"error":{"code":-32602,"message":"bad cursor"}`, "a", "cursor-loop"},
	} {
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			request, _ := jsondoc.Parse(body)
			if request.Get("method").Str() != "tools/list" {
				r.Body = io.NopCloser(bytes.NewReader(body))
				faulty.New().ServeHTTP(w, r)
				return
			}
			answer := `"result":{"tools":[{"name":"a","inputSchema":{"type":"object"}}],"nextCursor":""}`
			if request.At("params.cursor").Exists() {
				answer = c.second
			}
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,%s}`, request.Get("id").Raw(), answer)
		})
		got := newShell(t, "--url", server.URL).run("list", "tools", "--json").exits(0).json()
		names := strings.TrimSpace(got.At("tools[0].name").Str() + " " + got.At("tools[1].name").Str())
		if names != c.names || got.At("findings[0].code").Str() != c.codes {
			t.Errorf("%s: got %s", name, got.Raw())
		}
	}
}
