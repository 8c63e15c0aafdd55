package mcpconn

import (
	"context"
	"errors"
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

// A List is one of a server's paged lists. Its value is the member of a page that holds the entries.
type List string

// The lists.
const (
	Resources List = "resources"
	Templates List = "resourceTemplates"
	Tools     List = "tools"
	Prompts   List = "prompts"
)

// ListPage fetches one page of a list.
func (c *Conn) ListPage(ctx context.Context, list List, cursor string) (wire.Reply, error) {
	return c.exchange(ctx, "the list of "+string(list), nil, func(ctx context.Context, meta mcp.Meta) (err error) {
		switch list {
		case Resources:
			_, err = c.session.ListResources(ctx, &mcp.ListResourcesParams{Meta: meta, Cursor: cursor})
		case Templates:
			_, err = c.session.ListResourceTemplates(ctx, &mcp.ListResourceTemplatesParams{Meta: meta, Cursor: cursor})
		case Tools:
			_, err = c.session.ListTools(ctx, &mcp.ListToolsParams{Meta: meta, Cursor: cursor})
		case Prompts:
			_, err = c.session.ListPrompts(ctx, &mcp.ListPromptsParams{Meta: meta, Cursor: cursor})
		}
		return err
	})
}

// CallTool calls a tool with an object of arguments, which is sent as it is written.
func (c *Conn) CallTool(ctx context.Context, name string, arguments jsondoc.Value, onProgress OnProgress) (wire.Reply, error) {
	return c.exchange(ctx, "the call", onProgress, func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.CallTool(ctx, &mcp.CallToolParams{Meta: meta, Name: name, Arguments: arguments})
		return err
	})
}

// ReadResource reads a resource, always from the server.
func (c *Conn) ReadResource(ctx context.Context, uri string, onProgress OnProgress) (wire.Reply, error) {
	return c.exchange(ctx, "the read", onProgress, func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.ReadResource(ctx, &mcp.ReadResourceParams{Meta: meta, URI: uri})
		return err
	})
}

// GetPrompt gets a prompt with an object of arguments, which are sent as strings.
func (c *Conn) GetPrompt(ctx context.Context, name string, arguments jsondoc.Value, onProgress OnProgress) (wire.Reply, error) {
	return c.exchange(ctx, "the prompt", onProgress, func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.GetPrompt(ctx, &mcp.GetPromptParams{Meta: meta, Name: name, Arguments: asStrings(arguments)})
		return err
	})
}

// Complete asks for suggestions for one argument of a prompt, or else of a URI template.
func (c *Conn) Complete(ctx context.Context, isPrompt bool, id, name, typed string, others jsondoc.Value) (wire.Reply, error) {
	reference := &mcp.CompleteReference{Type: "ref/resource", URI: id}
	if isPrompt {
		reference = &mcp.CompleteReference{Type: "ref/prompt", Name: id}
	}
	return c.exchange(ctx, "the completion", nil, func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.Complete(ctx, &mcp.CompleteParams{
			Meta: meta, Ref: reference, Argument: mcp.CompleteParamsArgument{Name: name, Value: typed}, Context: &mcp.CompleteContext{Arguments: asStrings(others)},
		})
		return err
	})
}

func asStrings(arguments jsondoc.Value) map[string]string {
	texts := map[string]string{}
	for name, value := range arguments.Members() {
		texts[name] = value.Text()
	}
	return texts
}

// exchange runs one request through the SDK, and takes its reply from the wire.
func (c *Conn) exchange(ctx context.Context, subject string, onProgress OnProgress, send func(context.Context, mcp.Meta) error) (wire.Reply, error) {
	if err := c.Err(); err != nil {
		return wire.Reply{}, err
	}
	ctx, watchdog := c.guard(ctx, subject)
	defer watchdog.stop()
	exchange := c.link.Begin(func(progress result.Progress) {
		watchdog.feed()
		if onProgress != nil {
			onProgress(progress)
		}
	})

	// The SDK blocks, whatever its context says, on a server that has stopped reading.
	sent := make(chan error, 1)
	go func() { sent <- send(ctx, mcp.Meta{"progressToken": exchange.Token}) }()
	var err error
	select {
	case err = <-sent:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil && ctx.Err() != nil && c.Err() == nil {
		await(exchange.CancelSent(), cancelGrace)
	}

	reply := exchange.End()
	if err == nil && reply.Result.Exists() {
		return reply, nil
	}
	reply.Blobs.Discard()
	return wire.Reply{}, c.explain(ctx, reply, err)
}

// explain says why a request has no result.
func (c *Conn) explain(ctx context.Context, reply wire.Reply, err error) *result.Failure {
	if ctx.Err() != nil {
		return failureOf(ctx)
	}
	if failure := explainReply(reply, false); failure != nil {
		return failure
	}
	if reply.Result.Get("resultType").Str() == "input_required" || reply.Result.Get("inputRequests").Exists() {
		return &result.Failure{Cause: "The server asks for input, which mcploupe cannot give: " + err.Error()}
	}
	if errors.Is(err, mcp.ErrConnectionClosed) && await(c.Done(), diagnosisTime) {
		return failureOf(c.life)
	}
	return c.carrier.diagnose(err)
}
