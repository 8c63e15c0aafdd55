package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type order struct {
	ID       int         `json:"order_id"`
	Customer string      `json:"customer"`
	Express  bool        `json:"express"`
	Lines    []orderLine `json:"lines"`
}

type orderLine struct {
	Coffee string `json:"coffee"`
	Bags   int    `json:"bags"`
}

// An orderBook holds the open orders.
type orderBook struct {
	mu     sync.Mutex
	open   map[int]order
	lastID int
}

type newOrder struct {
	userQuery
	Lines   []orderLine `json:"lines"`
	Express bool        `json:"express"`
}

type orderQuery struct {
	ID int `json:"order_id" jsonschema:"An open order, such as 1001"`
}

type exportQuery struct {
	Months int `json:"months"`
}

func addOrders(server *mcp.Server) {
	book := &orderBook{
		lastID: 1001, open: map[int]order{1001: {1001, "Platform Four", false, []orderLine{{"Night Shift", 6}}}},
	}
	addTool(server, &mcp.Tool{
		Name: "place_order", Title: "Place an order", Description: "Books coffee for a customer.",
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false)},
		InputSchema: json.RawMessage(`{"type": "object", "required": ["user_id", "lines"], "properties": {
			"user_id": {"type": "integer", "description": "The customer's account number, from 41 to 44"},
			"lines": {"type": "array", "minItems": 1, "description": "What to send",
				"items": {"type": "object", "required": ["coffee", "bags"], "properties": {
					"coffee": {"type": "string", "examples": ["Huila"]}, "bags": {"type": "integer", "minimum": 1}}}},
			"express": {"type": "boolean", "default": false, "description": "Deliver tomorrow"}}}`),
	}, book.place)
	addTool(server, &mcp.Tool{
		Name: "void_order", Title: "Void an order", Description: "Removes an open order for good.",
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(true)},
	}, book.void)
	addTool(server, &mcp.Tool{
		Name: "export_orders", Title: "Export orders", Annotations: readOnly,
		Description: "Collects the monthly order counts into a CSV file. It is slow, and reports its progress.",
		InputSchema: json.RawMessage(`{"type": "object", "properties": {
			"months": {"type": "integer", "minimum": 1, "maximum": 9, "default": 9,
		"description": "How many months of 2026, from January"}}}`),
	}, exportOrders)
}

func (b *orderBook) place(_ context.Context, _ *mcp.CallToolRequest, in newOrder) (*mcp.CallToolResult, error) {
	customer, err := findUser(in.ID)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastID++
	b.open[b.lastID] = order{b.lastID, customer.Name, in.Express, in.Lines}
	answer := say("Order %d is booked.", b.lastID)
	answer.StructuredContent = b.open[b.lastID]
	return answer, nil
}

func (b *orderBook) void(_ context.Context, _ *mcp.CallToolRequest, in orderQuery) (*mcp.CallToolResult, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	voided, ok := b.open[in.ID]
	if !ok {
		return nil, fmt.Errorf("there is no open order %d", in.ID)
	}
	delete(b.open, in.ID)
	return say("Order %d for %s is void.", voided.ID, voided.Customer), nil
}

func exportOrders(ctx context.Context, request *mcp.CallToolRequest, in exportQuery) (*mcp.CallToolResult, error) {
	const timePerMonth = 600 * time.Millisecond
	file := []byte("month,region,orders\n")
	for done := range in.Months {
		month := time.January + time.Month(done)
		if token := request.Params.GetProgressToken(); token != nil {
			progress := &mcp.ProgressNotificationParams{
				ProgressToken: token,
				Progress:      float64(done),
				Total:         float64(in.Months),
				Message:       "Collecting " + month.String(),
			}
			if err := request.Session.NotifyProgress(ctx, progress); err != nil {
				return nil, err
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(timePerMonth):
		}
		for _, region := range salesByQuarter[fmt.Sprintf("Q%d", done/3+1)] {
			file = fmt.Appendf(file, "%s,%s,%d\n", month, region.Region, (region.Orders+done%3)/3)
		}
	}
	answer := say("Exported the orders up to %s.", time.Month(in.Months))
	answer.Content = append(answer.Content, &mcp.EmbeddedResource{
		Resource: &mcp.ResourceContents{URI: "demo://exports/orders.csv", MIMEType: "text/csv", Blob: file},
	})
	return answer, nil
}
