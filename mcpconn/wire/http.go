package wire

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"

	"mcploupe/result/jsondoc"
)

const maxErrorBody = 64 << 10

// ErrCutOff is wrapped by the fault of an HTTP answer whose connection broke.
var ErrCutOff = errors.New("the connection broke in the middle of the answer")

// An HTTPError is a response that holds no MCP answer.
type HTTPError struct {
	Status      int
	ContentType string
	Body        string // its start
	InSession   bool   // the request carried a session id
}

func (e *HTTPError) Error() string {
	return fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
}

// A Transport is an http.RoundTripper that filters the bodies of responses.
type Transport struct {
	Link *Link
	Base http.RoundTripper
	// IsLegacy is for the older HTTP+SSE transport, where all answers come on the stream that GET opens.
	IsLegacy bool
}

// RoundTrip implements http.RoundTripper.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	var id jsondoc.Value
	if request.GetBody != nil {
		body, err := request.GetBody()
		if err != nil {
			return nil, err
		}
		message, _ := io.ReadAll(body) // cannot fail, since it is in memory
		sent := t.Link.sending(message)
		defer sent.written()
		id = sent.id
		request = request.WithContext(context.WithValue(request.Context(), carriedKey{}, sent.logged))
	}
	response, err := t.Base.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	contentType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	switch class := response.StatusCode / 100; {
	case t.IsLegacy && request.Method == http.MethodGet && class != 3:
		if class == 2 && contentType == "text/event-stream" {
			response.Body = t.Link.soleStream(response.Body)
			break
		}
		return nil, refusalIn(response, contentType)
	case t.IsLegacy && class == 2:
	case class == 2 && contentType == "text/event-stream":
		response.Body = t.Link.events(response.Body, id)
	case class == 2 && contentType == "application/json" && id.Exists():
		response.Body = t.Link.jsonBody(response.Body, id)
	case class >= 4 || class == 2 && id.Exists():
		t.refuse(response, contentType, id)
	}
	return response, nil
}

// refusalIn reads and closes the body of a failed response.
func refusalIn(response *http.Response, contentType string) *HTTPError {
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody)) // whatever arrived is enough
	_ = response.Body.Close()
	return &HTTPError{
		response.StatusCode, contentType, string(body), response.Request.Header.Get("Mcp-Session-Id") != "",
	}
}

// refuse keeps what a failed response says, which the SDK would drop.
func (t *Transport) refuse(response *http.Response, contentType string, id jsondoc.Value) {
	refusal := refusalIn(response, contentType)
	response.Body = io.NopCloser(strings.NewReader(refusal.Body))
	if !id.Exists() {
		return
	}
	reply := Reply{Fault: refusal}
	message, _ := jsondoc.Parse([]byte(refusal.Body))
	if message.Get("jsonrpc").Exists() && message.Get("error").Kind() == jsondoc.Object {
		reply.Error = message.Get("error")
	}
	t.Link.logAnswer(Received, id,
		&Entry{text: refusal.Error(), IsFailure: true, message: cmp.Or(message, jsondoc.NewString(refusal.Body))})
	// The SDK ends the whole session over a response that is no JSON-RPC error. Only a forgotten session calls for
	// that.
	if response.StatusCode != http.StatusNotFound || !refusal.InSession {
		forSDK := envelop(id, "error", wellFormedError(cmp.Or(reply.Error, jsondoc.NewString(refusal.Error()))))
		response.Body = io.NopCloser(strings.NewReader(forSDK.Raw()))
		response.Header.Set("Content-Type", "application/json")
	}
	// Over HTTP+SSE the SDK would end the session, and looks for answers only on the stream.
	if _, claimed := t.Link.deliver(id, reply); claimed && t.IsLegacy && response.StatusCode != http.StatusNotFound {
		response.StatusCode = http.StatusAccepted
		t.Link.abandon(id)
	}
}

// jsonBody filters a body that holds the answer to request. The SDK takes no other message from it.
func (l *Link) jsonBody(body io.ReadCloser, request jsondoc.Value) io.ReadCloser {
	payload := &payload{link: l, request: request}
	return &filtered{Closer: body, step: func(out *bytes.Buffer) error {
		_, err := io.CopyBuffer(payload, struct{ io.Reader }{body}, make([]byte, readSize))
		end := payload.finish
		fault := errors.New("the response holds no JSON-RPC answer to the request")
		if err != nil && !payload.isWhole() {
			end, fault = payload.abandon, fmt.Errorf("%w: %w", ErrCutOff, err)
		}
		for _, forSDK := range end() {
			if forSDK.Get("id").Text() == request.Text() && !forSDK.Get("method").Exists() {
				out.WriteString(forSDK.Raw())
				return io.EOF
			}
		}
		out.WriteString(l.fail(request, fault, jsondoc.Value{}).Raw())
		return io.EOF
	}}
}
