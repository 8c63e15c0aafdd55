package app

import (
	"fmt"

	"github.com/yosida95/uritemplate/v3"

	"mcploupe/persist/recording"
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
