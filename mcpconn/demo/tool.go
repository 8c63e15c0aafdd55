package demo

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var readOnly = &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true}

// addTool adds a tool whose arguments the SDK validates and decodes. The
// handler sets StructuredContent itself, because the SDK's typed output would
// sort a struct's fields by name.
func addTool[In any](
	server *mcp.Server, tool *mcp.Tool,
	handle func(context.Context, *mcp.CallToolRequest, In) (*mcp.CallToolResult, error),
) {
	mcp.AddTool(server, tool,
		func(ctx context.Context, request *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
			answer, err := handle(ctx, request, in)
			return answer, nil, err
		})
}

// say returns a result that opens with a sentence.
func say(format string, args ...any) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprintf(format, args...)}}}
}

func invalidParams(message string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: message}
}

// cents is money, written with two decimals.
type cents int

func (c cents) String() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }

func (c cents) MarshalJSON() ([]byte, error) { return json.RawMessage(c.String()), nil }
