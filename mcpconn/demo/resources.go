package demo

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/assets"
)

// A document is a resource that comes from a file in package assets.
type document struct{ uri, mime, title, description string }

var (
	priceList = document{"demo://sales/price-list.csv", "text/csv", "Price list", "Wholesale prices by the bag."}
	documents = []document{
		{"demo://about/welcome.md", "text/markdown", "Welcome", "What this server is, and what to try."},
		{"demo://brand/logo.png", "image/png", "Logo", "The roundel on every bag, with a transparent background."},
		{"demo://photos/hillside.jpg", "image/jpeg", "Hillside at sunrise", "The picture on the Huila label."},
		{
			"demo://sales/invoice.pdf", "application/pdf", "Invoice 2026-0418",
			"September's invoice to Harbour Street Café.",
		},
		priceList,
		{"demo://workshop/chime.wav", "audio/wav", "Roaster chime", "What the roaster plays when a batch is done."},
		{"demo://workshop/roast-profile.json", "application/json", "Roast profile", "How the Yirgacheffe is roasted."},
	}
	// faults are wrong on purpose, so that there are findings to show.
	faults = map[document]func() []byte{
		{
			"demo://wrong-on-purpose/faulty-cut-short.png", "image/png", "Faulty on purpose: cut short",
			"Half of the logo's bytes, to show a finding.",
		}: func() []byte {
			logo := documents[1].bytes()
			return logo[:len(logo)/2]
		},
		{
			"demo://wrong-on-purpose/faulty-mislabelled.png", "image/png", "Faulty on purpose: mislabelled",
			"A JPEG that is declared as a PNG, to show a finding.",
		}: documents[2].bytes,
	}
)

func (d document) name() string { return path.Base(d.uri) }

func (d document) bytes() []byte {
	content, err := assets.Demo.ReadFile("demo/" + d.name())
	if err != nil {
		panic(err) // the files are built in
	}
	return content
}

func (d document) contents() *mcp.ResourceContents {
	contents := &mcp.ResourceContents{URI: d.uri, MIMEType: d.mime}
	if strings.HasPrefix(d.mime, "text/") || d.mime == "application/json" {
		contents.Text = string(d.bytes())
	} else {
		contents.Blob = d.bytes()
	}
	return contents
}

func addResources(server *mcp.Server) {
	for _, d := range documents {
		resource := &mcp.Resource{
			URI:         d.uri,
			Name:        d.name(),
			Title:       d.title,
			Description: d.description,
			MIMEType:    d.mime,
			Size:        int64(len(d.bytes())),
		}
		server.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{d.contents()}}, nil
		})
	}
	for d, content := range faults {
		resource := &mcp.Resource{
			URI: d.uri, Name: d.name(), Title: d.title, Description: d.description, MIMEType: d.mime,
		}
		server.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{
				Contents: []*mcp.ResourceContents{{URI: d.uri, MIMEType: d.mime, Blob: content()}},
			}, nil
		})
	}
	addTool(server, &mcp.Tool{
		Name: "find_documents", Title: "Find documents", Annotations: readOnly,
		Description: "Searches the titles and descriptions of the roastery's files, and returns links to them.",
	}, findDocuments)
}

type documentQuery struct {
	Query string `json:"query,omitempty" jsonschema:"A word to look for; without one, every document is found"`
}

func findDocuments(_ context.Context, _ *mcp.CallToolRequest, in documentQuery) (*mcp.CallToolResult, error) {
	found := slices.DeleteFunc(slices.Clone(documents), func(d document) bool {
		return !strings.Contains(strings.ToLower(d.uri+d.title+d.description), strings.ToLower(in.Query))
	})
	answer := say("Found %d of %d documents.", len(found), len(documents))
	for _, d := range found {
		answer.Content = append(answer.Content, &mcp.ResourceLink{
			URI: d.uri, Name: d.name(), Title: d.title, Description: d.description, MIMEType: d.mime,
		})
	}
	return answer, nil
}
