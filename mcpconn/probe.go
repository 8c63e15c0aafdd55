package mcpconn

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/oauth"
	"mcploupe/result"
)

const (
	// probePatience is how long a command may leave server/discover unanswered, once it has read it.
	probePatience = 2 * time.Second
	// lateGrace is how long after the answer to initialize one to server/discover may still come.
	lateGrace = 250 * time.Millisecond
)

var (
	errProbeIgnored = errors.New("no answer to server/discover")
	errProbeLate    = errors.New("a late answer to server/discover")
)

// A probe is the server/discover that starts a handshake. If it fails, the SDK goes on to initialize.
// Some older servers never answer it, which cannot be told at once from being slow.
type probe struct {
	patience time.Duration // 0 waits as for any request

	ended      chan struct{} // closed once answer and err are set
	answer     mcp.Result
	err        error
	refusal    *result.Failure
	wasIgnored bool
	wasLate    bool // it was answered after all
	// fatal is a failure that says nothing of the server's era, so initialize is not tried after it.
	fatal error
}

func (p *probe) middleware(c *Conn) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			send := func() (mcp.Result, error) { return next(ctx, method, request) }
			switch {
			case method == "server/discover":
				return p.discover(c, send)
			case method == "initialize" && p.fatal != nil:
				return nil, p.fatal
			case method == "initialize" && p.wasIgnored:
				return p.initializeUnlessAnswered(send)
			}
			return send()
		}
	}
}

// discover does not cancel a probe that it gives up on: a notification ahead of initialize is one more thing
// that an older server does not expect.
func (p *probe) discover(c *Conn, send func() (mcp.Result, error)) (mcp.Result, error) {
	p.ended = make(chan struct{})
	go func() {
		defer close(p.ended)
		p.answer, p.err = send()
	}()
	if !p.awaitEnd(c) {
		p.wasIgnored = true
		return nil, errProbeIgnored
	}
	p.refusal = explainReply(c.link.Handshake(), false)
	if p.refusal == nil && p.err != nil {
		p.refusal = &result.Failure{Kind: result.Disconnected, Cause: sentence(p.err)}
	}
	_, isSignIn := errors.AsType[*oauth.Error](p.err)
	if isSignIn || p.refusal != nil && p.refusal.Kind == result.Throttled {
		p.fatal = p.err
	}
	return p.answer, p.err
}

// awaitEnd reports whether the probe ended within the patience. The time that a server takes to start does not count.
func (p *probe) awaitEnd(c *Conn) bool {
	const pollInterval = 50 * time.Millisecond
	server, isCommand := c.carrier.(*child)
	if p.patience == 0 || !isCommand {
		<-p.ended
		return true
	}
	for waited := time.Duration(0); waited < p.patience; waited += pollInterval {
		if await(p.ended, pollInterval) {
			return true
		}
		if hasUnread(server.stdin) {
			waited = 0
		}
	}
	return false
}

// initializeUnlessAnswered fails if the server turns out to speak the newer protocol after all.
func (p *probe) initializeUnlessAnswered(send func() (mcp.Result, error)) (mcp.Result, error) {
	answer, err := send()
	if !await(p.ended, lateGrace) {
		return answer, err
	}
	p.wasIgnored = false
	offer, _ := p.answer.(*mcp.DiscoverResult)
	isNewer := func(version string) bool { return version > lastInitializeVersion }
	if p.err == nil && offer != nil && slices.ContainsFunc(offer.SupportedVersions, isNewer) {
		p.wasLate = true
		return nil, errProbeLate
	}
	p.refusal = &result.Failure{Cause: "The server took more than " + probePatience.String() + " to say so."}
	return answer, err
}

// adviseOnProbe adds the way round a probe that never ends.
func adviseOnProbe(failure *result.Failure, target Target) *result.Failure {
	if failure.Kind != result.TimedOut || target.URL == nil || target.Protocol != "" || target.Transport == SSE {
		return failure
	}
	advised := *failure
	advised.Next += " If it never answers server/discover, add --protocol-version " + lastInitializeVersion + "."
	return &advised
}
