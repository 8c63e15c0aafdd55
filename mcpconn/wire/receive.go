package wire

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/dustin/go-humanize"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

var (
	errNotJSONRPC = errors.New("not a JSON-RPC message")
	errUnwanted   = errors.New("nothing is waiting for it")
)

func (l *Link) newScanner() *scan.Scanner {
	return scan.New(l.store, l.limits)
}

// feed passes a piece of a message to its scanner and returns how much was
// used. request is the id that the message should answer, if that is known.
func (l *Link) feed(s *scan.Scanner, chunk []byte, request jsondoc.Value) int {
	used := s.Scan(chunk)
	if s.IsAnswer() && !s.IsDone() {
		isAwaited := l.noteReceiving(cmp.Or(request, s.ID()), s)
		// Only a shared stream has no request. A cancelled blob on it must still arrive, but need not be decoded.
		if !isAwaited && !request.Exists() {
			s.DropOpenBlob(errUnwanted)
		}
	}
	return used
}

// answersRead judges a message whose id comes last: by the URI at its start, or else by there being no other candidate.
func answersRead(s *scan.Scanner, e *Exchange, isOnlyRequest bool) bool {
	const reach = 4 << 10
	_, contents, isRead := bytes.Cut(s.Text()[:min(len(s.Text()), reach)], []byte(`"contents"`))
	if !isRead || s.Began().Before(e.sent) {
		return false
	}
	if bytes.Contains(contents, []byte(`"uri"`)) {
		return bytes.Contains(contents, []byte(jsondoc.NewString(e.uri).Raw()))
	}
	return isOnlyRequest
}

// A message is the members of a JSON-RPC message. They are found in one pass, since one may be huge.
type message struct{ whole, jsonrpc, id, method, params, result, failure jsondoc.Value }

func split(whole jsondoc.Value) message {
	m := message{whole: whole}
	members := map[string]*jsondoc.Value{
		"jsonrpc": &m.jsonrpc, "id": &m.id, "method": &m.method, "params": &m.params, "result": &m.result,
		"error": &m.failure,
	}
	for name, value := range whole.Members() {
		if member := members[name]; member != nil {
			*member = value
		}
	}
	return m
}

// parse returns the JSON-RPC message that a scanner has read.
func parse(s *scan.Scanner) (message, error) {
	whole, err := s.Message()
	if err != nil {
		return message{}, err
	}
	m := split(whole)
	if !m.jsonrpc.Exists() {
		return message{}, errNotJSONRPC
	}
	return m, nil
}

// receive acts on what a scanner has read, and returns what the SDK should
// get for it, if anything. It fails with errNotJSONRPC for stray output.
func (l *Link) receive(s *scan.Scanner, request jsondoc.Value) (jsondoc.Value, error) {
	m, err := parse(s)
	id := s.ID()
	if !isID(id) {
		id = request
		if !id.Exists() && m.failure.Exists() { // a server that could not read the request answers with a null id
			id = l.onlyRequest()
		}
	}
	switch {
	case err == nil && m.method.Kind() == jsondoc.String:
		return l.receiveRequest(m, s), nil
	case err == nil && id.Exists():
		return l.receiveAnswer(id, m, s), nil
	case s.IsAnswer() && id.Exists() && !errors.Is(err, errNotJSONRPC):
		s.Abandon()
		return l.fail(id, err, jsondoc.NewString(string(appendCapped(nil, s.Text())))), nil
	}
	s.Abandon()
	return jsondoc.Value{}, errNotJSONRPC
}

func isID(v jsondoc.Value) bool {
	return v.Kind() == jsondoc.String || v.Kind() == jsondoc.Number && (v.Float() != 0 || v.Raw() == "0")
}

func (l *Link) receiveRequest(m message, s *scan.Scanner) jsondoc.Value {
	id, params := m.id, m.params
	if !isID(id) {
		id = jsondoc.Value{}
	}
	l.logRequest(Received, m, s.Blobs())
	forSDK := envelop(id, "method", m.method)
	if method := m.method.Str(); id.Exists() && (method == Elicit || method == Sample) {
		return forSDK.With("params", l.holdQuestion(Question{method, params, s.Blobs()}))
	}
	s.Abandon()
	switch m.method.Str() {
	case "notifications/progress":
		l.noteProgress(params)
		return jsondoc.Value{}
	case "notifications/message":
		return jsondoc.Value{}
	}
	return forSDK.With("params", params)
}

func (l *Link) receiveAnswer(id jsondoc.Value, m message, s *scan.Scanner) jsondoc.Value {
	if failure := m.failure; failure.Kind() > jsondoc.Null {
		s.Abandon()
		l.logAnswer(Received, id,
			&Entry{text: DescribeError(failure), IsFailure: true, message: m.whole, blobs: s.Blobs()})
		id, _ = l.deliver(id, Reply{Error: failure})
		return envelop(id, "error", wellFormedError(failure))
	}
	body := m.result
	if body.Kind() != jsondoc.Object {
		s.Abandon()
		return l.fail(id, errors.New("the answer has neither a result object nor an error"),
			result.Linked(m.whole, s.Blobs().AsLogged()))
	}
	l.logAnswer(Received, id, &Entry{text: humanize.Bytes(uint64(s.Size())), message: m.whole, blobs: s.Blobs()})
	id, claimed := l.deliver(id, Reply{Result: body, Blobs: s.Blobs(), Omitted: s.Omitted(), Size: s.Size()})
	if claimed {
		body = protocolMembers(body)
	} else if body.Pick("protocolVersion", "supportedVersions").IsFilled() {
		body = wellFormedGreeting(body)
	}
	return envelop(id, "result", body)
}

// fail ends the request with the given id, and returns the error that releases the SDK from it.
// The log gets what arrived, which may be missing.
func (l *Link) fail(id jsondoc.Value, fault error, arrived jsondoc.Value) jsondoc.Value {
	l.logAnswer(Received, id, &Entry{text: fault.Error(), IsFailure: true, message: arrived})
	id, _ = l.deliver(id, Reply{Fault: fault})
	return envelop(id, "error", wellFormedError(jsondoc.NewString(fault.Error())))
}
