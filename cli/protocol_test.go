package cli

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"mcploupe/teatest/servers/faulty"
	"mcploupe/teatest/servers/interactive"
)

func listen(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// eachWay runs a test in both eras, over every transport that they have.
func eachWay(t *testing.T, test func(*testing.T, *shell)) {
	address, command := listen(t, interactive.Handler()), append([]string{"--"}, interactive.Command()...)
	for name, server := range map[string][]string{
		"stdio": command, "stdio, earlier era": append([]string{"--protocol-version", "2025-11-25"}, command...),
		"HTTP": {"--url", address + "/mcp"}, "HTTP, earlier era": {"--url", address + "/sessions"},
		"SSE": {"--url", address + "/sse"},
	} {
		t.Run(name, func(t *testing.T) { test(t, newShell(t, server...)) })
	}
}

func TestWithoutATerminalQuestionsAreDeclined(t *testing.T) {
	t.Parallel()
	eachWay(t, func(t *testing.T, s *shell) {
		s.run("call", "order").exits(0).prints("decline").says("It was declined", "no terminal", "What will it be?")
		s.run("call", "pay", "url=https://pay.example/x").exits(0).prints("decline").says("https://pay.example/x")
		s.run("call", "caption").exits(1).says("sampling", "declined")
		if saved, _ := filepath.Glob(filepath.Join(s.saveDir, "*", "sampling-*.png")); len(saved) != 1 {
			t.Errorf("the picture in the sampling message was saved as %v", saved)
		}
	})
}

func TestRootsAreOfferedOnlyWhenGiven(t *testing.T) {
	t.Parallel()
	eachWay(t, func(t *testing.T, s *shell) {
		root := t.TempDir()
		s.run("call", "where", "--root", root, "--json").exits(0).prints("file://", filepath.Base(root))
		if said := s.run("call", "where", "--verbose").exits(1).errOut; strings.Contains(said, `"roots":{`) {
			t.Errorf("roots were advertised: %s", said)
		}
	})
	demo(t).run("list", "--root", "/no/such/folder").exits(2).says("--root", "/no/such/folder")
}

func TestVerbosePrintsTheLog(t *testing.T) {
	t.Parallel()
	eachWay(t, func(_ *testing.T, s *shell) {
		s.run("call", "mutter", "--verbose").exits(0).says("sent #", "tools/call mutter", `"name":"mutter"`,
			"message debug grinder: burrs are warm").says("received #", "tools/call mutter · ", " ms", "muttered")
	})
	said := demo(t).run("read", "demo://brand/logo.png", "--verbose").exits(0).
		says("received #", `"blobSavedTo":"`).errOut
	if strings.Contains(said, "iVBOR") {
		t.Errorf("base64 in %.2000s", said)
	}
	web(t).run("call", "echo", "--verbose").exits(0).says("http POST", "200 OK", `"requestHeaders"`, `"status":200`)
}

func TestSecretsStayOutOfTheLogAndOfErrors(t *testing.T) {
	t.Parallel()
	repeating := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprint("no good: ", r.Header.Get("Authorization"), r.URL), http.StatusInternalServerError)
	}))
	for _, o := range []outcome{
		newShell(t, "--url", repeating+"?api_key=hidden-1", "-H", "Authorization: Bearer hidden-2", "-H",
			"X-Team: hidden").run("list", "--verbose").exits(3).says("no good: ***"),
		stdio(t).run("call", "echo", "--args", `{"password":"hidden-3","pin_secret":"hid"}`, "--verbose", "--json").
			exits(0).says(`"password":"***"`),
		newShell(t, "--env", "API_TOKEN=hidden-4", "--", "sh", "-c", "echo using $API_TOKEN >&2; exit 1").
			run("list", "--verbose").exits(3).says("using ***"),
	} {
		if strings.Contains(o.errOut, "hidden") || strings.Contains(o.errOut, `"pin_secret":"hid"`) {
			t.Errorf("a secret is in:\n%s", o.errOut)
		}
	}
}

func TestTasksRunToTheirResult(t *testing.T) {
	t.Parallel()
	for name, habits := range map[string][]string{
		"2025-11-25": {"-tasks", "-protocol", "2025-11-25"}, "extension": {"-tasks", "-discover", "answer"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachTransport(t, func(t *testing.T, s *shell) {
				got := s.run("call", "job", "--json").exits(0).prints("roasted", "blobSavedTo").json()
				if got.Get("taskId").Exists() || got.At("content[1].resource.size").Float() != 4 {
					t.Errorf("got %s", got.Raw())
				}
				s.run("call", "job", "ends=failing").exits(1).says("the roaster caught fire")
				s.run("call", "job", "ends=never", "--max-time", "1.5s", "--verbose").exits(3).
					says("tasks/get", "received #", "tasks/cancel job ü1 · ", "--max-time")
			}, habits...)
		})
	}
	stdio(t, "-tasks", "-discover", "answer").run("call", "job", "ends=asking").exits(0).
		prints(`{"k":{"action":"decline"}}`).says("How dark?")
}

