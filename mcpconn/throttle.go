package mcpconn

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/render"
)

const (
	// One request is sent again up to maxRetries times, and waits up to maxThrottledWait in all.
	maxRetries       = 10
	maxThrottledWait = 2 * time.Minute
)

type patienceKey struct{}

// WithPatience returns a context whose requests wait out HTTP 429, and are then sent again.
func WithPatience(ctx context.Context) context.Context {
	return context.WithValue(ctx, patienceKey{}, true)
}

func isPatient(ctx context.Context) bool { return ctx.Value(patienceKey{}) != nil }

// passPatience gives the handshake the patience of whoever is dialling, since the SDK sends it with another context.
func passPatience(dialling context.Context) mcp.Middleware {
	handshakeMethods := []string{"server/discover", "initialize", "notifications/initialized"}
	patient := isPatient(dialling)
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if patient && slices.Contains(handshakeMethods, method) {
				ctx = WithPatience(ctx)
			}
			return next(ctx, method, request)
		}
	}
}

// A throttle is an http.RoundTripper that waits out HTTP 429 for patient requests.
type throttle struct {
	base  http.RoundTripper
	log   *wire.Log
	clock *clock
	// turn is held by the one request that is waiting. Others queue behind it, so that they cannot starve it.
	turn sync.Mutex
}

// RoundTrip implements http.RoundTripper.
func (t *throttle) RoundTrip(request *http.Request) (*http.Response, error) {
	if !isPatient(request.Context()) || request.GetBody == nil {
		return t.base.RoundTrip(request)
	}
	t.awaitTurn()
	response, err := t.base.RoundTrip(request)
	if !isThrottled(response) {
		return response, err
	}
	refusedAt := time.Now()
	t.turn.Lock()
	defer t.turn.Unlock()
	var waited time.Duration
	for retry := 0; retry < maxRetries && isThrottled(response); retry++ {
		// A server that keeps saying "now" must not use up the retries at once.
		delay := max(retryAfter(response.Header.Get("Retry-After"), time.Second<<retry), 10*time.Millisecond<<retry)
		waited += delay
		if waited > maxThrottledWait {
			break
		}
		_ = response.Body.Close()
		response, err = t.resend(request, time.Until(refusedAt.Add(delay)))
		refusedAt = time.Now()
	}
	return response, err
}

func (t *throttle) awaitTurn() {
	t.turn.Lock()
	defer t.turn.Unlock()
}

func (t *throttle) resend(request *http.Request, delay time.Duration) (*http.Response, error) {
	if delay > 0 {
		t.log.Add(wire.Client, "The server has had too many requests. Waiting "+render.Elapsed(delay)+".")
		resume := t.clock.pause()
		await(request.Context().Done(), delay)
		resume()
	}
	body, err := request.GetBody()
	if err != nil {
		return nil, err
	}
	again := request.Clone(request.Context())
	again.Body = body
	return t.base.RoundTrip(again)
}

func isThrottled(response *http.Response) bool {
	return response != nil && response.StatusCode == http.StatusTooManyRequests
}

// retryAfter reads the header, which is a number of seconds or a date.
func retryAfter(header string, fallback time.Duration) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if date, err := http.ParseTime(header); err == nil && time.Until(date) > 0 {
		return time.Until(date)
	}
	return fallback
}
