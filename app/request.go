package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yosida95/uritemplate/v3"

	"mcploupe/app/schema"
	"mcploupe/persist/recording"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Request is something to read, call or get.
type Request struct {
	*Entry
	// Arguments is an object: a tool's or prompt's arguments, or a template's variables.
	Arguments jsondoc.Value
	// Step, in a replay, picks one of several answers to the same request.
	Step *recording.Step
	// IsThorough has its files decoded whatever that costs.
	IsThorough bool
	// IsValidated keeps it from being sent if its arguments break their schema.
	IsValidated bool
}

// validate fails if the arguments break their schema. The findings say if they could not be checked.
func (r Request) validate(ctx context.Context) ([]result.Finding, error) {
	if !r.IsValidated || r.Kind == Resource {
		return nil, nil
	}
	violations, err := r.Input().Validate(ctx, cmp.Or(r.Arguments, jsondoc.NewObject()))
	if len(violations) > 0 {
		complaints := make([]string, len(violations))
		for i, violation := range violations {
			complaints[i] = violation.String()
		}
		slices.Sort(complaints)
		return nil, &result.Failure{
			Kind: result.NotSent, Cause: "It was not sent, since the arguments break the schema.",
			EvidenceTitle: "What is wrong", Evidence: strings.Join(complaints, "\n"),
			Next: "To send them anyway, add --no-validate.",
		}
	}
	if err != nil {
		return []result.Finding{result.Abandoned("The arguments were", err)}, nil
	}
	return nil, nil
}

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
