// Package interactive is a server for tests that asks questions and changes while it runs. It is built
// on the SDK, which speaks both eras and every transport, so that the other side is not our own work.
package interactive

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/assets"
)

const (
	marker = "interactive"
	// Counter is the resource that the tool bump changes.
	Counter = "interactive://counter"
	// Its fields are not in the order of the alphabet, and one has a default.
	orderForm = `{"type":"object","required":["size"],"properties":{"size":{"type":"integer","minimum":1},` +
		`"blend":{"type":"string","enum":["house","dark"],"default":"house"}}}`
)

// Command returns the command that runs this test binary as the server.
func Command() []string {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return []string{self, marker}
}

// Main serves and exits if this process was started by Command. Call it first in TestMain.
func Main() {
	if len(os.Args) > 1 && os.Args[1] == marker {
		_ = newServer().Run(context.Background(), &mcp.StdioTransport{})
		os.Exit(0)
	}
}

// Handler serves HTTP+SSE at /sse, Streamable HTTP with sessions at /sessions, and without them elsewhere.
func Handler() http.Handler {
	server := newServer()
	get := func(*http.Request) *mcp.Server { return server }
	mux := http.NewServeMux()
	mux.Handle("/sse", mcp.NewSSEHandler(get, nil))
	mux.Handle("/sessions", mcp.NewStreamableHTTPHandler(get, nil))
	mux.Handle("/", mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true}))
	return mux
}

func say(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

type arguments struct{ URL string }

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "interactive", Version: "1"}, &mcp.ServerOptions{
		SubscribeHandler:   func(context.Context, *mcp.SubscribeRequest) error { return nil },
		UnsubscribeHandler: func(context.Context, *mcp.UnsubscribeRequest) error { return nil },
	})
	add := func(name string, handle mcp.ToolHandler) {
		server.AddTool(&mcp.Tool{
			Name: name, InputSchema: json.RawMessage(`{"type":"object","properties":{"url":{"type":"string"}}}`),
		}, handle)
	}
	asking := func(name string, question func(arguments) mcp.InputRequest) {
		add(name, func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if answer, ok := call.Params.InputResponses["q"]; ok {
				text, err := json.Marshal(answer)
				return say("heard " + string(text)), err
			}
			var given arguments
			err := json.Unmarshal(call.Params.Arguments, &given)
			return &mcp.CallToolResult{
				InputRequests: mcp.InputRequestMap{"q": question(given)}, RequestState: "asked",
			}, err
		})
	}
	asking("order", func(arguments) mcp.InputRequest {
		return &mcp.ElicitParams{Message: "What will it be?", RequestedSchema: json.RawMessage(orderForm)}
	})
	asking("pay", func(given arguments) mcp.InputRequest {
		return &mcp.ElicitParams{Mode: "url", Message: "Pay here.", URL: given.URL, ElicitationID: "1"}
	})
	//nolint:staticcheck // deprecated, and still in the protocol
	asking("where", func(arguments) mcp.InputRequest { return &mcp.ListRootsParams{} })
	asking("caption", func(arguments) mcp.InputRequest { return captionRequest() })

	var count atomic.Int64
	server.AddResource(&mcp.Resource{URI: Counter, Name: "counter"},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{
				Contents: []*mcp.ResourceContents{{URI: Counter, Text: fmt.Sprintf("count is %d", count.Load())}},
			}, nil
		})
	add("bump", func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		count.Add(1)
		return say("bumped"), server.ResourceUpdated(ctx, &mcp.ResourceUpdatedNotificationParams{URI: Counter})
	})
	add("grow", func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		add("added", func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return say("new"), nil
		})
		return say("grown"), nil
	})
	add("mutter", mutter)
	return server
}

//nolint:staticcheck // sampling is deprecated, and still in the protocol
func captionRequest() mcp.InputRequest {
	logo, err := assets.Demo.ReadFile("demo/logo.png")
	if err != nil {
		panic(err)
	}
	return &mcp.CreateMessageParams{SystemPrompt: "Be brief.", MaxTokens: 20, Messages: []*mcp.SamplingMessage{
		{Role: "user", Content: &mcp.TextContent{Text: "Caption this."}},
		{Role: "user", Content: &mcp.ImageContent{MIMEType: "image/png", Data: logo}},
	}}
}

//nolint:staticcheck // logging is deprecated, and still in the protocol
func mutter(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return say("muttered"), call.Session.Log(ctx,
		&mcp.LoggingMessageParams{Level: "debug", Logger: "grinder", Data: "burrs are warm"})
}
