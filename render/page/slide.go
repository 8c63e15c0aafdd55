package page

import (
	"mcploupe/render"
	"mcploupe/render/preview"
	"mcploupe/render/table"
	"mcploupe/result"
)

// Slide returns a result for an audience: its content, without headings, paths, types or findings.
func Slide(r *result.Result, options Options) Page {
	var p Page
	shown, bare := map[string]bool{}, preview.Options{Env: options.Env, Static: true, Bare: true}
	addFile := func(part *result.Part) {
		if file := part.File(); file != nil && !shown[file.SHA256] {
			shown[file.SHA256] = true
			view := preview.OfFile(part, bare)
			p.Gap()
			p = append(p, Item{Content: view, Part: part, Preview: view})
		}
	}
	for i := range r.Parts {
		switch part := &r.Parts[i]; {
		case part.Binary != nil:
			addFile(part)
		case part.IsLink():
			p.Add(render.Hanging(render.Say(render.Accent, "• "), render.Plain, part.LinkName()))
		case part.Text.Exists() && !r.Repeats(part):
			p.Gap()
			p.addTo(part, preview.OfText(part, bare))
		}
	}
	if r.Structured.Exists() {
		p.Gap()
		p.Add(table.At(r.Structured, "", options.Titles))
	}
	for _, attachment := range r.Attachments {
		addFile(&result.Part{Kind: result.Blob, Binary: attachment.Binary})
	}
	return p
}
