// Package svg previews SVG: as a picture if all of it can be drawn, and otherwise as source.
package svg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os/exec"
	"strconv"

	"mcploupe/render/code"
	"mcploupe/render/doc"
	"mcploupe/render/picture"
)

const maxSize = 8 << 20

// A renderer draws an SVG to fit a box.
type renderer func(ctx context.Context, box image.Point) (image.Image, error)

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, env *doc.Env) (*doc.Document, error) {
	text, err := source.ReadText(ctx, maxSize)
	if err != nil {
		return nil, err
	}
	document := &doc.Document{Views: []doc.View{{Name: "Source", Content: code.Highlight(text.Content, "xml")}}}
	if source.Size > maxSize {
		document.Warn("It is too large to draw. " + text.Warning)
		return document, nil
	}
	id := source.ID()
	name, draw, err := chooseRenderer(text.Content)
	load := func(ctx context.Context, _ int, box image.Point) (*picture.Bitmap, error) {
		return doc.Cached(&env.Cache, fmt.Sprint("svg ", id, box), func() (*picture.Bitmap, error) {
			drawn, err := draw(ctx, box)
			return &picture.Bitmap{Image: drawn}, err
		})
	}
	if err == nil { // a small trial, so that a failure leaves the source in view
		_, err = load(ctx, 0, image.Pt(32, 32))
	}
	if err != nil {
		document.Warn("It is not drawn: " + err.Error() + ".")
		return document, ctx.Err()
	}
	viewer := picture.NewViewer(picture.Subject{ID: id, IsDrawing: true, Draw: load}, env)
	document.Facts, document.Views = []string{"drawn by " + name}, append([]doc.View{{Name: "Picture", Content: viewer}}, document.Views...)
	return document, nil
}

func chooseRenderer(text string) (name string, _ renderer, _ error) {
	tokens, err := parse(text)
	if err == nil {
		err = checkSelfContained(tokens)
	}
	if err != nil {
		return "", nil, err
	}
	for _, tool := range []string{"resvg", "rsvg-convert"} {
		if _, err := exec.LookPath(tool); err == nil {
			return tool, external(tool, xmlDeclaration.ReplaceAllString(text, "")), nil
		}
	}
	draw, err := builtIn(tokens)
	if err != nil {
		err = fmt.Errorf("%w, which needs resvg or rsvg-convert on PATH", err)
	}
	return "oksvg", draw, err
}

// external gives the tool the text on standard input, so that it has no folder to look in.
func external(tool, text string) renderer {
	return func(ctx context.Context, box image.Point) (image.Image, error) {
		args := []string{"--width", strconv.Itoa(box.X), "--height", strconv.Itoa(box.Y)}
		if tool == "resvg" {
			args = append(args, "-", "-c")
		} else {
			args = append(args, "--keep-aspect-ratio")
		}
		output, diagnostics, err := doc.RunTool(ctx, text, tool, args...)
		if err != nil {
			return nil, err
		}
		if missing := missingPart.FindString(diagnostics); missing != "" {
			return nil, errors.New(tool + " would leave a part out: " + missing)
		}
		return png.Decode(bytes.NewReader(output))
	}
}
