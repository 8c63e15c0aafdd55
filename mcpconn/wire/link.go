// Package wire sits between a server's bytes and the SDK. It frames messages,
// decodes blobs to disk while they stream in, keeps each answer as it was
// written, and passes the SDK only what the protocol needs. Whatever is not
// JSON-RPC goes to the log, and the connection lives on.
package wire

import (
	"strconv"
	"sync"
	"time"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/persist/blobs"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Link is the filter for one connection.
type Link struct {
	store  *blobs.Store
	limits scan.Limits
	log    *Log

	mu        sync.Mutex
	lastToken int
	byToken   map[string]*Exchange
	byID      map[string]*Exchange
	// The SDK makes the handshake itself, so it has no exchange.
	handshakeID    jsondoc.Value
	handshakeReply Reply
	questions      map[string]Question // by handle, on their way through the SDK
	unanswered     map[requestKey]*Entry
}

// NewLink returns a filter that stages blobs in store.
func NewLink(store *blobs.Store, limits scan.Limits, log *Log) *Link {
	return &Link{
		store: store, limits: limits, log: log, byToken: map[string]*Exchange{}, byID: map[string]*Exchange{},
		questions: map[string]Question{}, unanswered: map[requestKey]*Entry{},
	}
}

// A Reply is a server's answer as it was written. It has a Result, or else an
// Error, a Fault or both.
type Reply struct {
	Result jsondoc.Value // with a placeholder for each of Blobs
	Blobs  scan.Blobs
	// Omitted gives the reason for each part of Result that a note replaced.
	Omitted []string
	Size    int64 // of the message, as it arrived
	Error   jsondoc.Value
	// Fault says why what arrived is no answer.
	Fault error
}

// An Exchange follows one request, through any retries, to its reply. The
// link recognises the request by its progress token.
type Exchange struct {
	Token string
	// ShownArguments, if they exist, stand in the log for the request's own, which have secrets.
	ShownArguments jsondoc.Value

	link       *Link
	onProgress func(result.Progress)
	cancelSent chan struct{}
	abandoned  chan struct{}

	// Guarded by link.mu:
	id       jsondoc.Value // of the request in flight
	uri      string        // that it reads, if any
	sent     time.Time
	progress result.Progress
	reply    Reply
}

// Begin starts an exchange. onProgress is called for each sign that the
// answer is on its way, and must not block or use the link.
func (l *Link) Begin(onProgress func(result.Progress)) *Exchange {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastToken++
	e := &Exchange{
		Token:      "p" + strconv.Itoa(l.lastToken),
		link:       l,
		onProgress: onProgress,
		cancelSent: make(chan struct{}, 1),
		abandoned:  make(chan struct{}, 1),
	}
	l.byToken[e.Token] = e
	return e
}

// CancelSent receives a value once the server has been told to cancel the request.
func (e *Exchange) CancelSent() <-chan struct{} { return e.cancelSent }

// Abandoned receives a value if the request has a reply that the SDK will never hear of.
func (e *Exchange) Abandoned() <-chan struct{} { return e.abandoned }

func (l *Link) abandon(id jsondoc.Value) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.byToken {
		if e.id == id && len(e.abandoned) == 0 {
			e.abandoned <- struct{}{}
		}
	}
}

// TakeReply returns the reply to the latest request, if there is one. A reply that comes later is discarded.
func (e *Exchange) TakeReply() Reply {
	e.link.mu.Lock()
	defer e.link.mu.Unlock()
	delete(e.link.byID, e.id.Text())
	reply := e.reply
	e.reply = Reply{}
	return reply
}

// End is TakeReply, and also stops the reports of progress.
func (e *Exchange) End() Reply {
	e.link.mu.Lock()
	delete(e.link.byToken, e.Token)
	e.link.mu.Unlock()
	return e.TakeReply()
}

// An outgoing is a message on its way to the server.
type outgoing struct {
	id     jsondoc.Value // if it is a request
	logged *Entry
	// written is to be called once the message has been written.
	written func()
}

func (l *Link) sending(data []byte) outgoing {
	whole, _ := jsondoc.Parse(data)
	m := split(whole)
	method, params := m.method.Str(), m.params
	if method == "" {
		answer := &Entry{text: "answer", message: whole}
		if m.failure.Exists() {
			answer.text, answer.IsFailure = DescribeError(m.failure), true
		}
		l.logAnswer(Sent, m.id, answer)
		return outgoing{logged: answer, written: func() {}}
	}

	l.mu.Lock()
	if e := l.byToken[params.Get("_meta").Get("progressToken").Str()]; e != nil && m.id.Exists() {
		e.reply.Blobs.Discard()
		e.id, e.reply, l.byID[m.id.Text()] = m.id, Reply{}, e
		e.uri, e.sent = params.Get("uri").Str(), time.Now()
		if e.ShownArguments.Exists() {
			m.whole = whole.With("params", params.With("arguments", e.ShownArguments))
		}
	}
	if method == "initialize" || method == "server/discover" {
		l.handshakeID, l.handshakeReply = m.id, Reply{}
	}
	cancelled := l.byID[params.Get("requestId").Text()]
	l.mu.Unlock()
	return outgoing{m.id, l.logRequest(Sent, m, nil), func() {
		if cancelled != nil && method == "notifications/cancelled" {
			select {
			case cancelled.cancelSent <- struct{}{}:
			default:
			}
		}
	}}
}

// deliver hands a reply to the exchange that waits for id, if one does. It
// returns the id as the request spelled it, since some servers echo 3 as "3".
func (l *Link) deliver(id jsondoc.Value, reply Reply) (asked jsondoc.Value, claimed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.byID[id.Text()]
	if e == nil {
		reply.Blobs.Discard()
		if id.Text() != l.handshakeID.Text() {
			return id, false
		}
		l.handshakeReply = Reply{Result: reply.Result, Error: reply.Error, Fault: reply.Fault}
		return l.handshakeID, false
	}
	delete(l.byID, id.Text())
	e.reply = reply
	return e.id, true
}

// Handshake returns the reply to the latest request of the handshake.
func (l *Link) Handshake() Reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.handshakeReply
}

// onlyRequest returns the id of the request in flight, if there is just one.
func (l *Link) onlyRequest() (id jsondoc.Value) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.byID {
		if len(l.byID) == 1 {
			id = e.id
		}
	}
	return id
}

// noteProgress passes a progress notification to its exchange.
func (l *Link) noteProgress(params jsondoc.Value) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.byToken[params.Get("progressToken").Str()]; e != nil {
		e.progress = result.Progress{
			Done:    params.Get("progress").Float(),
			Total:   params.Get("total").Float(),
			Message: params.Get("message").Str(),
		}
		e.onProgress(e.progress)
	}
}

// noteReceiving reports an answer that has begun to arrive, and whether anyone was told. While
// its id is unknown it may be anyone's, and everyone else's is queued behind it.
func (l *Link) noteReceiving(id jsondoc.Value, s *scan.Scanner) (isAwaited bool) {
	dropping := ""
	if passedLimit := s.PassedLimit(); passedLimit != nil {
		dropping = "A part is being left out: " + passedLimit.Error() + "."
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for waiting, e := range l.byID {
		if !id.Exists() || waiting == id.Text() {
			e.progress.Received, e.progress.Dropping, isAwaited = s.Size(), dropping, true
			e.progress.IsOwn = id.Exists() || answersRead(s, e, len(l.byID) == 1)
			e.onProgress(e.progress)
		}
	}
	return isAwaited
}
