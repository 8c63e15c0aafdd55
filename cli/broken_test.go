package cli

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"mcploupe/teatest/servers/faulty"
)

func TestAStreamThatDropsOrStallsIsExplainedAndTheCallIsSentOnce(t *testing.T) {
	t.Parallel()
	const half = `{"jsonrpc":"2.0","result":{"content":[{"type":"image","data":"AAAA`
	begin := func(w http.ResponseWriter, contentType, text string) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, text)
		_ = http.NewResponseController(w).Flush()
	}
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		says   string
	}{
		"dropped at once": {
			func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "without an answer",
		},
		"dropped JSON": {func(w http.ResponseWriter, _ *http.Request) {
			begin(w, "application/json", half)
			panic(http.ErrAbortHandler)
		}, "broke in the middle of the answer"},
		"dropped events": {func(w http.ResponseWriter, _ *http.Request) {
			begin(w, "text/event-stream", "data: "+half)
			panic(http.ErrAbortHandler)
		}, "ended without an answer"},
		"ended events": {
			func(w http.ResponseWriter, _ *http.Request) {
				begin(w, "text/event-stream", ": nothing\n\n")
			}, "without an answer",
		},
		"dropped events that could be resumed": {func(w http.ResponseWriter, _ *http.Request) {
			begin(w, "text/event-stream", "id: 1\nretry: 10\ndata:\n\ndata: "+half)
			panic(http.ErrAbortHandler)
		}, "connection"},
		"stalled at once": {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "Timed out"},
		"stalled JSON": {func(w http.ResponseWriter, r *http.Request) {
			begin(w, "application/json", half)
			<-r.Context().Done()
		}, "Timed out"},
		"stalled events": {func(w http.ResponseWriter, r *http.Request) {
			begin(w, "text/event-stream", "data: "+half)
			<-r.Context().Done()
		}, "Timed out"},
		"503": {status(http.StatusServiceUnavailable), "HTTP 503"},
		"429": {status(http.StatusTooManyRequests), "HTTP 429"},
	} {
		t.Run(name, func(t *testing.T) {
			var calls atomic.Int32
			server := faulty.New()
			breaking := serve(t, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				r.Body = io.NopCloser(bytes.NewReader(body))
				if !bytes.Contains(body, []byte("tools/call")) {
					server.ServeHTTP(w, r)
					return
				}
				calls.Add(1)
				c.answer(w, r)
			})
			s, recording := newShell(t, "--url", breaking.URL), filepath.Join(t.TempDir(), "r")
			s.run("call", "echo", "--timeout", map[bool]string{true: "1s", false: "60s"}[c.says == "Timed out"],
				"--record", recording).exits(3).says(c.says)
			left, _ := filepath.Glob(filepath.Join(s.saveDir, "*", "*"))
			if calls.Load() != 1 || left != nil || strings.Contains(read(t, recording), "127.0.0.1") {
				t.Errorf("it was sent %d times, left %v, and recorded\n%s", calls.Load(), left, read(t, recording))
			}
		})
	}
}
