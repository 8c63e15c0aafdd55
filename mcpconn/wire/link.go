// Package wire sits between a server's bytes and the SDK. It frames messages,
// decodes blobs to disk while they stream in, keeps each answer as it was
// written, and passes the SDK only what the protocol needs. Whatever is not
// JSON-RPC goes to the log, and the connection lives on.
package wire

import (
	"strconv"
	"sync"

	"mcploupe/persist/blobs"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Limits bound what one message may cost.
type Limits struct {
	Blob    int64 // bytes in one blob, decoded
	Message int64 // bytes in one message, blobs aside
	Depth   int   // levels of JSON nesting
}

// A Link is the filter for one connection.
type Link struct {
	store  *blobs.Store
	limits Limits
	log    *Log

	mu        sync.Mutex
	lastToken int
	byToken   map[string]*Exchange
	byID      map[string]*Exchange
	// The SDK makes the handshake itself, so it has no exchange.
	handshakeID      jsondoc.Value
	handshakeFailure Reply
}

// NewLink returns a filter that stages blobs in store.
func NewLink(store *blobs.Store, limits Limits, log *Log) *Link {
	return &Link{store: store, limits: limits, log: log, byToken: map[string]*Exchange{}, byID: map[string]*Exchange{}}
}

// A Reply is a server's answer as it was written. It has a Result, or else an
// Error, a Fault or both.
type Reply struct {
	Result jsondoc.Value // with a placeholder for each of Blobs
	Blobs  Blobs
	// Omitted gives the reason for each part of Result that a note replaced.
	Omitted []string
	Error   jsondoc.Value
	// Fault says why what arrived is no answer.
	Fault error
}

// An Exchange follows one request, through any retries, to its reply. The
// link recognises the request by its progress token.
type Exchange struct {
	Token string

	link       *Link
	onProgress func(result.Progress)
	cancelSent chan struct{}

	// Guarded by link.mu:
	id       jsondoc.Value // of the request in flight
	progress result.Progress
	reply    Reply
}

// Begin starts an exchange. onProgress is called for each sign that the
// answer is on its way, and must not block or use the link.
func (l *Link) Begin(onProgress func(result.Progress)) *Exchange {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastToken++
	e := &Exchange{Token: "p" + strconv.Itoa(l.lastToken), link: l, onProgress: onProgress, cancelSent: make(chan struct{}, 1)}
	l.byToken[e.Token] = e
	return e
}

// CancelSent receives a value once the server has been told to cancel the request.
func (e *Exchange) CancelSent() <-chan struct{} { return e.cancelSent }

// End returns the reply, if there is one. A reply that comes later is discarded.
func (e *Exchange) End() Reply {
	e.link.mu.Lock()
	defer e.link.mu.Unlock()
	delete(e.link.byToken, e.Token)
	delete(e.link.byID, e.id.Text())
	return e.reply
}

// sending notes a message on its way to the server. It returns the message's
// id if it is a request, and a function to call once it has been written.
func (l *Link) sending(data []byte) (id jsondoc.Value, written func()) {
	whole, _ := jsondoc.Parse(data)
	m := split(whole)
	method, params := m.method.Str(), m.params
	l.log.Add(Sent, m.summary())

	l.mu.Lock()
	defer l.mu.Unlock()
	if method != "" {
		id = m.id
	}
	if e := l.byToken[params.Get("_meta").Get("progressToken").Str()]; e != nil && id.Exists() {
		e.reply.Blobs.Discard()
		e.id, e.reply, l.byID[id.Text()] = id, Reply{}, e
	}
	if method == "initialize" || method == "server/discover" {
		l.handshakeID, l.handshakeFailure = id, Reply{}
	}
	cancelled := l.byID[params.Get("requestId").Text()]
	return id, func() {
		if cancelled != nil && method == "notifications/cancelled" {
			select {
			case cancelled.cancelSent <- struct{}{}:
			default:
			}
		}
	}
}

// summary names a message for the log. Arguments, which may be secret, stay out.
func (m message) summary() string {
	text := m.method.Str()
	if text == "" {
		text = "answer"
	}
	params := m.params
	if subject := params.Get("name").Str() + params.Get("uri").Str(); subject != "" {
		text += " " + subject
	}
	if id := m.id; id.Exists() {
		text = "#" + id.Text() + " " + text
	}
	return text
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
		l.handshakeFailure = Reply{Error: reply.Error, Fault: reply.Fault}
		return l.handshakeID, false
	}
	delete(l.byID, id.Text())
	e.reply = reply
	return e.id, true
}

// HandshakeFailure returns the error or fault, if any, that the latest request of the handshake met.
func (l *Link) HandshakeFailure() Reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.handshakeFailure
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
		e.progress = result.Progress{Done: params.Get("progress").Float(), Total: params.Get("total").Float(), Message: params.Get("message").Str()}
		e.onProgress(e.progress)
	}
}

// noteReceiving reports an answer that has begun to arrive. While its id is
// unknown it may be anyone's, and everyone else's is queued behind it.
func (l *Link) noteReceiving(id jsondoc.Value, size int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for waiting, e := range l.byID {
		if !id.Exists() || waiting == id.Text() {
			e.progress.Received = size
			e.onProgress(e.progress)
		}
	}
}
