// Package mcpconn is one connection to one MCP server, over the official SDK.
// Its errors are *result.Failure values that name the cause and the next step.
package mcpconn

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Info is what a server says of itself.
type Info struct {
	Name, Title, Version, Description string
	Protocol, Transport               string
	Instructions                      string
	Capabilities                      []string
	// Fallback says why the newest protocol is not spoken, if the server said plainly that it has not got it.
	Fallback string
	// Notes say what else had to be given up or left out in order to connect.
	Notes []string
}

// A carrier moves bytes to and from a server.
type carrier interface {
	transport() mcp.Transport
	// diagnose explains an error that ended the connection or kept it from starting.
	diagnose(err error) *result.Failure
	// shutDown releases the server. It calls closeSession at the right moment for
	// its kind, and may be called again.
	shutDown(closeSession func())
}

// A Conn is a connection. It is safe for concurrent use.
type Conn struct {
	target       Target
	options      Options
	link         *wire.Link
	carrier      carrier
	session      *mcp.ClientSession
	capabilities jsondoc.Value // the server's, as it wrote them
	clock        clock
	handshake    *handshake

	// life ends with the connection, and its cause is a *result.Failure.
	life    context.Context
	end     context.CancelCauseFunc
	closing sync.Once
}

func newConn(target Target, options Options) (*Conn, error) {
	c := &Conn{target: target, options: options, link: wire.NewLink(options.Store, options.Limits, options.Log)}
	c.life, c.end = context.WithCancelCause(context.Background())
	switch {
	case target.Demo:
		c.carrier = startDemo(c.link)
	case target.URL != nil:
		web, err := newWeb(c)
		if err != nil {
			return nil, &result.Failure{Kind: result.Disconnected, Cause: sentence(err)}
		}
		c.carrier = web
	default:
		child, err := startChild(target, c.link, options.Log)
		if err != nil {
			return nil, err
		}
		c.carrier = child
	}
	return c, nil
}

// watch ends the connection when the server does.
func (c *Conn) watch() {
	defer context.AfterFunc(c.life, c.Close)()
	if err := c.session.Wait(); c.life.Err() == nil {
		c.lose(c.carrier.diagnose(err))
	}
	c.Close()
}

func (c *Conn) lose(failure *result.Failure) {
	if c.life.Err() == nil {
		c.options.Log.Add(wire.Client, failure.Cause)
		c.end(failure)
	}
}

// Info returns what the server said in the handshake.
func (c *Conn) Info() Info {
	greeting := c.session.InitializeResult()
	info := Info{Protocol: greeting.ProtocolVersion, Transport: c.target.Way(), Instructions: greeting.Instructions}
	if server := greeting.ServerInfo; server != nil {
		info.Name = server.Name
		info.Title = server.Title
		info.Version = server.Version
		info.Description = server.Description
	}
	if offers := greeting.Capabilities; offers != nil {
		add := func(offered bool, name string) {
			if offered {
				info.Capabilities = append(info.Capabilities, name)
			}
		}
		add(offers.Resources != nil, "resources")
		add(offers.Tools != nil, "tools")
		add(offers.Prompts != nil, "prompts")
		add(offers.Completions != nil, "completions")
	}
	c.handshake.describe(&info)
	return info
}

// isModern reports whether the protocol is of the era that has no initialize.
func (c *Conn) isModern() bool {
	return c.session.InitializeResult().ProtocolVersion > lastInitializeVersion
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.life.Done() }

// Err says why the connection ended, and is nil until it has.
func (c *Conn) Err() error { return context.Cause(c.life) }

// Close ends the connection, and returns once no process of the server's is left.
func (c *Conn) Close() {
	c.closing.Do(func() {
		c.end(&result.Failure{Kind: result.Disconnected, Cause: "The connection was closed."})
		c.carrier.shutDown(func() {
			if c.session != nil {
				_ = c.session.Close() // the server is going away either way
			}
		})
	})
}

// await reports whether signal fired within the time.
func await(signal <-chan struct{}, limit time.Duration) bool {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-signal:
		return true
	case <-timer.C:
		return false
	}
}

// failureOf returns the failure that ended ctx. Any other end is the user's cancellation.
func failureOf(ctx context.Context) *result.Failure {
	if failure, ok := errors.AsType[*result.Failure](context.Cause(ctx)); ok {
		return failure
	}
	return &result.Failure{Kind: result.Cancelled, Cause: "Cancelled."}
}
