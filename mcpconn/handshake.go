package mcpconn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/oauth"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

const (
	// lastInitializeVersion is the newest protocol that starts with initialize.
	lastInitializeVersion = "2025-11-25"
)

// ProtocolVersions returns the versions that can be asked for, newest first.
func ProtocolVersions() []string { return mcp.SupportedProtocolVersions() }

// A handshake is one way to open a session, and what it found out.
type handshake struct {
	version string // "" probes with server/discover first
	probe   probe
	// note says why an earlier handshake was given up, if one was.
	note string

	started     bool
	refused     bool // the server answered initialize with an error
	mayBeLegacy bool // it answered as a server of the HTTP+SSE transport would
}

// Dial connects to a server of either era of the protocol. ctx bounds only the connecting.
func Dial(ctx context.Context, target Target, options Options) (*Conn, error) {
	first := &handshake{version: target.Protocol}
	switch {
	case target.Protocol != "":
	case target.Transport == SSE:
		first.version = lastInitializeVersion
	case len(target.Command) > 0: // over HTTP every request gets a response, however late
		first.probe.patience = probePatience
	}
	conn, err := dial(ctx, target, options, first)
	if err == nil || result.AsFailure(err).Kind != result.Disconnected {
		return conn, err
	}
	switch {
	case first.mayBeLegacy && target.Transport == "" && target.Protocol <= lastInitializeVersion:
		options.Log.Add(wire.Client, "The URL does not take Streamable HTTP. Trying the older HTTP+SSE transport.")
		target.Transport = SSE
		second := &handshake{
			version: cmp.Or(target.Protocol, lastInitializeVersion),
			note:    "The URL does not take Streamable HTTP, so the older HTTP+SSE is spoken.",
		}
		conn, secondErr := dial(ctx, target, options, second)
		if secondErr == nil || second.refused || second.probe.fatal != nil {
			return conn, secondErr
		}
	case target.Protocol != "":
	case first.probe.wasLate || first.probe.wasIgnored && first.refused:
		options.Log.Add(wire.Client,
			"The server is slow to answer server/discover. Starting it again to wait for that.")
		return dial(ctx, target, options, &handshake{})
	case len(target.Command) > 0 && first.started && !first.refused:
		options.Log.Add(wire.Client,
			"The server may not have survived server/discover. Starting it again for initialize.")
		const note = "The server stopped when it was sent server/discover, so it was started again for initialize."
		return dial(ctx, target, options, &handshake{version: lastInitializeVersion, note: note})
	}
	return nil, err
}

func (c *Conn) newClient(ctx context.Context, h *handshake) (*mcp.Client, error) {
	offers := &mcp.ClientCapabilities{} // the SDK's default would offer roots
	offers.AddExtension(tasksExtension, nil)
	if c.options.Ask != nil {
		offers.Elicitation = &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{}, URL: &mcp.URLElicitationCapabilities{},
		}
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
	client.AddSendingMiddleware(h.probe.middleware(c), passPatience(ctx), c.keepListening, extendParams)
	client.AddReceivingMiddleware(c.catchUp, c.takeQuestions)
	return client, registerTasks(client)
}

func dial(ctx context.Context, target Target, options Options, h *handshake) (*Conn, error) {
	c, err := newConn(target, options)
	if err != nil {
		return nil, err
	}
	h.started = true
	ctx, watchdog := c.guard(ctx, "the handshake", options.Timeout)
	defer watchdog.stop()

	// The SDK can block in a write or a close, so the connection's end is what stops it.
	stop := context.AfterFunc(ctx, func() {
		c.end(failureOf(ctx))
		c.carrier.shutDown(func() {})
	})
	client, err := c.newClient(ctx, h)
	if err == nil {
		c.session, err = client.Connect(c.life, c.carrier.transport(),
			&mcp.ClientSessionOptions{ProtocolVersion: h.version})
	}
	if !stop() || c.Err() != nil {
		c.end(failureOf(ctx))
		c.Close()
		return nil, adviseOnProbe(failureOf(c.life), target)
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
			Kind:  result.Disconnected,
			Cause: fmt.Sprintf("The server does not speak protocol %s. It offers %s.", target.Protocol, agreed),
			Next:  "Leave out --protocol-version to use that.",
		}
	}
	c.handshake = h
	options.Log.Add(wire.Client, fmt.Sprintf("Connected over %s with protocol %s", target.Way(), agreed))
	go c.watch()
	c.askForMessages(ctx)
	return c, nil
}

func (h *handshake) explain(c *Conn, err error) *result.Failure {
	reply := c.link.Handshake()
	failure := explainReply(reply, true)
	h.refused = failure != nil
	if !h.refused {
		if _, isSignIn := errors.AsType[*oauth.Error](err); isSignIn {
			h.probe.fatal = err
		}
		return c.carrier.diagnose(err)
	}
	if failure.Kind == result.Refused {
		failure.Kind = result.Disconnected
		failure.Cause = "The handshake failed. " + failure.Cause
	}
	if response, ok := errors.AsType[*wire.HTTPError](reply.Fault); ok {
		h.mayBeLegacy = slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed},
			response.Status)
	}
	return failure
}

// describe adds to what the server says of itself why the protocol or the transport is an older one.
func (h *handshake) describe(info *Info) {
	if h.note != "" {
		info.Notes = append(info.Notes, h.note)
	}
	switch refusal := h.probe.refusal; {
	case info.Protocol > lastInitializeVersion:
	case h.probe.wasIgnored:
		info.Notes = append(info.Notes,
			fmt.Sprintf("The server did not answer server/discover within %s of reading it, "+
				"so protocol %s is spoken. --protocol-version chooses one without asking.", probePatience,
				info.Protocol))
	case refusal != nil && refusal.Kind != result.Refused:
		info.Notes = append(info.Notes,
			"Protocol "+info.Protocol+" is spoken, since server/discover failed. "+refusal.Cause)
	case refusal != nil:
		info.Fallback = "initialize, since server/discover was refused. " + refusal.Cause
	}
}
