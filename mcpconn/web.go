package mcpconn

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/oauth"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/result/lazy"
)

// goodbyeTime is how long a server gets to take note of the end of its session.
const goodbyeTime = time.Second

// web reaches a server over Streamable HTTP or HTTP+SSE.
type web struct {
	target  Target
	network *http.Transport
	filter  *wire.Transport
	onGone  func(*result.Failure)
	// life bounds every request, including those that the SDK detaches from their context.
	life context.Context
	end  context.CancelFunc
}

// newWeb stacks the layers that a request passes: the user's headers, the filter, the throttle, the token, the log.
func newWeb(c *Conn) (*web, error) {
	target, log := c.target, c.options.Log
	network, err := target.network()
	if err != nil {
		return nil, err
	}
	var base http.RoundTripper = &wire.HTTPLogger{Log: log, Base: network, Private: target.Header}
	if authorizer := c.options.Authorizer; authorizer != nil {
		base = &oauth.Transport{
			Authorizer: authorizer,
			Base:       base,
			Aside:      &wire.HTTPLogger{Log: log, Base: network, IsAside: true},
			Pause:      c.clock.pause,
		}
	}
	base = &throttle{base: base, log: log, clock: &c.clock}
	w := &web{
		target:  target,
		onGone:  c.lose,
		network: network,
		filter:  &wire.Transport{Link: c.link, Base: base, IsLegacy: target.Transport == SSE},
	}
	w.life, w.end = context.WithCancel(context.Background())
	return w, nil
}

func (w *web) transport() mcp.Transport {
	if w.target.Transport == SSE {
		return &mcp.SSEClientTransport{
			Endpoint: w.target.URL.String(), HTTPClient: &http.Client{Transport: w}, MaxEventSize: -1,
		}
	}
	return &mcp.StreamableClientTransport{
		Endpoint: w.target.URL.String(), HTTPClient: &http.Client{Transport: w}, MaxEventSize: -1,
		// Otherwise it ends the session when a proxy has closed the idle notification stream a few times.
		MaxRetries: math.MaxInt32,
	}
}

// RoundTrip adds the user's headers and filters the response.
func (w *web) RoundTrip(request *http.Request) (*http.Response, error) {
	// The SDK follows no redirect to another origin, but it would post to any endpoint that HTTP+SSE names.
	if !oauth.SameOrigin(request.URL, w.target.URL) {
		return nil, fmt.Errorf("it wants messages sent to another origin, %s", Target{URL: request.URL})
	}
	isListening := request.Method == http.MethodGet && w.target.Transport != SSE &&
		request.Header.Get("Last-Event-ID") == ""
	ctx, cancel := context.WithCancel(request.Context())
	if isListening || request.Method == http.MethodDelete {
		ctx = oauth.InBackground(ctx)
	}
	unwatch := context.AfterFunc(w.life, cancel)
	release := func() { unwatch(); cancel() }
	request = request.Clone(ctx)
	for name, values := range w.target.Header {
		request.Header[name] = values
	}
	if host := w.target.Header.Get("Host"); host != "" {
		request.Host = host
	}
	if id, ok := ctx.Value(taskKey{}).(string); ok && strings.HasPrefix(request.Header.Get("Mcp-Method"), "tasks/") {
		request.Header.Set("Mcp-Name", headerValue(id))
	}
	if isListening {
		return w.listen(request, release), nil
	}
	response, err := w.send(request)
	if err != nil {
		release()
		return nil, err
	}
	response.Body = releasing{response.Body, release}
	return response, nil
}

var plainHeaderValue = lazy.Regexp(`^[!-<>-~]([ -~]*[!-~])?$`)

// headerValue spells any text as the protocol's headers do.
func headerValue(text string) string {
	if plainHeaderValue().MatchString(text) {
		return text
	}
	return "=?base64?" + base64.StdEncoding.EncodeToString([]byte(text)) + "?="
}

// send is the only place that learns of a server's death, since HTTP has no one connection to lose.
func (w *web) send(request *http.Request) (*http.Response, error) {
	response, err := w.filter.RoundTrip(request)
	if _, isSignIn := errors.AsType[*oauth.Error](err); errors.Is(err, errConnectionRefused) && !isSignIn {
		w.onGone(w.diagnose(&url.Error{Err: err}))
	}
	return response, err
}

