package mcpconn

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"

	"mcploupe/result/jsondoc"
)

// A List is one of a server's paged lists. Its value is the member of a page that holds the entries.
type List string

// The lists.
const (
	Resources List = "resources"
	Templates List = "resourceTemplates"
	Tools     List = "tools"
	Prompts   List = "prompts"
)

// A Page is one page of a list.
type Page struct {
	wire.Reply
	// Unusable names the tools whose x-mcp-header annotations are not valid, which over HTTP must not be offered.
	Unusable []string
}

// ListPage fetches one page of a list. The cursor is nil for the first.
func (c *Conn) ListPage(ctx context.Context, list List, cursor *string) (Page, error) {
	var extra jsondoc.Value // since the SDK would leave out an empty cursor
	if cursor != nil {
		extra = extra.With("cursor", jsondoc.NewString(*cursor))
	}
	r := c.begin(ctx, "the list of "+string(list), nil)
	defer r.end()
	var accepted *mcp.ListToolsResult
	reply, err := r.send(func(ctx context.Context, meta mcp.Meta) (err error) {
		switch list {
		case Resources:
			_, err = c.session.ListResources(ctx, &mcp.ListResourcesParams{Meta: meta})
		case Templates:
			_, err = c.session.ListResourceTemplates(ctx, &mcp.ListResourceTemplatesParams{Meta: meta})
		case Tools:
			accepted, err = c.session.ListTools(ctx, &mcp.ListToolsParams{Meta: meta})
		case Prompts:
			_, err = c.session.ListPrompts(ctx, &mcp.ListPromptsParams{Meta: meta})
		}
		return err
	}, extra)
	page := Page{Reply: reply}
	if err == nil && list == Tools && c.isModern() && c.target.URL != nil {
		valid := map[string]bool{}
		for tool := range slices.Values(accepted.Tools) {
			valid[tool.Name] = true
		}
		for _, tool := range reply.Result.Get("tools").Elements() {
			if name := tool.Get("name").Str(); wire.HasHeaderArguments(tool) && !valid[name] {
				page.Unusable = append(page.Unusable, name)
			}
		}
	}
	return page, err
}

// A Call is a tool or a prompt, and what to send it.
type Call struct {
	Name string
	// Definition is the tool as the server lists it, if it does.
	Definition jsondoc.Value
	// Arguments is an object. Shown, if it exists, is the same without its secrets, for the log.
	Arguments, Shown jsondoc.Value
}

// CallTool calls a tool, with its arguments as they are written, and follows it to its result.
func (c *Conn) CallTool(ctx context.Context, call Call, onProgress OnProgress) (wire.Reply, error) {
	r, asTask := c.begin(ctx, "the call", onProgress), c.taskParams(call.Definition)
	defer r.end()
	r.exchange.ShownArguments = call.Shown
	reply, err := r.converse(func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.CallTool(ctx, &mcp.CallToolParams{Meta: meta, Name: call.Name, Arguments: call.Arguments})
		return err
	}, asTask)
	if err != nil {
		return reply, err
	}
	return r.followTask(reply, asTask.Exists())
}

// ReadResource reads a resource, always from the server.
func (c *Conn) ReadResource(ctx context.Context, uri string, onProgress OnProgress) (wire.Reply, error) {
	r := c.begin(ctx, "the read", onProgress)
	defer r.end()
	return r.converse(func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.ReadResource(ctx, &mcp.ReadResourceParams{Meta: meta, URI: uri})
		return err
	}, jsondoc.Value{})
}

// GetPrompt gets a prompt. Its arguments are sent as strings.
func (c *Conn) GetPrompt(ctx context.Context, call Call, onProgress OnProgress) (wire.Reply, error) {
	r := c.begin(ctx, "the prompt", onProgress)
	defer r.end()
	r.exchange.ShownArguments = call.Shown
	return r.converse(func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.GetPrompt(ctx,
			&mcp.GetPromptParams{Meta: meta, Name: call.Name, Arguments: asStrings(call.Arguments)})
		return err
	}, jsondoc.Value{})
}

// Complete asks for suggestions for one argument of a prompt, or else of a URI template.
func (c *Conn) Complete(
	ctx context.Context, isPrompt bool, id, name, typed string, others jsondoc.Value,
) (wire.Reply, error) {
	reference := &mcp.CompleteReference{Type: "ref/resource", URI: id}
	if isPrompt {
		reference = &mcp.CompleteReference{Type: "ref/prompt", Name: id}
	}
	return c.exchange(ctx, "the completion", func(ctx context.Context, meta mcp.Meta) error {
		_, err := c.session.Complete(ctx, &mcp.CompleteParams{
			Meta:     meta,
			Ref:      reference,
			Argument: mcp.CompleteParamsArgument{Name: name, Value: typed},
			Context:  &mcp.CompleteContext{Arguments: asStrings(others)},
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