func TestAServerThatAsksForEverIsGivenUpOn(t *testing.T) {
	t.Parallel()
	const asking = `result={"resultType":"input_required","inputRequests":{"a":{"method":"elicitation/create",` +
		`"params":{"message":"Again?"}}}}`
	stdio(t, "-discover", "answer").run("call", "answer", asking).exits(1).says("Again?", "after 20 rounds")
	stdio(t).run("call", "emit", `text={"jsonrpc":"2.0","id":$ID,"error":{"code":-32042,"message":"visit `+
		`first","data":{"elicitations":[{"mode":"url","url":"https://a.example/b"}]}}}`).
		exits(1).says("a visit to https://a.example/b", "visit first", "send the request again")
}

func TestTheTransportAndTheProtocolCanBeForced(t *testing.T) {
	t.Parallel()
	address := listen(t, interactive.Handler())
	newShell(t, "--url", address+"/sse").run("call", "bump", "--verbose").exits(0).
		says("Trying the older", "Connected over SSE")
	said := newShell(t, "--url", address+"/sse", "--transport", "sse").run("call", "bump", "--verbose").exits(0).errOut
	if strings.Contains(said, "Trying the older") {
		t.Error(said)
	}
	newShell(t, "--url", address+"/sse", "--transport", "http").run("list").exits(3).says("HTTP 400")
	newShell(t, "--url", listen(t, http.NotFoundHandler()), "--transport", "sse").run("list").exits(3).says("HTTP 404")
	newShell(t, "--url", address+"/sessions", "--protocol-version", "2025-03-26").run("list", "--verbose").exits(0).
		says("with protocol 2025-03-26")
	stdio(t).run("list", "--protocol-version", "2026-07-28").exits(3).
		says("does not speak protocol 2026-07-28", "2025-06-18")
	demo(t).run("list", "--protocol-version", "1.0").exits(2).says("2026-07-28, 2025-11-25")
}

func TestCredentialsGoToNoOtherOrigin(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	other := listen(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	redirecting := listen(t, http.RedirectHandler(other, http.StatusTemporaryRedirect))
	naming := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, ": hello\n\nretry: 5\n\nevent: endpoint\r\ndata: %s/messages\r\n\r\n", other)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	for _, server := range [][]string{
		{"--url", redirecting}, {"--url", redirecting, "--transport", "sse"}, {"--url", naming, "--transport", "sse"},
	} {
		newShell(t, server...).run("list", "-H", "X-Api-Key: hidden").exits(3).says(other)
	}
	if visits.Load() > 0 {
		t.Error("the other origin got a request")
	}
}

func TestAProxyAndAnAuthorityOfTheUsersOwn(t *testing.T) {
	t.Parallel()
	secure := httptest.NewTLSServer(faulty.New())
	t.Cleanup(secure.Close)
	authority := write(t, filepath.Join(t.TempDir(), "ca.pem"),
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
	s := newShell(t, "--url", secure.URL)
	s.run("list").exits(3).says("certificate", "--ca-cert")
	s.run("list", "--ca-cert", authority).exits(0).prints("echo")
	s.run("list", "--ca-cert", write(t, authority, "not one")).exits(2).says("no certificate in PEM form")

	var relayed atomic.Int32
	network := &http.Transport{DisableKeepAlives: true}
	proxy := listen(t,
		&httputil.ReverseProxy{Transport: network, Rewrite: func(*httputil.ProxyRequest) { relayed.Add(1) }})
	web(t).run("list", "--proxy", proxy).exits(0).prints("echo")
	if relayed.Load() == 0 {
		t.Error("the proxy was passed by")
	}
}

// refusing answers 503 to the requests that have a word, some number of times.
func refusing(inner http.Handler, word string, times int32) http.Handler {
	var refused atomic.Int32
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(word)) && refused.Add(1) <= times {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			inner.ServeHTTP(w, r)
		}
	})
}

func TestOneRefusalEndsNeitherATaskNorAStream(t *testing.T) {
	t.Parallel()
	newShell(t, "--url", listen(t, refusing(faulty.New("-tasks"), "tasks/get", 1))).run("call", "job").exits(0).
		prints("roasted")
	said := newShell(t, "--url", listen(t, refusing(interactive.Handler(), "tools/list", 1))+"/sse").
		run("check", "--verbose").errOut
	if strings.Count(said, "Connected over SSE") != 1 || !strings.Contains(said, "count is 0") {
		t.Error(said)
	}
}
