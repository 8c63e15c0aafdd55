package wire

import (
	"bytes"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/result/jsondoc"
)

// A payload is the content of an HTTP body or of one event: a message, or a batch of them.
type payload struct {
	link    *Link
	request jsondoc.Value // the id that it may answer, if known
	message *scan.Scanner // the latest
	inBatch bool          // until its closing bracket
	stray   []byte
	forSDK  []jsondoc.Value
	held    int64 // bytes in forSDK
}

// Write takes the next piece. It never fails.
func (p *payload) Write(piece []byte) (int, error) {
	for rest := piece; len(rest) > 0; {
		rest = p.consume(rest)
	}
	return len(piece), nil
}

// consume takes the start of a piece, and returns the rest.
func (p *payload) consume(piece []byte) []byte {
	switch {
	case p.message != nil && !p.message.IsDone():
		return piece[p.link.feed(p.message, piece, p.request):]
	case p.isWhole():
		return nil
	case p.stray != nil:
		p.stray = appendCapped(p.stray, piece)
		return nil
	}
	rest := bytes.TrimLeft(piece, " \t\r\n,\ufeff")
	switch {
	case len(rest) == 0:
	case p.held > p.link.limits.Message:
		p.inBatch = false
		p.stray = []byte("The rest of a batch was dropped: it is larger than the limit that --max-message sets.")
	case rest[0] == '{':
		p.receive()
		p.message = p.link.newScanner()
	case p.message != nil:
		p.inBatch = false
	case rest[0] == '[':
		p.inBatch = true
		return rest[1:]
	default:
		p.stray = []byte{}
	}
	return rest
}

func (p *payload) isWhole() bool { return p.message != nil && p.message.IsDone() && !p.inBatch }

// receive acts on the latest message, if there is one.
func (p *payload) receive() {
	if p.message == nil {
		return
	}
	if forSDK, err := p.link.receive(p.message, p.request); err != nil {
		p.logStray(appendCapped(nil, p.message.Text()))
	} else if forSDK.Exists() {
		p.forSDK = append(p.forSDK, forSDK)
		p.held = p.held + int64(len(forSDK.Raw()))
	}
}

func (p *payload) logStray(text []byte) {
	if len(text) > 0 {
		p.link.log.Add(Stray, string(bytes.TrimSpace(text)))
	}
}

// finish returns the messages that the SDK should get for the payload.
func (p *payload) finish() []jsondoc.Value {
	p.receive()
	p.logStray(p.stray)
	return p.forSDK
}

// abandon is finish for a payload that was cut off, which costs its latest message.
func (p *payload) abandon() []jsondoc.Value {
	if p.message != nil {
		p.message.Abandon()
	}
	return p.forSDK
}
