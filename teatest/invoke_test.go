package teatest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"mcploupe/mcpconn"
	"mcploupe/teatest/servers/faulty"
)

func TestAResultIsTablesAndItsJSONIsOneKeyAway(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("get_user").Press("enter").
		See(`Content 0 \(Text\)`, "StructuredContent", `balance +│ 150\.50`, `address.postcode │ 01234`)
	j.Press("]").See(`"balance": 150\.50,`)
	j.Press("e", "43", "enter").See("Platform Four")
	j.Press("e", "backspace", "1", "enter").See("The Reading Room")
	j.Press("4").See("History 3").Press("j").See("Platform Four")

	j.Open("sales_by_region").Press("space", "enter").
		See(`quarter +│ Q1`, `Region │ Orders`, `North +│ +318 │ +590 │ 14020\.00`)
	j.Press("ctrl+f", "west", "enter").See("› West")
}

func TestAFormSendsTypedValues(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema", `{"type":"object","required":["id"],"properties":{
		"zip":{"type":"string"},"id":{"type":"integer"},"dry":{"type":"boolean"},"size":{"enum":["s","m",3]},
		"unused":{"type":"number"},"extra":{}}}`)
	j.Open("echo").Press("01234", "ctrl+r").See("this is required")
	j.Press("q").See(`"q" is not a number`).
		Press("backspace", "9007199254740993", "tab", "f", "tab", "left", "tab", "tab", `{"a":[0.10]}`)
	j.Press("esc").See("!─ arguments ─").Press("enter").See("9007199254740993") // the draft is kept
	j.Press("enter", "+").
		See(`got \{"zip":"01234","id":9007199254740993,"dry":false,"size":3,"extra":\{"a":\[0.10\]\}\}`)
}

func TestPromptsAndTemplatesUseTheSameForm(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("tasting_notes").Press("Huila", "enter", "dry", "enter").See(`\(Text\)  user`, "our Huila", "tone dry")
	j.Open("customers").Press("nowhere", "enter").See("the regions are")
	j.Press("e", "ctrl+u", "north", "enter").See("demo://customers/north", "Harbour Street Café")
}

func TestADestructiveToolAsksEveryTime(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("void_order").Press("1001", "enter", "enter").See("can destroy data")
	j.Press("n").See("!can destroy", "!History 1")
	j.Press("enter", "y").See("Order 1001 for Platform Four is void")
	j.Press("r").See("can destroy data").Press("y").See("reported an error", "no open order 1001")
}

func TestProgressAndARealCancellation(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.Open("steps").Press("5000", "enter").See(`on step \d+`, `\d+%`)
	j.Press("ctrl+c").See("Cancelled").Press("5").See("stderr +told to stop")
	j.Press("ctrl+c")
	<-j.quit
}

func TestALateAnswerGoesToItsOwnItem(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.Open("held").Press("enter").See("Waiting for the server")
	j.Open("release").Press("enter").See("released", `held +✓`, "!late answer")
	j.Press("4", "j").See("late answer")
}

func TestALargeTransferShowsItsBytes(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.Open("answer").Press(`{"content":[{"type":"resource_link","uri":"test://stall/wait"}]}`, "enter").See("read link")
	j.Press("enter").See(`4\.\d MB received`)
	j.Open("release").Press("enter").See("released").Press("4", "j").See(`3\.1 MB`, "00000000  ")
}

func TestACrashKeepsTheResultsAndOneKeyReconnects(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.Open("echo").Press("enter").See(`got \{\}`)
	j.Open("crash").Press("enter").See("exit status 7", "out of beans", "not connected", "r reconnect")
	j.Press("esc", "g").See(`got \{\}`)
	j.Press("r").See("● connected", "History 2", `got \{\}`, "earlier connection")
	j.Press("r").See("History 3", "● connected")
}

func TestAServerThatWillNotStart(t *testing.T) {
	t.Parallel()
	newSetup(t, mcpconn.Target{Command: []string{"no-such-command-anywhere"}}).launch(t).
		See("could not be started", "Install it", "r reconnect")
}

func TestA401AndThenASecondTry(t *testing.T) {
	t.Parallel()
	var allowed atomic.Bool
	inner := faulty.New("-events")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if allowed.Load() {
			inner.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	address, _ := mcpconn.ParseURL(server.URL)
	j := newSetup(t, mcpconn.Target{URL: address}).launch(t)
	j.See("HTTP 401 Unauthorized", "--header")
	allowed.Store(true)
	j.Press("r").See("· HTTP ·", "read number 1")
}

func TestRunningAFormAfterACrashOnlyReconnects(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.Open("crash").Press("enter").See("not connected").Press("e").See("ctrl\\+r reconnect")
	j.Press("enter").See("Nothing was sent", "● connected", "History 1")
}

func TestOneRefusedRequestKeepsTheSessionAndADeadServerEndsIt(t *testing.T) {
	t.Parallel()
	inner := faulty.New()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Connection", "close") // or a request might still go out on one that is dying
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(`"name":"release"`)) {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
		} else {
			inner.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	address, _ := mcpconn.ParseURL(server.URL)
	j := newSetup(t, mcpconn.Target{URL: address}).launch(t)
	j.Open("release").Press("enter").See("HTTP 413", "!Check the URL")
	j.Open("echo").Press("enter").See(`got \{\}`, "● connected")
	server.Close()
	j.Press("r").See("Could not reach", "not connected")
}
