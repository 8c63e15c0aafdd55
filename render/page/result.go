package page

import (
	"path/filepath"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/outline"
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
	hasOthers bool // there is more than one section
}

// Result returns the page for a result: each section of its outline under a heading.
func Result(r *result.Result, options Options) Page {
	o := outline.Of(r)
	b := &builder{Options: options, hasOthers: len(o.Sections) > 1}
	for _, note := range o.Notes {
		if !options.Plain {
			b.page.Add(render.Paragraph(render.Warning, note))
		}
	}
	if o.IsError {
		b.page.Add(render.Paragraph(render.Error, "The tool reported an error."))
	}
	if o.Description != "" {
		b.page.Add(render.Paragraph(render.Muted, o.Description))
	}
	b.addFindings(nil, o.Findings)
	for _, section := range o.Sections {
		b.addSection(section)
	}
	if o.Rest.Exists() {
		b.page.Add(render.Paragraph(render.Muted, "The result has no content."))
	}
	if o.Rest.IsFilled() {
		b.addHeading(nil, "Its other members", "")
		b.page.Add(table.Of(o.Rest))
	}
	return b.page
}

func (b *builder) addSection(section outline.Section) {
	if b.Plain && section.Origin == outline.FromStructured {
		section.Detail = ""
	}
	part := section.Part
	b.addHeading(part, section.Heading, section.Detail)
	start := len(b.page) - 1
	b.addFindings(part, section.Findings)
	for _, piece := range section.Pieces {
		b.addPiece(part, piece)
	}
	shown, _ := b.page[len(b.page)-1].Content.(*preview.Preview)
	for i := start; i < len(b.page); i++ {
		b.page[i].Preview = shown
	}
}

func (b *builder) addPiece(part *result.Part, piece outline.Piece) {
	switch piece.Kind {
	case outline.Text:
		b.page.addTo(part, preview.OfText(part, b.previewOptions()))
	case outline.Data:
		b.page.Add(b.data(piece))
	case outline.Fields:
		b.page.addTo(part, table.Of(piece.Value))
	case outline.Link:
		b.page.addTo(part, resourceLink(part)...)
	case outline.File:
		b.addFile(part, piece.IsSameFile)
	case outline.LostFile:
		b.page.addTo(part, render.Paragraph(render.Error, part.Binary.Note()))
	}
}

func (b *builder) data(piece outline.Piece) render.Content {
	content := table.At(piece.Value, "", b.Titles)
	if b.Plain {
		return content
	}
	return table.Marked(content, jsondoc.SetOf(piece.Marked))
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

func (b *builder) addFindings(part *result.Part, findings []result.Finding) {
	if b.Plain {
		return
	}
	for _, finding := range findings {
		b.page.addTo(part, Finding(finding))
	}
}

func (b *builder) previewOptions() preview.Options {
	return preview.Options{Env: b.Env, Static: b.Plain, Brief: b.hasOthers}
}

func (b *builder) addFile(part *result.Part, isSameAsAbove bool) {
	file := part.File()
	label := file.Path
	if !b.Plain {
		label = render.ShortPath(label)
	}
	b.page.addTo(part, Link(file, label))
	if isSameAsAbove {
		b.page.addTo(part, render.Paragraph(render.Muted, "The same file as above."))
		return
	}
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
