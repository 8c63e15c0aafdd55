// Package preview chooses how a saved file or a text is shown, and keeps a bad
// one from costing more than its own preview.
package preview

import (
	"context"

	"slices"
	"strings"
	"sync/atomic"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/code"
	"mcploupe/render/kinds/pdf"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/views/hexdump"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	hexView      = "Hex"
	hexStartView = "Start"
	hexHeadLines = 12
	// linesAbove is the room left for a part's heading and its file's link.
	linesAbove = 3
)

// Options say how a preview is to be made.
type Options struct {
	Env *doc.Env
	// Static is for output that no key can change: it names no other views, and has only the start of a hex view.
	Static bool
	// Brief is for a part that has others below it, which a whole hex view would bury.
	Brief bool
	// Bare leaves out the facts and the hex view, for an audience.
	Bare bool
}

// A Preview is a line of facts, and one of a document's views. It opens the
// document at its first layout, and is safe for concurrent use.
type Preview struct {
	source  doc.Source
	kind    kind
	options Options

	document atomic.Pointer[doc.Document]
	view     atomic.Int64
}

// OfFile returns the preview of a part's saved file.
func OfFile(part *result.Part, options Options) *Preview {
	p := &Preview{source: refine(doc.FromFile(part.File(), part.URI, part.MIME)), options: options}
	p.kind, _ = kindOf(p.source)

	return p
}

// OfText returns a part's text: as a *Preview if it is of some kind, as tables
// if it is JSON all the same, and otherwise as it is.
func OfText(part *result.Part, options Options) render.Content {
	text := part.Text.Str()
	source := refine(doc.FromText(text, part.URI, part.MIME))
	k, known := kindOf(source)
	isPlain := !known || source.MIME == "text/plain"
	if isPlain {
		if value := jsondoc.InText(text); value.Exists() {
			return table.Of(value)
		}
	}
	switch {
	case text == "":
		return render.Paragraph(render.Muted, "(empty text)")
	case !isPlain:
		return &Preview{source: source, kind: k, options: options}
	case code.Language(source) != "":
		return &Preview{source: source, kind: kind{open: code.Open, form: textual}, options: options}
	}
	return render.Paragraph(render.Plain, text)
}

// Placeholder implements render.Slow.
func (p *Preview) Placeholder(size render.Size) []render.Block {
	if p.options.Bare {
		return []render.Block{render.Lines{render.Say(render.Muted, "…")}}
	}
	stack := render.Stack{p.facts(&doc.Document{Facts: []string{"…"}})}
	if p.source.MIME == "application/pdf" {
		if note := pdf.Note(p.options.Env.CacheDir); note != "" {
			stack = append(stack, render.Paragraph(render.Muted, note))
		}
	}
	return stack.Layout(context.Background(), size)
}

// Layout implements render.Content.
func (p *Preview) Layout(ctx context.Context, size render.Size) []render.Block {
	if size.Width == 0 {
		return p.layOutForPipe(ctx, size)
	}
	document := p.open(ctx, size.Display)
	stack := warningsOf(document)
	if !p.options.Bare {
		stack = slices.Insert(stack, 0, p.facts(document))
	} else if name := document.Views[0].Name; name == hexView || name == hexStartView {
		return append(stack, render.Paragraph(render.Muted, "A file of "+render.Bytes(p.source.Size))).Layout(ctx, size)
	} else if len(stack) == 0 {
		return layOutView(ctx, document.Views[0], size)
	}
	blocks := stack.Layout(ctx, size)
	for _, block := range blocks {
		size.Height -= block.Len()
	}
	size.Height = max(size.Height-linesAbove, 4)
	return append(blocks, layOutView(ctx, document.Views[int(p.view.Load())%len(document.Views)], size)...)
}

func layOutView(ctx context.Context, view doc.View, size render.Size) []render.Block {
	blocks, err := guarded(ctx, func(ctx context.Context) ([]render.Block, error) {
		return view.Content.Layout(ctx, size), nil
	})
	if err != nil {
		return render.Paragraph(render.Warning, noPreview(err)).Layout(ctx, size)
	}
	return blocks
}

// layOutForPipe decodes no file, since a script wants its path. Text passes through, unless it is data.
func (p *Preview) layOutForPipe(ctx context.Context, size render.Size) []render.Block {
	switch {
	case p.source.Path != "":
		return p.facts(&doc.Document{}).Layout(ctx, size)
	case p.kind.form != data:
		return p.plainText(ctx).Layout(ctx, size)
	}
	document := p.open(ctx, size.Display)
	return append(warningsOf(document).Layout(ctx, size), layOutView(ctx, document.Views[0], size)...)
}

