package mcpconn

import (
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

const (
	// probePatience is how long server/discover may go unanswered before initialize is tried.
	probePatience = 2 * time.Second
	// lastInitializeVersion is the newest protocol that starts with initialize.
	lastInitializeVersion = "2025-11-25"
)

var errProbeIgnored = errors.New("no answer to server/discover")

// A handshake is one way to open a session, and what it found out.
type handshake struct {
	version  string        // "" probes with server/discover first
	patience time.Duration // for the probe; 0 waits as for any request

	started      bool
	probeIgnored bool
	refused      bool // the server answered initialize with an error
}

// Dial connects to a server of either era of the protocol. ctx bounds only the connecting.
func Dial(ctx context.Context, target Target, options Options) (*Conn, error) {
	first := &handshake{patience: probePatience}
	conn, err := dial(ctx, target, options, first)
	if err == nil || result.AsFailure(err).Kind != result.Disconnected {
		return conn, err
	}
	switch {
	case first.probeIgnored && first.refused:
		options.Log.Add(wire.Client, "The server is slow to start and refuses initialize. Trying server/discover again.")
		return dial(ctx, target, options, &handshake{})
	case len(target.Command) > 0 && first.started && !first.refused:
		options.Log.Add(wire.Client, "The server may not have survived server/discover. Starting it again for initialize.")
		return dial(ctx, target, options, &handshake{version: lastInitializeVersion})
	}
	return nil, err
}

func dial(ctx context.Context, target Target, options Options, h *handshake) (*Conn, error) {
	c, err := newConn(target, options)
	if err != nil {
		return nil, err
	}
	h.started = true
	ctx, watchdog := c.guard(ctx, "the handshake")
	defer watchdog.stop()

	client := mcp.NewClient(&mcp.Implementation{Name: "mcploupe", Version: options.Version}, &mcp.ClientOptions{
		Capabilities: &mcp.ClientCapabilities{}, // the default claims roots
	})
	client.AddSendingMiddleware(h.limitProbe)
	// The SDK can block in a write or a close, so the connection's end is what stops it.
	stop := context.AfterFunc(ctx, func() {
		c.end(failureOf(ctx))
		c.carrier.shutDown(func() {})
	})
	session, err := client.Connect(c.life, c.carrier.transport(), &mcp.ClientSessionOptions{ProtocolVersion: h.version})
	c.session = session
	if !stop() || c.Err() != nil {
		c.end(failureOf(ctx))
		c.Close()
		return nil, c.Err()
	}
	if err != nil {
		failure := explainReply(c.link.HandshakeFailure(), true)
		if h.refused = failure != nil; !h.refused {
			failure = c.carrier.diagnose(err)
		} else if failure.Kind == result.Refused {
			failure.Kind, failure.Cause = result.Disconnected, "The handshake failed. "+failure.Cause
		}
		c.Close()
		return nil, failure
	}
	options.Log.Add(wire.Client, "Connected with protocol "+session.InitializeResult().ProtocolVersion)
	go c.watch()
	return c, nil
}

// limitProbe stops waiting for server/discover, which makes the SDK go on to
// initialize. It does not cancel the probe: a notification ahead of initialize
// is one more thing that an older server does not expect.
func (h *handshake) limitProbe(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method != "server/discover" || h.patience == 0 {
			return next(ctx, method, request)
		}
		var answer mcp.Result
		var err error
		answered := make(chan struct{})
		go func() {
			defer close(answered)
			answer, err = next(ctx, method, request)
		}()
		if !await(answered, h.patience) {
			h.probeIgnored = true
			return nil, errProbeIgnored
		}
		return answer, err
	}
}
