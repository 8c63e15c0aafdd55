// Conformance is the client that the official MCP conformance suite runs. It does through
// package app what a user would: connect, list, and use what is listed.
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/schema"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/oauth"
	"mcploupe/result/jsondoc"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: conformance URL")
	}
	given, _ := jsondoc.Parse([]byte(os.Getenv("MCP_CONFORMANCE_CONTEXT")))
	if err := run(context.Background(), os.Args[1], os.Getenv("MCP_CONFORMANCE_SCENARIO"), given); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, address, scenario string, given jsondoc.Value) error {
	server, err := mcpconn.ParseURL(address)
	if err != nil {
		return err
	}
	saveDir, err := os.MkdirTemp("", "mcploupe-conformance-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(saveDir) }()
	client := app.NewClient(app.Config{
		Version: "conformance", SaveDir: saveDir, Timeout: 20 * time.Second, Limits: app.DefaultLimits, Ask: agree,
		Target: mcpconn.Target{URL: server, OAuth: oauth.Settings{
			ClientID: given.Get("client_id").Str(), ClientSecret: given.Get("client_secret").Str(),
			// the id that the suite expects; nothing fetches it
			MetadataURL:       "https://conformance-test.local/client-metadata.json",
			ClientCredentials: strings.HasPrefix(scenario, "auth/client-credentials"),
		}},
	})
	defer client.Close()
	session, err := client.Connect(ctx)
	if err != nil {
		return err
	}
	for _, kind := range []app.Kind{app.Tool, app.Resource, app.Prompt} {
		listing, err := session.List(ctx, kind, nil)
		if err != nil && kind == app.Tool {
			return err
		}
		for _, request := range requests(listing.Entries, given) {
			exchange := invoke.Send(ctx, session, invoke.Call{Request: request, SkipsValidation: true}, nil)
			if exchange.Failure != nil { // the suite judges what it was sent
				log.Printf("%s: %v", request.ID, exchange.Failure)
			}
		}
	}
	return nil
}

// requests returns the calls that the scenario dictates, or else one request for each entry.
func requests(entries []*app.Entry, given jsondoc.Value) (all []app.Request) {
	for _, entry := range entries {
		if entry.Kind != app.Tool || !given.Get("toolCalls").Exists() {
			all = append(all, app.Request{Entry: entry, Arguments: filled(entry.Input(), jsondoc.NewObject())})
		}
		for _, call := range given.Get("toolCalls").Elements() {
			if call.Get("name").Str() == entry.ID {
				all = append(all, app.Request{Entry: entry, Arguments: call.Get("arguments")})
			}
		}
	}
	return all
}

// filled gives each plain field that has no value one of its type.
func filled(input *schema.Schema, values jsondoc.Value) jsondoc.Value {
	examples := map[schema.Kind]string{
		schema.String: `"text"`, schema.Integer: "1", schema.Number: "2", schema.Boolean: "true",
	}
	for _, property := range input.Properties() {
		if example := examples[property.Kind]; example != "" && !property.Default().Exists() {
			values = values.With(property.Name, jsondoc.MustParse(example))
		}
	}
	return values
}

// agree is a user who accepts every form, and whose browser follows the redirect to the callback.
func agree(ctx context.Context, question app.Question) app.Answer {
	if question.Kind != app.SignIn {
		return app.Answer{Action: app.Accept, Content: filled(question.Input, question.Defaults)}
	}
	response, err := http.Get(question.Address)
	if err == nil {
		err = response.Body.Close()
	}
	if err != nil || response.StatusCode != http.StatusOK {
		return app.Answer{Action: app.Cancel}
	}
	<-ctx.Done()
	return app.Answer{Action: app.Cancel}
}
