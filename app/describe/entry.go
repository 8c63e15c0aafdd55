// Package describe makes the pages that describe a server and its entries.
package describe

import (
	"strings"
	"time"

	"mcploupe/app"
	"mcploupe/app/schema"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
)

// Entry returns an entry's title, description, annotations and schemas in readable form.
func Entry(entry *app.Entry) page.Page {
	var p page.Page
	if entry.Title != "" {
		p.Add(render.Paragraph(render.Strong, entry.Title))
	}
	if entry.Description != "" {
		p.Add(render.Paragraph(render.Plain, entry.Description))
	}
	if entry.Kind == app.Tool {
		addHints(&p, entry)
	} else if facts := entry.Definition.Pick(
		"uri", "uriTemplate", "mimeType", "size", "annotations"); facts.IsFilled() {
		if entry.Size > 0 {
			facts = facts.With("size", jsondoc.NewString(render.Bytes(entry.Size)))
		}
		p.Gap()
		p.Add(table.Of(facts))
	}
	switch entry.Kind {
	case app.Tool, app.Prompt:
		addSchema(&p, "Arguments", entry.Input())
	case app.Template:
		addSchema(&p, "Variables", entry.Input())
	}
	if output := entry.Definition.Get("outputSchema"); output.IsFilled() {
		addSchema(&p, "Returns", entry.Output())
	}
	return p
}

// toolHints are the words for each annotation when it is true and when it is false.
var toolHints = map[string][2]string{
	"readOnlyHint":    {"read-only", "makes changes"},
	"destructiveHint": {"destructive", "not destructive"},
	"idempotentHint":  {"idempotent", "not idempotent"},
	"openWorldHint":   {"reaches outside systems", "self-contained"},
}

func addHints(p *page.Page, tool *app.Entry) {
	var hints []string
	for name, value := range tool.Definition.Get("annotations").Members() {
		switch words, known := toolHints[name]; {
		case known && value.IsTrue():
			hints = append(hints, words[0])
		case known && value.IsFalse():
			hints = append(hints, words[1])
		case name != "title":
			hints = append(hints, name+" "+value.Text())
		}
	}
	role := render.Muted
	if tool.IsDestructive {
		role = render.Warning
	}
	if len(hints) > 0 {
		p.Add(render.Paragraph(role, render.Facts(hints...)))
	}
}

func addSchema(p *page.Page, heading string, s *schema.Schema) {
	p.Section(heading)
	rows := s.Outline()
	switch {
	case len(rows) > 0:
	case s.Kind == schema.Object || s.Kind == schema.Any:
		p.Add(render.Paragraph(render.Muted, "None declared."))
	default:
		p.Add(render.Paragraph(render.Muted, s.TypeName()))
	}
	for _, row := range rows {
		margin := strings.Repeat("  ", row.Depth)
		name := render.Line{render.Text(render.Key, margin+row.Name)}
		if row.Required {
			name = append(name, render.Text(render.Warning, " *"))
		}
		facts := append([]string{row.TypeName(), row.ChoiceList()}, row.Constraints()...)
		p.Add(render.Hanging(append(name, render.Space(2)), render.Muted, render.Facts(facts...)))
		if description := row.Description(); description != "" {
			p.Add(render.Hanging(render.Say(render.Plain, margin+"  "), render.Plain, description))
		}
	}
}

// Request returns when a request was sent and with what, and then its entry.
func Request(entry *app.Entry, exchange app.Exchange, leftOut []jsondoc.Path) page.Page {
	var p page.Page
	p.Section("Request")
	p.Add(render.Paragraph(render.Muted,
		render.Facts(exchange.Started.Format(time.DateTime), render.Elapsed(exchange.Elapsed))))
	arguments, secrets := entry.Input().MaskSecrets(exchange.Arguments)
	if arguments.IsFilled() {
		p.Add(table.Of(arguments))
	}
	notStored := jsondoc.SetOf(leftOut)
	for _, secret := range secrets {
		if !notStored[secret.Path] {
			p.Add(render.Paragraph(render.Muted, string(secret.Path)+" is not shown."))
		}
	}
	for _, path := range leftOut {
		p.Add(render.Paragraph(render.Muted, string(path)+" was not stored."))
	}
	if entry.Definition.Exists() {
		p.Section(entry.Name)
		p = append(p, Entry(entry)...)
	}
	return p
}
