package wire

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// Source says where a log entry came from.
type Source string

// The sources.
const (
	Sent     Source = "sent"
	Received Source = "received"
	HTTP     Source = "http"
	Message  Source = "message" // a log message of the server's
	Stderr   Source = "stderr"
	Stray    Source = "stray" // output that is not JSON-RPC
	Saved    Source = "saved"
	Client   Source = "mcploupe"
)

// An Entry is one event in the log.
type Entry struct {
	Number    int // from 0, among all that the log has had
	Time      time.Time
	Source    Source
	IsFailure bool
	// Elapsed is how long an answer, or the head of an HTTP response, took to come.
	Elapsed time.Duration
	File    *result.File // that was saved

	text    string
	message jsondoc.Value
	blobs   scan.Blobs
	http    jsondoc.Value
	pair    *pair // nil unless it is about a JSON-RPC message
	secrets *secret.Set
}

// A pair is a request, the HTTP exchange that carried it, and its answer.
type pair struct {
	request      *Entry
	http, answer atomic.Pointer[Entry]
}

func (e *Entry) size() int64 {
	return int64(len(e.text) + len(e.message.Raw()) + len(e.http.Raw()) + entryOverhead*(1+len(e.blobs)))
}

// Text returns the entry in one line.
func (e *Entry) Text() string { return e.secrets.Text(e.text) }

// Mentions reports whether the entry's line or message has a word, which must be in lower case.
// A source, and the word failed, match only the entries that they describe.
func (e *Entry) Mentions(word string) bool {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), word) }
	if slices.Contains([]Source{Sent, Received, HTTP, Message, Stderr, Stray, Saved, Client, "failed"}, Source(word)) {
		return string(e.Source) == word || word == "failed" && e.IsFailure
	}
	return has(e.Text()) || has(e.message.Raw()) && has(e.secrets.Value(e.message).Raw())
}

// Related returns the request, HTTP exchange and answer that the entry is one of, or else just the entry.
func (e *Entry) Related() []*Entry {
	if e.pair == nil {
		return []*Entry{e}
	}
	related := []*Entry{e.pair.request}
	if carrier := e.pair.http.Load(); e.Source == HTTP {
		related = append(related, e) // it may be one that was repeated after signing in
	} else if carrier != nil {
		related = append(related, carrier)
	}
	if answer := e.pair.answer.Load(); answer != nil {
		related = append(related, answer)
	}
	return related
}

// Files returns the saved files that the entry stands for or has in its message.
func (e *Entry) Files() []*result.File {
	if e.File != nil {
		return []*result.File{e.File}
	}
	return e.blobs.Files()
}

// IsSettled reports whether each of the entry's blobs has been saved or given up.
func (e *Entry) IsSettled() bool {
	return e.blobs.IsSettled()
}

// Detail returns the entry's message, with a reference in place of each blob, or its HTTP exchange. It may be missing.
func (e *Entry) Detail() jsondoc.Value {
	return result.Linked(e.secrets.Value(cmp.Or(e.message, e.http)), e.blobs.AsLogged())
}

// JSON returns the entry as a line of an export.
func (e *Entry) JSON() jsondoc.Value {
	line := jsondoc.NewObject(
		jsondoc.Member{Name: "version", Value: jsondoc.NewInt(1)},
		jsondoc.Member{Name: "n", Value: jsondoc.NewInt(int64(e.Number))},
		jsondoc.Member{Name: "time", Value: jsondoc.NewString(e.Time.Format("2006-01-02T15:04:05.000Z07:00"))},
		jsondoc.Member{Name: "source", Value: jsondoc.NewString(string(e.Source))},
		jsondoc.Member{Name: "text", Value: jsondoc.NewString(e.Text())},
	)
	if e.pair != nil && e.pair.request != e {
		line = line.With("request", jsondoc.NewInt(int64(e.pair.request.Number)))
	}
	if e.Elapsed > 0 {
		line = line.With("elapsedMs", jsondoc.MustParse(strconv.FormatFloat(e.Elapsed.Seconds()*1000, 'f', 3, 64)))
	}
	if e.http.Exists() {
		return line.With("http", e.Detail())
	}
	return line.With("message", e.Detail())
}

// maxUnanswered bounds the requests that are waiting to be paired with an answer.
const maxUnanswered = 1000

// A requestKey has the side that would answer, since each side has ids of its own.
type requestKey struct {
	answerer Source
	id       string
}

var otherSide = map[Source]Source{Sent: Received, Received: Sent}

// logRequest logs a request or a notification.
func (l *Link) logRequest(source Source, m message, blobs scan.Blobs) *Entry {
	params := m.params
	entry := &Entry{Source: source, message: m.whole, blobs: blobs}
	entry.pair = &pair{request: entry}
	entry.text = strings.TrimSpace(m.method.Str() + " " + params.Get("name").Str() + params.Get("uri").
		Str() + params.Get("taskId").Str())
	if level := params.Get("level").Str(); m.method.Str() == "notifications/message" {
		entry.Source = Message
		entry.text = strings.TrimSpace(level+" "+params.Get("logger").Str()) + ": " + params.Get("data").Text()
		entry.IsFailure = level == "error" || level == "critical" || level == "alert" || level == "emergency"
	}
	if m.id.Exists() {
		entry.text = "#" + m.id.Text() + " " + entry.text
	}
	l.log.add(entry)
	if m.id.Exists() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if len(l.unanswered) >= maxUnanswered {
			clear(l.unanswered)
		}
		l.unanswered[requestKey{otherSide[source], m.id.Text()}] = entry
	}
	return entry
}

// logAnswer logs an answer, whose text says how it went, under the name of its request.
func (l *Link) logAnswer(source Source, id jsondoc.Value, answer *Entry) {
	key := requestKey{source, id.Text()}
	l.mu.Lock()
	request := l.unanswered[key]
	delete(l.unanswered, key)
	l.mu.Unlock()
	answer.Source = source
	if request == nil {
		answer.text = "#" + id.Text() + " · " + answer.text
		l.log.add(answer)
		return
	}
	answer.text = request.text + " · " + answer.text
	answer.pair = request.pair
	answer.Elapsed = time.Since(request.Time)
	l.log.add(answer)
	request.pair.answer.Store(answer)
}
