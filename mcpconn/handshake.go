package mcpconn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/oauth"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

const (
	// probePatience is how long server/discover may go unanswered before initialize is tried.
	probePatience = 2 * time.Second
	// fallbackPatience is how long a URL that may not be HTTP+SSE at all gets to show that it is.
	fallbackPatience = 5 * time.Second
	// lastInitializeVersion is the newest protocol that starts with initialize.
	lastInitializeVersion = "2025-11-25"
)

var errProbeIgnored = errors.New("no answer to server/discover")

// ProtocolVersions returns the versions that can be asked for, newest first.
func ProtocolVersions() []string { return mcp.SupportedProtocolVersions() }

// A handshake is one way to open a session, and what it found out.
type handshake struct {
	version  string        // "" probes with server/discover first
	patience time.Duration // for the probe; 0 waits as for any request
	timeout  time.Duration // in place of that of the options

	started      bool
	probeIgnored bool
	refused      bool  // the server answered initialize with an error
	mayBeLegacy  bool  // it answered as a server of the HTTP+SSE transport would
	signInErr    error // of the probe, which initialize must not try again
}

// Dial connects to a server of either era of the protocol. ctx bounds only the connecting.
func Dial(ctx context.Context, target Target, options Options) (*Conn, error) {
	first := &handshake{version: target.Protocol}
	switch {
	case target.Protocol != "":
	case target.Transport == SSE:
		first.version = lastInitializeVersion
	default:
		first.patience = probePatience
	}
	conn, err := dial(ctx, target, options, first)
	if err == nil || result.AsFailure(err).Kind != result.Disconnected {
		return conn, err
	}
	switch {
	case first.mayBeLegacy && target.Transport == "" && target.Protocol <= lastInitializeVersion:
		options.Log.Add(wire.Client, "The URL does not take Streamable HTTP. Trying the older HTTP+SSE transport.")
		target.Transport = SSE
		second := &handshake{version: cmp.Or(target.Protocol, lastInitializeVersion), timeout: min(cmp.Or(options.Timeout, fallbackPatience), fallbackPatience)}
		if conn, secondErr := dial(ctx, target, options, second); secondErr == nil || second.refused || second.signInErr != nil {
			return conn, secondErr
		}
	case target.Protocol != "":
	case first.probeIgnored && first.refused:
		options.Log.Add(wire.Client, "The server is slow to start and refuses initialize. Trying server/discover again.")
		return dial(ctx, target, options, &handshake{})
	case len(target.Command) > 0 && first.started && !first.refused:
		options.Log.Add(wire.Client, "The server may not have survived server/discover. Starting it again for initialize.")
		return dial(ctx, target, options, &handshake{version: lastInitializeVersion})
	}
	return nil, err
}

func (c *Conn) newClient(h *handshake) (*mcp.Client, error) {
	offers := &mcp.ClientCapabilities{} // the default claims roots
	offers.AddExtension(tasksExtension, nil)
	if c.options.Ask != nil {
		offers.Elicitation = &mcp.ElicitationCapabilities{Form: &mcp.FormElicitationCapabilities{}, URL: &mcp.URLElicitationCapabilities{}}
		offers.Sampling = &mcp.SamplingCapabilities{} //nolint:staticcheck // deprecated, but in the protocol and in use
	}
	if len(c.options.Roots) > 0 {
		offers.RootsV2 = &mcp.RootCapabilities{} //nolint:staticcheck // deprecated, but in the protocol and in use
	}
	// The SDK's own rounds of input would lose the order of a form's fields, and never see a blob.
	options := &mcp.ClientOptions{Capabilities: offers, MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}}
	if c.options.OnChange != nil {
		followChanges(options, c.options.OnChange)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "mcploupe", Version: c.options.Version}, options)
	client.AddSendingMiddleware(h.limitProbe(&c.clock), c.keepListening, extendParams)
	client.AddReceivingMiddleware(c.takeQuestions)
	return client, registerTasks(client)
}

func dial(ctx context.Context, target Target, options Options, h *handshake) (*Conn, error) {
	c, err := newConn(target, options)
	if err != nil {
		return nil, err
	}
	h.started = true
	ctx, watchdog := c.guard(ctx, "the handshake", cmp.Or(h.timeout, options.Timeout))
	defer watchdog.stop()

	// The SDK can block in a write or a close, so the connection's end is what stops it.
	stop := context.AfterFunc(ctx, func() {
		c.end(failureOf(ctx))
		c.carrier.shutDown(func() {})
	})
	client, err := c.newClient(h)
	if err == nil {
		c.session, err = client.Connect(c.life, c.carrier.transport(), &mcp.ClientSessionOptions{ProtocolVersion: h.version})
	}
	if !stop() || c.Err() != nil {
		c.end(failureOf(ctx))
		c.Close()
		return nil, c.Err()
	}
	if err != nil {
		defer c.Close()
		return nil, h.explain(c, err)
	}
	c.capabilities = c.link.Handshake().Result.Get("capabilities")
	agreed := c.session.InitializeResult().ProtocolVersion
	if target.Protocol != "" && agreed != target.Protocol {
		c.Close()
		return nil, &result.Failure{
			Kind: result.Disconnected, Cause: fmt.Sprintf("The server does not speak protocol %s. It offers %s.", target.Protocol, agreed),
			Next: "Leave out --protocol-version to use that.",
		}
	}
	options.Log.Add(wire.Client, fmt.Sprintf("Connected over %s with protocol %s", target.Way(), agreed))
	go c.watch()
	c.askForMessages(ctx)
	return c, nil
}

func (h *handshake) explain(c *Conn, err error) *result.Failure {
	reply := c.link.Handshake()
	failure := explainReply(reply, true)
	if h.refused = failure != nil; !h.refused {
		if _, isSignIn := errors.AsType[*oauth.Error](err); isSignIn {
			h.signInErr = err
		}
		return c.carrier.diagnose(err)
	}
	if failure.Kind == result.Refused {
		failure.Kind, failure.Cause = result.Disconnected, "The handshake failed. "+failure.Cause
	}
	if response, ok := errors.AsType[*wire.HTTPError](reply.Fault); ok {
		h.mayBeLegacy = slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}, response.Status)
	}
	return failure
}

// limitProbe stops waiting for server/discover, which makes the SDK go on to
// initialize. It does not cancel the probe: a notification ahead of initialize
// is one more thing that an older server does not expect.
func (h *handshake) limitProbe(clock *clock) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "initialize" && h.signInErr != nil {
				return nil, h.signInErr
			} else if method != "server/discover" {
				return next(ctx, method, request)
			}
			var answer mcp.Result
			var err error
			answered := make(chan struct{})
			go func() {
				defer close(answered)
				answer, err = next(ctx, method, request)
			}()
			for left := h.patience; h.patience > 0 && !await(answered, left); {
				if left = clock.remaining(h.patience); left <= 0 {
					h.probeIgnored = true
					return nil, errProbeIgnored
				}
			}
			<-answered
			if _, isSignIn := errors.AsType[*oauth.Error](err); isSignIn {
				h.signInErr = err
			}
			return answer, err
		}
	}
}
