package mcpconn

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

// goodbyeTime is how long a server gets to take note of the end of its session.
const goodbyeTime = time.Second

// web reaches a server over Streamable HTTP.
type web struct {
	target  Target
	network *http.Transport
	filter  *wire.Transport
	onGone  func(*result.Failure)
	// life bounds every request, including those that the SDK detaches from their context.
	life context.Context
	end  context.CancelFunc
}

func newWeb(target Target, link *wire.Link, onGone func(*result.Failure)) *web {
	w := &web{target: target, onGone: onGone, network: http.DefaultTransport.(*http.Transport).Clone()}
	w.filter = &wire.Transport{Link: link, Base: w.network}
	w.life, w.end = context.WithCancel(context.Background())
	return w
}

func (w *web) transport() mcp.Transport {
	// The SDK follows no redirect to another origin, so the headers stay with this one.
	return &mcp.StreamableClientTransport{
		Endpoint: w.target.URL.String(), HTTPClient: &http.Client{Transport: w}, MaxEventSize: -1,
		// Otherwise it ends the session when a proxy has closed the idle notification stream a few times.
		MaxRetries: math.MaxInt32,
	}
}

// RoundTrip adds the user's headers and filters the response.
func (w *web) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	unwatch := context.AfterFunc(w.life, cancel)
	release := func() { unwatch(); cancel() }
	request = request.Clone(ctx)
	for name, values := range w.target.Header {
		request.Header[name] = values
	}
	if host := w.target.Header.Get("Host"); host != "" {
		request.Host = host
	}
	if request.Method == http.MethodGet && request.Header.Get("Last-Event-ID") == "" {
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

// send is the only place that learns of a server's death, since HTTP has no one connection to lose.
func (w *web) send(request *http.Request) (*http.Response, error) {
	response, err := w.filter.RoundTrip(request)
	if errors.Is(err, syscall.ECONNREFUSED) {
		w.onGone(w.diagnose(&url.Error{Err: err}))
	}
	return response, err
}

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
		if response.StatusCode == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
			_, err = io.Copy(pipe, response.Body)
			_ = response.Body.Close()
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
	failure := &result.Failure{Kind: result.Disconnected, Next: "Check that the server is running, and that the URL is right."}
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
		failure.Next = "Check the host name, or add the server's certificate authority to those that your system trusts."
	case isNotTLS || errors.Is(err, http.ErrSchemeMismatch):
		failure.Next = "The server does not speak TLS. Try http:// in place of https://."
	case errors.Is(err, syscall.ECONNREFUSED):
		cause = "the connection was refused"
	case errors.Is(err, io.EOF):
		cause = "it closed the connection without an answer"
	case strings.HasPrefix(cause, "redirect not followed"):
		if to, err := w.target.URL.Parse(request.URL); err == nil {
			failure.Next = "If you trust the address that it redirects to, connect to that one: " + Target{URL: to}.String()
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
