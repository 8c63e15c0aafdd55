// Package svg previews SVG: as a picture if all of it can be drawn, and otherwise as source.
package svg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os/exec"
	"runtime"
	"strconv"

	"mcploupe/render/doc"
	"mcploupe/render/kinds/code"
	"mcploupe/render/kinds/picture"
)

const (
	maxSize = 8 << 20
	// maxCheckedPixels is the largest embedded picture that is decoded to see that it is whole.
	maxCheckedPixels = 25_000_000
)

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
		document.Complain("It is not drawn", errors.New("it is larger than 8 MiB"))
		document.Warn(text.Warning)
		return document, nil
	}
	id := source.ID()
	chosen, err := doc.Cached(&env.Cache, "svg "+id, func() (choice, error) {
		return chooseRenderer(ctx, text.Content)
	})
	load := func(ctx context.Context, _ int, box image.Point) (*picture.Bitmap, error) {
		return doc.Cached(&env.Cache, fmt.Sprint("svg ", id, box), func() (*picture.Bitmap, error) {
			drawn, err := chosen.draw(ctx, box)
			return &picture.Bitmap{Image: drawn}, err
		})
	}
	if err != nil {
		document.Complain("It is not drawn", err)
		return document, ctx.Err()
	}
	viewer := picture.NewViewer(picture.Subject{ID: id, IsDrawing: true, Draw: load}, env)
	document.Facts = []string{"drawn by " + chosen.name}
	document.Views = append([]doc.View{{Name: "Picture", Content: viewer}}, document.Views...)
	return document, nil
}

type choice struct {
	name string
	draw renderer
	size int
}

func (c choice) Bytes() int { return c.size }

// chooseRenderer returns the first that passes a small trial, or else the first one's error.
func chooseRenderer(ctx context.Context, text string) (choice, error) {
	tokens, err := parse(text)
	if err == nil {
		err = checkSelfContained(tokens)
	}
	if err != nil {
		return choice{}, err
	}
	var candidates []choice
	for _, tool := range []string{"resvg", "rsvg-convert"} {
		if _, err := exec.LookPath(tool); err == nil {
			candidates = append(candidates,
				choice{tool, external(tool, xmlDeclaration().ReplaceAllString(text, "")), len(text)})
		}
	}
	if candidates == nil {
		draw, err := builtIn(tokens)
		if err != nil {
			return choice{}, fmt.Errorf("%w, which needs resvg or rsvg-convert on PATH", err)
		}
		candidates = []choice{{"oksvg", draw, len(text)}}
	}
	for _, candidate := range candidates {
		_, trialErr := candidate.draw(ctx, image.Pt(32, 32))
		if trialErr == nil {
			return candidate, nil
		}
		err = cmp.Or(err, trialErr)
	}
	return choice{}, err
}

// external gives the tool the text on standard input, so that it has no folder to look in.
func external(tool, text string) renderer {
	return func(ctx context.Context, box image.Point) (image.Image, error) {
		args := []string{"--width", strconv.Itoa(box.X), "--height", strconv.Itoa(box.Y)}
		if tool == "resvg" {
			if runtime.GOOS == "linux" { // its own defaults are Microsoft's fonts
				args = append(args, "--serif-family", "DejaVu Serif", "--sans-serif-family", "DejaVu Sans",
					"--monospace-family", "DejaVu Sans Mono", "--font-family", "DejaVu Serif")
			}
			args = append(args, "-", "-c")
		} else {
			args = append(args, "--keep-aspect-ratio")
		}
		output, diagnostics, err := doc.RunTool(ctx, text, tool, args...)
		if err != nil {
			return nil, err
		}
		if missing := missingPart().FindString(diagnostics); missing != "" {
			return nil, fmt.Errorf("%s would leave a part out: %.200s", tool, missing)
		}
		return png.Decode(bytes.NewReader(output))
	}
}