var passingRefusals = []int{http.StatusUnauthorized, http.StatusConflict, http.StatusTooManyRequests}

// listen opens the notification stream in the background. The SDK would hold
// up the handshake for it, and some servers and proxies send no headers until
// the first event.
func (w *web) listen(request *http.Request, release func()) *http.Response {
	events, pipe := io.Pipe()
	go func() {
		response, err := w.send(request)
		if err != nil {
			pipe.CloseWithError(err)
			return
		}
		if response.StatusCode == http.StatusOK &&
			strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
			_, err = io.Copy(pipe, response.Body)
			_ = response.Body.Close()
		} else if status := response.StatusCode; status >= http.StatusInternalServerError ||
			slices.Contains(passingRefusals, status) {
			_ = response.Body.Close()
			await(request.Context().Done(), firstRelisten) // the SDK then opens the stream again
		} else { // the server has no such stream, so ours stays silent
			_ = response.Body.Close()
			<-request.Context().Done()
		}
		pipe.CloseWithError(err)
	}()
	return &http.Response{
		StatusCode: http.StatusOK,
		Header:     http.Header{"Content-Type": {"text/event-stream"}},
		Body:       releasing{events, release},
		Request:    request,
	}
}

// releasing is a body that frees its request's context when closed.
type releasing struct {
	io.ReadCloser
	release func()
}

func (r releasing) Close() error {
	defer r.release()
	return r.ReadCloser.Close()
}

func (w *web) diagnose(err error) *result.Failure {
	failure := &result.Failure{
		Kind: result.Disconnected, Next: "Check that the server is running, and that the URL is right.",
	}
	if refusal, ok := errors.AsType[*oauth.Error](err); ok {
		return explainSignIn(refusal)
	}
	if response, ok := errors.AsType[*wire.HTTPError](err); ok {
		return explainResponse(response, true)
	}
	if err == nil && w.target.Transport == SSE {
		failure.Cause = fmt.Sprintf("The server at %s closed its stream.", w.target)
		failure.Next = "Connect again."
		return failure
	}
	if strings.Contains(fmt.Sprint(err), "request terminated without response") { // the SDK has no value for it
		failure.Cause = "The server's stream ended without an answer."
		failure.Next = "It may have acted on the request. See its log, and any proxy's, before you send it again."
		return failure
	}
	request, ok := errors.AsType[*url.Error](err)
	if !ok {
		// The SDK quotes the URL, whose query may hold a key.
		cause := strings.ReplaceAll(fmt.Sprint(err), "?"+w.target.URL.RawQuery, "")
		failure.Cause = fmt.Sprintf("The connection to %s failed: %s.", w.target, cause)
		return failure
	}
	cause := request.Err.Error()
	_, isDNS := errors.AsType[*net.DNSError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case isDNS:
		failure.Next = "Check the host name, and your network."
	case isCertificate:
		failure.Next = "Check the host name, or give the server's certificate authority with --ca-cert FILE."
	case isNotTLS || errors.Is(err, http.ErrSchemeMismatch):
		failure.Next = "The server does not speak TLS. Try http:// in place of https://."
	case strings.HasPrefix(cause, "proxyconnect"):
		failure.Next = "Check the proxy, which --proxy, HTTPS_PROXY or HTTP_PROXY sets."
	case errors.Is(err, errConnectionRefused):
		cause = "the connection was refused"
	case errors.Is(err, io.EOF):
		cause = "it closed the connection without an answer"
	case strings.HasPrefix(cause, "redirect not followed"):
		if to, err := w.target.URL.Parse(request.URL); err == nil {
			failure.Next = "If you trust the address that it redirects to, connect to that one: " +
				Target{URL: to}.String()
		}
	}
	failure.Cause = fmt.Sprintf("Could not reach %s: %s.", w.target, cause)
	return failure
}

func (w *web) shutDown(closeSession func()) {
	deadline := time.AfterFunc(goodbyeTime, w.end)
	closeSession()
	deadline.Stop()
	w.end()
	w.network.CloseIdleConnections()
}
