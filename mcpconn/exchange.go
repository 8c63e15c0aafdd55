package mcpconn

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// cancelGrace is how long a cancelled request waits for the server to be told.
const cancelGrace = 300 * time.Millisecond

// OnProgress is told how a request is going. It must not block.
type OnProgress func(result.Progress)

// A sender has the SDK send one message, with meta as its _meta.
type sender func(ctx context.Context, meta mcp.Meta) error

// A request is one thing that the user asked for, however many messages it takes.
type request struct {
	conn     *Conn
	ctx      context.Context
	watchdog *watchdog
	exchange *wire.Exchange

	mu         sync.Mutex
	progress   result.Progress
	onProgress OnProgress // may be nil
}

func (c *Conn) begin(ctx context.Context, subject string, onProgress OnProgress) *request {
	r := &request{conn: c, onProgress: onProgress}
	r.ctx, r.watchdog = c.guard(ctx, subject, c.options.Timeout)
	r.exchange = c.link.Begin(func(latest result.Progress) {
		r.report(func(progress *result.Progress) {
			latest.Status = progress.Status
			*progress = latest
		})
	})
	return r
}

func (r *request) end() {
	r.exchange.End().Blobs.Discard()
	r.watchdog.stop()
}

// report passes on a change to the progress, and restarts the timeout. Bytes past a limit do not, since they may
// never end.
func (r *request) report(change func(*result.Progress)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.progress)
	if r.progress.Dropping == "" {
		r.watchdog.allow(0)
	}
	if r.onProgress != nil {
		r.onProgress(r.progress)
	}
}

// exchange is a request of one message.
func (c *Conn) exchange(ctx context.Context, subject string, send sender) (wire.Reply, error) {
	r := c.begin(ctx, subject, nil)
	defer r.end()
	return r.send(send, jsondoc.Value{})
}

// send runs one message through the SDK, with any extra members in its params, and takes its reply from the wire.
func (r *request) send(send sender, extra jsondoc.Value) (wire.Reply, error) {
	c, ctx := r.conn, r.ctx
	if err := c.Err(); err != nil {
		return wire.Reply{}, err
	}
	meta := mcp.Meta{"progressToken": r.exchange.Token}
	if c.wantsMessages() && c.isModern() {
		meta[mcp.MetaKeyLogLevel] = "debug" //nolint:staticcheck // deprecated, but in the protocol and in use
	}
	// The SDK blocks, whatever its context says, on a server that has stopped reading.
	sent := make(chan error, 1)
	sending, release := context.WithCancel(context.WithValue(ctx, extraKey{}, extra))
	go func() { sent <- send(sending, meta) }()
	context.AfterFunc(ctx, release) // only now, since the SDK may still be reading the answer's stream
	var err error
	select {
	case err = <-sent:
	case <-r.exchange.Abandoned():
		release()
		err = context.Canceled
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil && ctx.Err() != nil && c.Err() == nil {
		await(r.exchange.CancelSent(), cancelGrace)
	}

	reply := r.exchange.TakeReply()
	if err == nil && reply.Result.Exists() {
		return reply, nil
	}
	reply.Blobs.Discard()
	failure := c.explain(ctx, reply, err)
	r.mu.Lock()
	defer r.mu.Unlock()
	if failure.Kind == result.TimedOut && r.progress.Dropping != "" {
		failure = &result.Failure{
			Kind: result.TimedOut, Cause: "Timed out: the answer does not end. " + r.progress.Dropping,
		}
	}
	return wire.Reply{}, failure
}

// explain says why a request has no result.
func (c *Conn) explain(ctx context.Context, reply wire.Reply, err error) *result.Failure {
	if ctx.Err() != nil {
		return failureOf(ctx)
	}
	if failure := explainReply(reply, false); failure != nil {
		return failure
	}
	if errors.Is(err, mcp.ErrConnectionClosed) && await(c.Done(), diagnosisTime) {
		return failureOf(c.life)
	}
	return c.carrier.diagnose(err)
}

// extraKey finds, in a context, the members that the SDK's params have no place for or would not keep as written.
type extraKey struct{}

type extendedParams struct {
	mcp.Params
	extra jsondoc.Value
}

func (p *extendedParams) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(p.Params)
	if err != nil {
		return nil, err
	}
	params, err := jsondoc.Parse(text)
	for name, member := range p.extra.Members() {
		params = params.With(name, member)
	}
	return []byte(params.Raw()), err
}

func extendParams(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		extra, _ := ctx.Value(extraKey{}).(jsondoc.Value)
		if method == "tools/list" { // the SDK may list tools in the course of a call
			extra = extra.Pick("cursor")
		}
		if extra.IsFilled() {
			request = &mcp.ClientRequest[*extendedParams]{
				Session: request.GetSession().(*mcp.ClientSession), Params: &extendedParams{request.GetParams(), extra},
			}
		}
		return next(ctx, method, request)
	}
}
