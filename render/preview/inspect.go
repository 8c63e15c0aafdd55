package preview

import (
	"context"
	"errors"
	"image"

	"github.com/gabriel-vasile/mimetype"

	"mcploupe/render"
	"mcploupe/render/archive"
	"mcploupe/render/doc"
	"mcploupe/render/picture"
	"mcploupe/result"
)

func sourceOf(part *result.Part) doc.Source {
	if file := part.File(); file != nil {
		return refine(doc.FromFile(file, part.URI, part.MIME))
	}
	return refine(doc.FromText(part.Text.Str(), part.URI, part.MIME))
}

// Damage says what is wrong with a part's file or text. It is empty unless that is certain.
func Damage(ctx context.Context, part *result.Part, env *doc.Env, effort doc.Effort) doc.Damage {
	if part.File() == nil && part.MIME != "image/svg+xml" {
		return ""
	}
	source := sourceOf(part)
	k, _ := kindOf(source)
	for known := mimetype.Lookup(source.MIME); known != nil && k.verify == nil; known = known.Parent() {
		if known.Is("application/zip") {
			k.verify = archive.Verify
		}
	}
	if k.verify == nil || source.Size == 0 {
		return ""
	}
	_, err := guarded(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, k.verify(ctx, source, env, effort) })
	damage, _ := errors.AsType[doc.Damage](err)
	return damage
}

// Document opens a part's file or text as its kind. It has no views if there is no such kind.
func Document(ctx context.Context, part *result.Part, env *doc.Env) (*doc.Document, error) {
	source := sourceOf(part)
	k, known := kindOf(source)
	if !known || source.Size == 0 {
		return &doc.Document{}, nil
	}
	return guarded(ctx, func(ctx context.Context) (*doc.Document, error) { return k.open(ctx, source, env) })
}

// Still returns a document's picture, no larger than a box, or nil if it has none.
func Still(ctx context.Context, document *doc.Document, box image.Point) (*image.RGBA, error) {
	if len(document.Views) > 0 {
		if viewer, ok := document.Views[0].Content.(*picture.Viewer); ok {
			return guarded(ctx, func(ctx context.Context) (*image.RGBA, error) { return viewer.Still(ctx, box) })
		}
	}
	return nil, nil
}

// Compare is picture.Compare, for files that may be anything.
func Compare(ctx context.Context, before, after *result.File, env *doc.Env) (picture.Difference, error) {
	if !picture.Handles(before.MIME) || !picture.Handles(after.MIME) {
		return picture.Difference{}, errors.ErrUnsupported
	}
	return guarded(ctx, func(ctx context.Context) (picture.Difference, error) {
		return picture.Compare(ctx, doc.FromFile(before, "", ""), doc.FromFile(after, "", ""), env.MaxPixels)
	})
}

// Thumbnail returns a part in a few cells: its picture, or else the first lines of its view.
func Thumbnail(ctx context.Context, part *result.Part, env *doc.Env, size render.Size) render.Block {
	source := sourceOf(part)
	content := render.Paragraph(render.Muted, render.Facts(source.MIME, render.Bytes(source.Size)))
	document, err := Document(ctx, part, env)
	switch {
	case err != nil:
		content = render.Paragraph(render.Warning, noPreview(err))
	case len(document.Views) > 0:
		if _, isPicture := document.Views[0].Content.(*picture.Viewer); !isPicture || size.Display.Protocol != render.NoPictures {
			content = document.Views[0].Content
		}
	case part.Text.Exists():
		content = render.Paragraph(render.Plain, part.Text.Excerpt(size.Width*size.Height))
	}
	var lines render.Lines
	for _, block := range layOutView(ctx, doc.View{Content: content}, size) {
		if drawn, ok := block.(*picture.Block); ok {
			return drawn
		}
		for i := 0; i < block.Len() && len(lines) < size.Height; i++ {
			lines = append(lines, block.Line(i, size.Width).Clip(size.Width))
		}
	}
	return lines
}
