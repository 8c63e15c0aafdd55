package cli

import (
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"mcploupe/app"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
)

// saveCall keeps a call to a tool under a name, in folders of the test's own.
func saveCall(t *testing.T, name, tool string, arguments jsondoc.Value) {
	t.Helper()
	call := history.Call{
		Label: name, Request: history.Request{Kind: "tool", ID: tool, Name: tool, Arguments: arguments},
	}
	if err := app.SavedCalls(folders.Data()).Save(call, true); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatWasLookedAtIsOK(t *testing.T) {
	t.Parallel()
	s := stdio(t, "-folder", folderOf(t, map[string]string{
		"a.png": square(5, 0), "b.opaque": "\x01\x02\x03", "c.json": `{"a":`, "d.csv.text": "fine",
	}))
	junit, report := filepath.Join(t.TempDir(), "junit.xml"), filepath.Join(t.TempDir(), "report.html")
	got := s.run("check", "--json").exits(1).json()
	if statuses := pairs(got.Get("items"), "status", "how"); statuses != "ok decoded, unchecked , error , ok decoded" {
		t.Errorf("got %s in %s", statuses, got.Raw())
	}
	s.run("check", "a.png", "b.opaque", "--strict", "--junit", junit, "--report", report).exits(0).
		prints("b.opaque", "Not checked: mcploupe cannot decode", "1 checked · 1 unchecked · 0 errors")
	if text := read(t, junit); !strings.Contains(text, `skipped="1"`) || !strings.Contains(text, "<skipped message") {
		t.Errorf("JUnit has %s", text)
	}
	page := read(t, report)
	if !strings.Contains(page, "No problems were found in 1 item. 1 more item could not be checked.") {
		t.Errorf("the report has %.6000s", page)
	}
	s.run("check", "a.png", "--max-pixels", "10").exits(0).
		prints("not-checked", "--max-pixels", "0 checked · 1 unchecked")
	s.run("check", "a.png", "--max-pixels", "10", "--strict").exits(1)
}

func TestACheckOfNothingSaysSo(t *testing.T) {
	t.Parallel()
	s := stdio(t, "-tools-only")
	s.run("check").exits(0).prints("Nothing was checked")
	s.run("check", "--strict").exits(1)
}

func TestSavedCallsInACheck(t *testing.T) {
	ownFolders(t)
	s, kept := stdio(t, "-tools-only"), t.TempDir()
	saveCall(t, "good", "rows", jsondoc.MustParse(`{"count":1}`))
	saveCall(t, "down", "answer",
		jsondoc.NewFacts("result", `{"content":[{"type":"text","text":"It is down."}],"isError":true}`))
	saveCall(t, "stale", "rows", jsondoc.MustParse(`{"count":"1"}`))
	s.run("check", "--call", "good", "--call", "down", "--save-baseline", kept).exits(1).
		prints("call-failed", "It is down.")
	if text := read(t, filepath.Join(kept, "baseline.json")); strings.Contains(text, `"down"`) ||
		!strings.Contains(text, `"good"`) {
		t.Errorf("the baseline is %s", text)
	}
	s.run("check", "--baseline", kept).exits(0).prints("good", "was not run", "1 unchecked")
	said := s.run("check", "--call", "stale", "--verbose").exits(1).
		prints("call-failed", "count: it must be integer").errOut
	if strings.Contains(said, "tools/call") {
		t.Error("the call was sent")
	}
	s.run("check", "--call", "stale", "--no-validate").exits(0)
}

func TestArgumentsThatCannotBeCheckedAreSentWithAWarning(t *testing.T) {
	t.Parallel()
	s := stdio(t, "-schema", `{"type":"object","properties":{"a":{"$ref":"other.json"}}}`)
	s.run("call", "echo", "a=1").exits(0).prints(`got {"a":1}`).says("not-checked", "other.json")
}

// limited refuses the requests that have a word in them, for as long as isBusy says.
func limited(inner http.Handler, word, retryAfter string, isBusy func() bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if !bytes.Contains(body, []byte(word)) || !isBusy() {
			inner.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(http.StatusTooManyRequests)
	})
}

func TestARateLimitIsWaitedOutAndNotBlamed(t *testing.T) {
	t.Parallel()
	server := faulty.New("-discover", "answer", "-folder", folderOf(t, map[string]string{"a.text": "a", "b.text": "b"}))
	var requests atomic.Int32
	everyOther := func() bool { return requests.Add(1)%2 == 1 }
	newShell(t, "--url", listen(t, limited(server, "method", "0.01", everyOther))).
		run("check", "--strict", "--verbose").
		exits(0).prints("2 checked").says("too many requests", "protocol 2026-07-28")

	always := func() bool { return true }
	newShell(t, "--url", listen(t, limited(server, "b.text", "3600", always))).run("check").
		exits(0).prints("b.text", "not-checked", "429", "1 checked · 1 unchecked · 0 errors")
	newShell(t, "--url", listen(t, limited(server, "server/discover", "1", always))).run("list").exits(3).says("429")
}

func TestAReportOrJUnitFileReplacesOnlyItsOwnKind(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	report, junit := filepath.Join(folder, "report"), filepath.Join(folder, "junit")
	mine := write(t, filepath.Join(folder, "mine.html"), "<!doctype html>mine")
	for range 2 {
		demo(t).run("check", "logo", "--report", report, "--junit", junit).exits(0)
	}
	for _, flags := range [][]string{{"--report", mine}, {"--junit", mine}, {"--report", junit}, {"--junit", report}} {
		before := read(t, flags[1])
		newShell(t, "--", "no-such-server").run(append([]string{"check"}, flags...)...).exits(2).says("left as it is")
		if read(t, flags[1]) != before {
			t.Errorf("%v replaced it", flags)
		}
	}
}
