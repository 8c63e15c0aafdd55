package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/yosida95/uritemplate/v3"

	"mcploupe/app/check"
	"mcploupe/app/schema"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// A Request is something to read, call or get.
type Request struct {
	*Entry
	// Arguments is an object: a tool's or prompt's arguments, or a template's variables.
	Arguments jsondoc.Value
}

// Do sends a request and returns its result, with every blob saved.
func (s *Session) Do(ctx context.Context, request Request, onProgress mcpconn.OnProgress) (*result.Result, error) {
	subject, err := request.Subject()
	if err != nil {
		return nil, err
	}
	var reply wire.Reply
	call := mcpconn.Call{Name: subject, Definition: request.Definition, Arguments: request.Arguments}
	if shown, secrets := request.Input().MaskSecrets(request.Arguments); len(secrets) > 0 {
		call.Shown = shown
		for _, found := range secrets {
			s.client.log.Secrets.AddValue(found.Value)
		}
	}
	switch request.Kind {
	case Tool:
		reply, err = s.conn.CallTool(ctx, call, onProgress)
	case Prompt:
		reply, err = s.conn.GetPrompt(ctx, call, onProgress)
	default:
		reply, err = s.conn.ReadResource(ctx, subject, onProgress)
	}
	if err != nil {
		return nil, s.client.mask(err)
	}
	defer reply.Blobs.Discard()
	return parse(reply.Result, reply.Blobs, reply.Omitted, subject), nil
}

func parse(raw jsondoc.Value, blobs result.Blobs, omitted []string, subject string) *result.Result {
	r := result.Parse(raw, blobs, subject)
	r.Source.Omitted = omitted
	r.Findings = check.Result(r)
	return r
}

// Complete returns the server's suggestions for a prompt's argument or a
// template's variable, given the others in the request. Without any, or if asking fails, there are none.
func (s *Session) Complete(ctx context.Context, request Request, name, typed string) []string {
	if request.Kind == Tool || !slices.Contains(s.Info().Capabilities, "completions") || secret.IsMember(name) {
		return nil
	}
	_, secrets := request.Input().MaskSecrets(request.Arguments)
	for _, found := range secrets {
		request.Arguments = request.Arguments.Without(string(found.Path))
	}
	reply, _ := s.conn.Complete(ctx, request.Kind == Prompt, request.ID, name, typed, request.Arguments.Without(name))
	var suggestions []string
	for i, value := range reply.Result.Get("completion").Get("values").Elements() {
		if i < maxSuggestions {
			suggestions = append(suggestions, value.Text())
		}
	}
	return suggestions
}

// maxSuggestions is the most that the protocol allows.
const maxSuggestions = 100

// Titles returns what a tool's output schema calls the members of its result.
func (e *Entry) Titles() map[jsondoc.Path]string {
	return schema.New(e.Definition.Get("outputSchema")).Titles()
}

// Subject returns the name or URI that the request is sent for.
func (r Request) Subject() (string, error) {
	if r.Kind != Template {
		return r.ID, nil
	}
	template, _ := uritemplate.New(r.ID)
	if template == nil { // it is not valid, so its form asks for the whole URI
		return r.Arguments.Get("uri").Str(), nil
	}
	values := uritemplate.Values{}
	for name, value := range r.Arguments.Members() {
		values.Set(name, uritemplate.String(value.Text()))
	}
	uri, err := template.Expand(values)
	if err != nil {
		return "", fmt.Errorf("the template cannot be filled in: %w", err)
	}
	return uri, nil
}

// Input returns the schema of what an entry takes. For a prompt or a template
// it is made from the arguments or variables, so that one form serves all.
func (e *Entry) Input() *schema.Schema {
	var parameters []schema.Parameter
	switch e.Kind {
	case Tool:
		return schema.New(e.Definition.Get("inputSchema"))
	case Prompt:
		for _, argument := range e.Definition.Get("arguments").Elements() {
			parameters = append(parameters, schema.Parameter{
				Name: argument.Get("name").Str(), Required: argument.Get("required").IsTrue(), Keywords: argument.Pick("title", "description"),
			})
		}
	case Template:
		parameters = variables(e.ID)
	}
	return schema.OfStrings(parameters)
}

func variables(text string) []schema.Parameter {
	template, err := uritemplate.New(text)
	if err != nil {
		return []schema.Parameter{{Name: "uri", Required: true, Keywords: jsondoc.NewObject(
			jsondoc.Member{Name: "description", Value: jsondoc.NewString("The template is not valid RFC 6570, so give the whole URI")},
			jsondoc.Member{Name: "default", Value: jsondoc.NewString(text)},
		)}}
	}
	var parameters []schema.Parameter
	for _, name := range template.Varnames() {
		// A variable is optional if its absence also takes away a separator, as in {?page}.
		without, _ := template.Expand(uritemplate.Values{})
		empty, _ := template.Expand(uritemplate.Values{name: uritemplate.String("")})
		parameters = append(parameters, schema.Parameter{Name: name, Required: without == empty})
	}
	return parameters
}
