package app

import (
	"github.com/yosida95/uritemplate/v3"

	"mcploupe/app/check"
	"mcploupe/app/schema"
	"mcploupe/result/jsondoc"
)

// Input returns the schema of what an entry takes. For a prompt or a template
// it is made from the arguments or variables, so that one form serves all.
func (e *Entry) Input() *schema.Schema { return e.schemas().Input }

// Output returns the schema of a tool's structured content.
func (e *Entry) Output() *schema.Schema { return e.schemas().Output }

// Titles returns what a tool's output schema calls the members of its result.
func (e *Entry) Titles() map[jsondoc.Path]string { return e.Output().Titles() }

// schemas always returns the same ones, so that they are compiled once for each definition.
func (e *Entry) schemas() check.Schemas {
	if e.compiled.Load() == nil {
		schemas := check.SchemasOf(e.Definition)
		if e.Kind != Tool {
			schemas.Input = schema.OfStrings(e.parameters())
		}
		e.compiled.CompareAndSwap(nil, &schemas)
	}
	return *e.compiled.Load()
}

func (e *Entry) parameters() (parameters []schema.Parameter) {
	switch e.Kind {
	case Template:
		return variables(e.ID)
	case Prompt:
		for _, argument := range e.Definition.Get("arguments").Elements() {
			parameters = append(parameters, schema.Parameter{
				Name:     argument.Get("name").Str(),
				Required: argument.Get("required").IsTrue(),
				Keywords: argument.Pick("title", "description"),
			})
		}
	}
	return parameters
}

func variables(text string) []schema.Parameter {
	template, err := uritemplate.New(text)
	if err != nil {
		const description = "The template is not valid RFC 6570, so give the whole URI"
		keywords := jsondoc.NewFacts("description", description, "default", text)
		return []schema.Parameter{{Name: "uri", Required: true, Keywords: keywords}}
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
