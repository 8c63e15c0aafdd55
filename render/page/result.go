package page

import (
	"fmt"
	"path/filepath"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/preview"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Options say how a result is to be shown.
type Options struct {
	// Plain is for a subcommand: headings end in a colon, and findings are left for stderr.
	Plain bool
	Env   *doc.Env
	// Titles come from the tool's output schema.
	Titles table.Titles
}

type builder struct {
	Options
	page      Page
	findings  map[*result.Part][]result.Finding
	previewed map[string]bool // by file path
	hasOthers bool            // there is more than one part
}

// Result returns the page for a result: each part under its own heading, then the structured content.
func Result(r *result.Result, options Options) Page {
	b := &builder{Options: options, findings: map[*result.Part][]result.Finding{}, previewed: map[string]bool{}}
	b.hasOthers = len(r.Parts)+len(r.Attachments) > 1 || r.Structured.Exists()
	if !options.Plain {
		for _, finding := range r.Findings {
			if finding.Path == "" {
				b.findings[finding.Part] = append(b.findings[finding.Part], finding)
			}
		}
	}
	for _, note := range r.Notes() {
		if !options.Plain {
			b.page.Add(render.Paragraph(render.Warning, note))
		}
	}
	if r.IsError {
		b.page.Add(render.Paragraph(render.Error, "The tool reported an error."))
	}
	if r.Description != "" {
		b.page.Add(render.Paragraph(render.Muted, r.Description))
	}
	b.addFindings(nil)
	for i := range r.Parts {
		part := &r.Parts[i]
		b.addPart(fmt.Sprintf("Content %d (%s)", i, part.Kind), part)
	}
	if r.Structured.Exists() {
		b.addStructured(r)
	}
	for _, attachment := range r.Attachments {
		b.addPart("File in "+string(attachment.Path), &result.Part{Kind: result.Blob, Binary: attachment.Binary})
	}
	if len(r.Parts) == 0 && !r.Structured.Exists() {
		b.page.Add(render.Paragraph(render.Muted, "The result has no content."))
		if rest := r.JSON.Without("content", "contents", "messages", "isError", "resultType", "_meta"); rest.IsFilled() {
			b.addHeading(nil, "Its other members", "")
			b.page.Add(table.Of(rest))
		}
	}
	return b.page
}

func (b *builder) addStructured(r *result.Result) {
	content := table.At(r.Structured, "", b.Titles)
	if b.Plain {
		b.addHeading(nil, "StructuredContent", "")
		b.page.Add(content)
		return
	}
	b.addHeading(nil, "StructuredContent", render.OnlyIf(r.KeepsToSchema, "✓ matches outputSchema"))
	for _, finding := range r.Findings {
		if finding.Path != "" {
			b.page.Add(Finding(finding))
		}
	}
	marks := table.Marks{}
	for _, path := range r.Marked {
		marks[path] = true
	}
	b.page.Add(table.Marked(content, marks))
}

func (b *builder) addHeading(part *result.Part, heading, detail string) {
	if b.Plain {
		heading += ":"
	}
	line := render.Say(render.Heading, heading)
	if detail != "" {
		line = append(line, render.Text(render.Muted, "  "+detail))
	}
	b.page.Gap()
	b.page.addTo(part, render.Lines{line})
}

func (b *builder) addFindings(part *result.Part) {
	for _, finding := range b.findings[part] {
		b.page.addTo(part, Finding(finding))
	}
}

func (b *builder) addPart(heading string, part *result.Part) {
	if part.Kind == result.Link {
		b.addHeading(part, heading, part.Role)
		b.page.addTo(part, resourceLink(part)...)
		return
	}
	b.addHeading(part, heading, render.Facts(part.Role, part.URI))
	b.addFindings(part)
	switch {
	case part.Binary == nil && (!part.Text.Exists() || part.Kind == result.Unknown):
		b.page.addTo(part, table.Of(part.Fields))
	case part.Text.Exists():
		b.page.addTo(part, preview.OfText(part, b.previewOptions()))
	}
	switch {
	case part.Binary == nil:
	case part.Binary.Err != nil:
		b.page.addTo(part, render.Paragraph(render.Error, part.Binary.Note()))
	default:
		b.addFile(part, part.Binary.File)
	}
	shown, _ := b.page[len(b.page)-1].Content.(*preview.Preview)
	for i := len(b.page) - 1; i >= 0 && b.page[i].Part == part; i-- {
		b.page[i].Preview = shown
	}
}

func (b *builder) previewOptions() preview.Options {
	return preview.Options{Env: b.Env, Static: b.Plain, Brief: b.hasOthers}
}

func (b *builder) addFile(part *result.Part, file *result.File) {
	label := file.Path
	if !b.Plain {
		label = render.ShortPath(label)
	}
	b.page.addTo(part, Link(file, label))
	if b.previewed[file.Path] {
		b.page.addTo(part, render.Paragraph(render.Muted, "The same file as above."))
		return
	}
	b.previewed[file.Path] = true
	b.page.addTo(part, preview.OfFile(part, b.previewOptions()))
}

// Link returns a link to a saved file, labelled with a form of its path.
func Link(file *result.File, label string) render.Content {
	return render.LayoutFunc(func(size render.Size) render.Block {
		var lines render.Lines
		for _, piece := range pathLines(render.Inert(label), size.Width) {
			lines = append(lines, render.Line{render.FileLink(piece, file.Path)})
		}
		return lines
	})
}

// pathLines wraps a path so that the file's name stays in one piece if it can.
func pathLines(path string, width int) []string {
	if width == 0 || render.Width(path) <= width {
		return []string{path}
	}
	folder, name := filepath.Split(path)
	return append(render.Chop(folder, width), render.Chop(name, width)...)
}

func resourceLink(part *result.Part) []render.Content {
	contents := []render.Content{render.Hanging(render.Say(render.Accent, "→ "), render.Key, part.URI)}
	size := ""
	if declared := part.Fields.Get("size"); declared.Kind() == jsondoc.Number {
		size = render.Bytes(int64(declared.Float()))
	}
	for _, line := range []string{
		render.Facts(part.Fields.Get("name").Str(), part.Fields.Get("title").Str(), part.MIME, size),
		part.Fields.Get("description").Str(),
	} {
		if line != "" {
			contents = append(contents, render.Hanging(render.Line{render.Space(2)}, render.Muted, line))
		}
	}
	return contents
}
