// Package demo is the built-in server: the back office of a made-up coffee roastery.
package demo

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = `The back office of Juniper Roasters, a made-up coffee roastery that supplies cafés.

Look up a customer with get_user (ids 41 to 44), see how a quarter went with sales_by_region and render_chart, ` +
	`and find paperwork with find_documents. Nothing here touches the network or any real data.`

// NewServer returns a demo server with state of its own.
func NewServer() *mcp.Server {
	server := mcp.NewServer(
		&mcp.Implementation{Name: "demo", Title: "Juniper Roasters", Version: "1.0"},
		&mcp.ServerOptions{Instructions: instructions, CompletionHandler: complete},
	)
	addResources(server)
	addCustomers(server)
	addSales(server)
	addOrders(server)
	server.AddPrompt(&mcp.Prompt{
		Name:        "tasting_notes",
		Title:       "Write tasting notes",
		Description: "Asks a model for the text on the back of a bag.",
		Arguments: []*mcp.PromptArgument{
			{Name: "coffee", Description: "A coffee from the price list, such as Yirgacheffe", Required: true},
			{Name: "tone", Description: "How it should sound, such as playful"},
		},
	}, tastingNotes)
	return server
}

func tastingNotes(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	coffee, tone := request.Params.Arguments["coffee"], request.Params.Arguments["tone"]
	if coffee == "" {
		return nil, invalidParams("name a coffee, such as Yirgacheffe")
	}
	ask := fmt.Sprintf("Write three sentences of tasting notes for our %s. Its origin and roast are in the price list.",
		coffee)
	if tone != "" {
		ask += fmt.Sprintf(" Keep the tone %s.", tone)
	}
	return &mcp.GetPromptResult{Description: "Tasting notes for " + coffee, Messages: []*mcp.PromptMessage{
		{Role: "user", Content: &mcp.TextContent{Text: ask}},
		{Role: "user", Content: &mcp.EmbeddedResource{Resource: priceList.contents()}},
	}}, nil
}

var suggestions = map[string][]string{
	"coffee": {"Morning Post", "Night Shift", "Yirgacheffe", "Huila", "Nyeri AA", "Tarrazú", "Slow Sunday"},
	"tone":   {"playful", "plain", "poetic"},
	"region": {"north", "south", "east", "west"},
}

func complete(_ context.Context, request *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	typed, matches := request.Params.Argument, []string{}
	for _, suggestion := range suggestions[typed.Name] {
		if strings.HasPrefix(strings.ToLower(suggestion), strings.ToLower(typed.Value)) {
			matches = append(matches, suggestion)
		}
	}
	return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: matches}}, nil
}
