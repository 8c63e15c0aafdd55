package preview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/picture"
	"mcploupe/result"
)

func sourceOf(part *result.Part) doc.Source {
	if file := part.File(); file != nil {
		return refine(doc.FromFile(file, part.URI, part.MIME))
	}
	return refine(doc.FromText(part.Text.Str(), part.URI, part.MIME))
}

// Verify looks into a part's file or text, and answers as a doc.Verifier does.
func Verify(ctx context.Context, part *result.Part, env *doc.Env, effort doc.Effort) (result.Depth, error) {
	if part.File() == nil && part.MIME == "" && part.URI == "" { // it can only be plain text
		return result.Decoded, nil
	}
	source := sourceOf(part)
	k, isKnown := kindOf(source)
	switch {
	case source.Size == 0, !isKnown && source.Path == "":
		return result.Decoded, nil
	case !isKnown:
		return "", fmt.Errorf("mcploupe cannot decode %.200s", source.MIME)
	}
	depth, err := guarded(ctx, func(ctx context.Context) (result.Depth, error) {
		return k.verify(ctx, source, env, effort)
	})
	_, isStopped := errors.AsType[doc.Stopped](err)
	// a verifier of data has read it as its preview would
	if !effort.IsThorough || k.form == data || isDamage(err) || isStopped {
		return depth, err
	}
	return depth, graver(err, complaintOf(ctx, part, env, err == nil))
}

func isDamage(err error) bool {
	_, is := errors.AsType[doc.Damage](err)
	return is
}

func graver(first, second error) error {
	if isDamage(second) {
		return second
	}
	return cmp.Or(first, second)
}

// complaintOf returns what a part's preview has against it, if anything.
func complaintOf(ctx context.Context, part *result.Part, env *doc.Env, isKnownWhole bool) error {
	document, err := Document(ctx, part, env)
	switch {
	case err == nil:
		return document.Complaint
	case errors.Is(err, doc.ErrTruncated) && !isKnownWhole: // or else the decoder has lost its way
		return doc.Damage(err.Error())
	}
	return err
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
		_, isPicture := document.Views[0].Content.(*picture.Viewer)
		if !isPicture || size.Display.Protocol != render.NoPictures {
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