func warningsOf(document *doc.Document) (stack render.Stack) {
	for _, warning := range document.Warnings {
		stack = append(stack, render.Paragraph(render.Warning, warning))
	}
	return stack
}

func (p *Preview) plainText(ctx context.Context) render.Content {
	text, _ := p.source.ReadText(ctx, 0) // a text part cannot fail
	return render.Paragraph(render.Plain, text.Content)
}

func noPreview(err error) string { return "No preview: " + strings.TrimSuffix(err.Error(), ".") + "." }

// open returns a document that has at least one view.
func (p *Preview) open(ctx context.Context, display render.Display) *doc.Document {
	if document := p.document.Load(); document != nil {
		return document
	}
	document := &doc.Document{}
	if p.kind.open != nil && (p.source.Size > 0 || p.source.Path == "") {
		opened, err := guarded(ctx, func(ctx context.Context) (*doc.Document, error) {
			return p.kind.open(ctx, p.source, p.options.Env)
		})
		if err != nil {
			document.Warn(noPreview(err))
		} else {
			document = opened
		}
	}

	if display.Protocol == render.NoPictures {
		document.Views = slices.DeleteFunc(document.Views, func(v doc.View) bool {
			_, is := v.Content.(*picture.Viewer)
			return is
		})
	}
	switch file := p.source; {
	case file.Path == "" && len(document.Views) == 0:
		document.Views = []doc.View{{Name: "Text", Content: p.plainText(ctx)}}
	case file.Path == "":
	case len(document.Views) == 0 && (p.options.Static || p.options.Brief && file.Size > 8*hexHeadLines):
		document.Views = []doc.View{{Name: hexStartView, Content: hexdump.Head(file.Path, file.Size, hexHeadLines)}}
		fallthrough
	default:
		document.Views = append(document.Views, doc.View{Name: hexView, Content: hexdump.Of(file.Path, file.Size)})
	}
	if ctx.Err() == nil {
		p.document.Store(document)
	}
	return document
}

// facts returns the type, size and facts, and the names of the views if there is a choice.
func (p *Preview) facts(document *doc.Document) render.Content {
	line := render.Say(render.Muted,
		render.Facts(append([]string{p.source.MIME, render.Bytes(p.source.Size)}, document.Facts...)...))
	var names render.Line
	for i, view := range document.Views {
		if name := strings.ReplaceAll(view.Name, " ", "\u00a0"); i == int(p.view.Load())%len(document.Views) {
			names = append(names, render.Text(render.Accent, "["+name+"] "))
		} else {
			names = append(names, render.Text(render.Muted, name+" "))
		}
	}
	return render.LayoutFunc(func(size render.Size) render.Block {
		switch {
		case p.options.Static || len(document.Views) < 2:
			return render.WrapLine(line, size.Width, true)
		case line.Width()+2+names.Width() <= size.Width:
			return render.Lines{slices.Concat(line, render.Line{render.Space(2)}, names)}
		}
		return append(render.WrapLine(line, size.Width, true), render.WrapLine(names, size.Width, true)...)
	})
}

func (p *Preview) views() []doc.View {
	if document := p.document.Load(); document != nil {
		return document.Views
	}
	return nil
}

// NextView returns the name of the view after the current one, or "" if there is no other.
func (p *Preview) NextView() string {
	if views := p.views(); len(views) > 1 {
		return views[(int(p.view.Load())+1)%len(views)].Name
	}
	return ""
}

// SwitchView goes on (1) or back (-1) a view, from the next layout.
func (p *Preview) SwitchView(by int) {
	if count := int64(len(p.views())); count > 0 {
		p.view.Store((p.view.Load() + int64(by) + count) % count)
	}
}

// HexSize returns the size of the file if it has a hex view yet, and otherwise 0.
func (p *Preview) HexSize() int64 {
	if p.source.Path == "" || p.views() == nil {
		return 0
	}
	return p.source.Size
}

// ShowHex switches to the hex view.
func (p *Preview) ShowHex() { p.view.Store(int64(len(p.views()) - 1)) }

// Picture returns the viewer, if the current view is a picture.
func (p *Preview) Picture() *picture.Viewer {
	views := p.views()
	if views == nil {
		return nil
	}
	viewer, _ := views[p.view.Load()].Content.(*picture.Viewer)
	return viewer
}
