package teatest

import (
	"bytes"
	"io"
	"net/http"
	"sync"
	"testing"

	"mcploupe/teatest/servers/faulty"
)

// gated makes the requests that have some text wait while the gate is locked.
func gated(server http.Handler, text string) (http.Handler, sync.Locker) {
	var gate sync.RWMutex
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(text)) {
			gate.RLock()
			defer gate.RUnlock()
		}
		server.ServeHTTP(w, r)
	}), &gate
}

// launchWithoutLists connects, and returns the locked gates of two lists.
func launchWithoutLists(t *testing.T) (j *journey, resources, templates sync.Locker) {
	server, resources := gated(faulty.New("-template"), `"resources/list"`)
	server, templates = gated(server, "templates/list")
	resources.Lock()
	templates.Lock()
	j = newSetup(t, served(t, server, "")).launch(t)
	j.See("● connected")
	return j, resources, templates
}

func TestTheViewAndSortOutlastTheArrivalOfTheLists(t *testing.T) {
	t.Parallel()
	server, gate := gated(faulty.New(), "/list")
	s := newSetup(t, served(t, server, ""))
	j := s.launch(t)
	j.Open("answer").Press(`{"content":[],"structuredContent":[{"n":72},{"n":71}]}`, "enter").See(`(?s)│ +72 .*│ +71 `)
	j.end()

	gate.Lock()
	j = s.launch(t)
	j.See("History 1").Press("4", "tab").See(`(?s)│ +72 .*│ +71 `).Press("G", "s").See("n ↑").Press("]").See(`\[JSON\]`)
	gate.Unlock()
	j.See("Tools 9").Press("]", "]").See(`\[About\]`, "Arguments").Press("]").See(`\[Result\]`, "n ↑")
}

func TestTheInstructionsStayOpenWhenTheListsArrive(t *testing.T) {
	t.Parallel()
	j, resources, templates := launchWithoutLists(t)
	j.Press("i").See("Handle with care", "esc back")
	templates.Unlock()
	j.See("› noise", "Handle with care")
	resources.Unlock()
	j.See("› counter", "Handle with care").Press("esc").See("read number 1")
}

func TestAnEarlyKeyDoesNotTieTheCursorToWhatArrivesFirst(t *testing.T) {
	t.Parallel()
	j, resources, templates := launchWithoutLists(t)
	j.Press("?").See("─ Keys ─").Press("esc").See("!─ Keys ─")
	templates.Unlock()
	j.See("› noise")
	resources.Unlock()
	j.See("› counter")
}
