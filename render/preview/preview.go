// Package preview chooses how a saved file or a text is shown.
package preview

import (
	"context"
	"fmt"
	"strings"

	"mcploupe/render"
	"mcploupe/render/hexdump"
	"mcploupe/render/picture"
	"mcploupe/render/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Options say what previews may do.
type Options struct {
	Pictures  bool
	Colour    bool
	MaxPixels int64
}

const hexHeadLines = 12

// Text returns a text part: as tables if it is a JSON object or list.
func Text(text string) render.Content {
	if trimmed := strings.TrimLeft(text, " \t\r\n\ufeff"); strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		if value, err := jsondoc.Parse([]byte(trimmed)); err == nil {
			return table.Of(value, "")
		}
	}
	if text == "" {
		return render.Paragraph(render.Muted, "(empty text)")
	}
	return render.Paragraph(render.Plain, text)
}

// File returns a saved file's line of facts, and its preview.
func File(file *result.File, options Options) render.Slow { return &filePreview{file, options} }

type filePreview struct {
	file    *result.File
	options Options
}

func (p *filePreview) facts(more string) render.Content {
	return render.Paragraph(render.Muted, render.Facts(p.file.MIME, render.Bytes(p.file.Size), more))
}

func (p *filePreview) Placeholder(size render.Size) []render.Block {
	return p.facts("").Layout(context.Background(), size)
}

func (p *filePreview) Layout(ctx context.Context, size render.Size) []render.Block {
	if size.Width == 0 {
		return p.Placeholder(size)
	}
	hex := hexdump.Head(p.file.Path, p.file.Size, hexHeadLines)
	if !p.options.Pictures || !isPicture(p.file.MIME) {
		return render.Stack{p.facts(""), hex}.Layout(ctx, size)
	}
	decoded, err := picture.Decode(ctx, p.file.Path, p.options.MaxPixels)
	if err != nil {
		return render.Stack{p.facts(""), render.Paragraph(render.Warning, "No preview: "+err.Error()+"."), hex}.Layout(ctx, size)
	}
	dimensions := fmt.Sprintf("%d×%d", decoded.Bounds().Dx(), decoded.Bounds().Dy())
	room := render.Size{Width: size.Width, Height: max(size.Height-4, 4)}
	return render.Stack{p.facts(dimensions), picture.HalfBlocks(decoded, room, p.options.Colour)}.Layout(ctx, size)
}

func isPicture(mime string) bool {
	switch mime {
	case "image/png", "image/apng", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/tiff":
		return true
	}
	return false
}
