package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type user struct {
	ID       int     `json:"user_id"`
	Name     string  `json:"name"`
	Region   string  `json:"region"`
	Balance  cents   `json:"balance"`
	Currency string  `json:"currency"`
	Active   bool    `json:"active"`
	Address  address `json:"address"`
}

type address struct {
	Street   string `json:"street"`
	Postcode string `json:"postcode"`
}

var users = []user{
	{41, "The Reading Room", "East", 0, "EUR", true, address{"2 Library Square", "04109"}},
	{42, "Harbour Street Café", "North", 15050, "EUR", true, address{"18 Harbour Street", "01234"}},
	{43, "Platform Four", "West", 61280, "EUR", true, address{"Central Station", "50667"}},
	{44, "Kissa 小町", "South", 4400, "EUR", false, address{"7 Mill Lane", "80331"}},
}

const userSchema = `{"type": "object", "required": ["user_id", "name", "balance"], "properties": {
	"user_id": {"type": "integer"}, "name": {"type": "string"}, "region": {"type": "string"},
	"balance": {"type": "number", "description": "What the customer owes"}, "currency": {"type": "string"},
	"active": {"type": "boolean"},
	"address": {"type": "object", "properties": {"street": {"type": "string"}, "postcode": {"type": "string"}}}}}`

type userQuery struct {
	ID int `json:"user_id"`
}

func findUser(id int) (user, error) {
	for _, u := range users {
		if u.ID == id {
			return u, nil
		}
	}
	return user{}, fmt.Errorf("there is no customer %d; the ids run from %d to %d", id, users[0].ID,
		users[len(users)-1].ID)
}

func addCustomers(server *mcp.Server) {
	byID := json.RawMessage(`{"type": "object", "properties": {
		"user_id": {"type": "integer", "description": "The customer's account number, from 41 to 44", "default": 42}}}`)

	addTool(server, &mcp.Tool{
		Name: "get_user", Title: "Get a customer", Description: "Looks up a wholesale customer's account.",
		Annotations: readOnly, InputSchema: byID, OutputSchema: json.RawMessage(userSchema),
	}, func(_ context.Context, _ *mcp.CallToolRequest, in userQuery) (*mcp.CallToolResult, error) {
		u, err := findUser(in.ID)
		answer := say("Here are the user details:")
		answer.StructuredContent = u
		return answer, err
	})

	addTool(server, &mcp.Tool{
		Name: "send_reminder", Title: "Send a payment reminder", InputSchema: byID,
		Description: "Mails a customer their balance. The demo has no mail server, so this shows how a tool fails.",
	}, func(_ context.Context, _ *mcp.CallToolRequest, in userQuery) (*mcp.CallToolResult, error) {
		u, err := findUser(in.ID)
		if err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("the reminder to %s was not sent: no mail server is set up", u.Name)
	})

	server.AddResourceTemplate(&mcp.ResourceTemplate{
		URITemplate: "demo://customers/{region}",
		Name:        "customers",
		Title:       "Customers in a region",
		MIMEType:    "application/json",
		Description: "The accounts in one region: north, south, east or west.",
	}, customersInRegion)
}

func customersInRegion(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	var found []user
	for _, u := range users {
		if strings.EqualFold(request.Params.URI, "demo://customers/"+u.Region) {
			found = append(found, u)
		}
	}
	if found == nil {
		return nil, invalidParams("the regions are north, south, east and west")
	}
	text, err := json.Marshal(found)
	return &mcp.ReadResourceResult{
		Contents: []*mcp.ResourceContents{{MIMEType: "application/json", Text: string(text)}},
	}, err
}
