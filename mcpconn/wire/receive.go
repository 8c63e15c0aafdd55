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

// parse returns the JSON-RPC message that a scanner has read.
func parse(s *scanner) (jsondoc.Value, error) {
	switch {
	case s.fatal != nil:
		return jsondoc.Value{}, fmt.Errorf("the answer was dropped: %w", s.fatal)
	case !s.done:
		return jsondoc.Value{}, errors.New("the answer breaks off before its JSON ends")
	}
	message, err := jsondoc.Parse(s.out)
	if err != nil {
		return message, fmt.Errorf("the answer is not valid JSON: %w", err)
	}
	if !message.Get("jsonrpc").Exists() {
		return message, errNotJSONRPC
	}
	return message, nil
}

// receive acts on what a scanner has read, and returns what the SDK should
// get for it, if anything. It fails with errNotJSONRPC for stray output.
func (l *Link) receive(s *scanner, request jsondoc.Value) (jsondoc.Value, error) {
	message, err := parse(s)
	id := s.messageID()
	if !isID(id) {
		id = request
		if !id.Exists() && message.Get("error").Exists() { // one that could not read the request has a null id
			id = l.onlyRequest()
		}
	}
	switch {
	case err == nil && message.Get("method").Kind() == jsondoc.String:
		s.abandon()
		return l.receiveRequest(message), nil
	case err == nil && id.Exists():
		return l.receiveAnswer(id, message, s), nil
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

func (l *Link) receiveRequest(message jsondoc.Value) jsondoc.Value {
	id, params := message.Get("id"), message.Get("params")
	switch message.Get("method").Str() {
	case "notifications/progress":
		l.noteProgress(params)
		return jsondoc.Value{}
	case "notifications/message":
		l.log.Add(Message, params.Get("level").Str()+": "+params.Get("data").Text())
		return jsondoc.Value{}
	}
	l.log.Add(Received, summary(message))
	if !isID(id) {
		id = jsondoc.Value{}
	}
	return envelop(id, "method", message.Get("method")).With("params", params)
}

func (l *Link) receiveAnswer(id, message jsondoc.Value, s *scanner) jsondoc.Value {
	if failure := message.Get("error"); failure.Kind() > jsondoc.Null {
		s.abandon()
		l.log.Add(Received, "#"+id.Text()+" "+DescribeError(failure))
		id, _ = l.deliver(id, Reply{Error: failure})
		return envelop(id, "error", wellFormedError(failure))
	}
	body := message.Get("result")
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
