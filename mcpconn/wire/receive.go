package wire

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"mcploupe/result/jsondoc"
)

var errNotJSONRPC = errors.New("not a JSON-RPC message")

func (l *Link) newScanner() *scanner { return &scanner{store: l.store, limits: l.limits} }

// feed passes a piece of a message to its scanner and returns how much was
// used. request is the id that the message should answer, if that is known.
func (l *Link) feed(s *scanner, chunk []byte, request jsondoc.Value) int {
	used := s.scan(chunk)
	if s.isAnswer && !s.done {
		l.noteReceiving(cmp.Or(request, s.messageID()), s.size)
	}
	return used
}

// A message is the members of a JSON-RPC message. They are found in one pass, since one may be huge.
type message struct{ jsonrpc, id, method, params, result, failure jsondoc.Value }

func split(whole jsondoc.Value) (m message) {
	members := map[string]*jsondoc.Value{"jsonrpc": &m.jsonrpc, "id": &m.id, "method": &m.method, "params": &m.params, "result": &m.result, "error": &m.failure}
	for name, value := range whole.Members() {
		if member := members[name]; member != nil {
			*member = value
		}
	}
	return m
}

// parse returns the JSON-RPC message that a scanner has read.
func parse(s *scanner) (message, error) {
	switch {
	case s.fatal != nil:
		return message{}, fmt.Errorf("the answer was dropped: %w", s.fatal)
	case !s.done:
		return message{}, errors.New("the answer breaks off before its JSON ends")
	}
	whole, err := jsondoc.Parse(s.out)
	if err != nil {
		return message{}, fmt.Errorf("the answer is not valid JSON: %w", err)
	}
	m := split(whole)
	if !m.jsonrpc.Exists() {
		return message{}, errNotJSONRPC
	}
	return m, nil
}

// receive acts on what a scanner has read, and returns what the SDK should
// get for it, if anything. It fails with errNotJSONRPC for stray output.
func (l *Link) receive(s *scanner, request jsondoc.Value) (jsondoc.Value, error) {
	m, err := parse(s)
	id := s.messageID()
	if !isID(id) {
		id = request
		if !id.Exists() && m.failure.Exists() { // one that could not read the request has a null id
			id = l.onlyRequest()
		}
	}
	switch {
	case err == nil && m.method.Kind() == jsondoc.String:
		s.abandon()
		return l.receiveRequest(m), nil
	case err == nil && id.Exists():
		return l.receiveAnswer(id, m, s), nil
	case s.isAnswer && id.Exists() && !errors.Is(err, errNotJSONRPC):
		s.abandon()
		return l.fail(id, err), nil
	}
	s.abandon()
	return jsondoc.Value{}, errNotJSONRPC
}

func isID(v jsondoc.Value) bool {
	return v.Kind() == jsondoc.String || v.Kind() == jsondoc.Number && (v.Float() != 0 || v.Raw() == "0")
}

func (l *Link) receiveRequest(m message) jsondoc.Value {
	id, params := m.id, m.params
	switch m.method.Str() {
	case "notifications/progress":
		l.noteProgress(params)
		return jsondoc.Value{}
	case "notifications/message":
		l.log.Add(Message, params.Get("level").Str()+": "+params.Get("data").Text())
		return jsondoc.Value{}
	}
	l.log.Add(Received, m.summary())
	if !isID(id) {
		id = jsondoc.Value{}
	}
	return envelop(id, "method", m.method).With("params", params)
}

func (l *Link) receiveAnswer(id jsondoc.Value, m message, s *scanner) jsondoc.Value {
	if failure := m.failure; failure.Kind() > jsondoc.Null {
		s.abandon()
		l.log.Add(Received, "#"+id.Text()+" "+DescribeError(failure))
		id, _ = l.deliver(id, Reply{Error: failure})
		return envelop(id, "error", wellFormedError(failure))
	}
	body := m.result
	if body.Kind() != jsondoc.Object {
		s.abandon()
		return l.fail(id, errors.New("the answer has neither a result object nor an error"))
	}
	l.log.Add(Received, fmt.Sprintf("#%s result, %s", id.Text(), humanize.Bytes(uint64(s.size))))
	id, claimed := l.deliver(id, Reply{Result: body, Blobs: s.blobs, Omitted: s.omitted})
	if claimed {
		body = protocolMembers(body)
	} else if body.Pick("protocolVersion", "supportedVersions").IsFilled() {
		body = wellFormedGreeting(body)
	}
	return envelop(id, "result", body)
}

// fail ends the request with the given id, and returns the error that releases the SDK from it.
func (l *Link) fail(id jsondoc.Value, fault error) jsondoc.Value {
	l.log.Add(Received, fmt.Sprintf("#%s %v", id.Text(), fault))
	id, _ = l.deliver(id, Reply{Fault: fault})
	return envelop(id, "error", wellFormedError(jsondoc.NewString(fault.Error())))
}
