// Package pdf previews PDF files, with PDFium in a WebAssembly sandbox that has no network, and no files but fonts.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/picture"
)

// A file is a PDF that is opened anew for each use, so that nothing stays in memory between them.
type file struct {
	source doc.Source
	env    *doc.Env
}

type summary struct {
	pages int
	title string
	isCut bool
}

func (s summary) Bytes() int { return len(s.title) }

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, env *doc.Env) (*doc.Document, error) {
	f := file{source, env}
	s, err := doc.Cached(&env.Cache, "pdf "+source.ID(), func() (summary, error) { return f.summarise(ctx) })
	if err != nil {
		return nil, err
	}
	viewer := picture.NewViewer(picture.Subject{ID: source.ID(), Pages: s.pages, IsDrawing: true, Draw: f.draw}, env)
	document := &doc.Document{
		Facts: []string{render.Count(s.pages, "page"), s.title},
		Views: []doc.View{{Name: "Pages", Content: viewer}, {Name: "Text", Content: text{f, s.pages}}},
	}
	if s.isCut {
		document.Complain("It may be cut short", doc.Damage("it has no end marker"))
	}
	return document, nil
}

func (f file) use(ctx context.Context, work func(pdfium.Pdfium, references.FPDF_DOCUMENT) error) error {
	reader, err := f.source.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	return withInstance(ctx, f.env.CacheDir, func(engine pdfium.Pdfium) error {
		opened, err := engine.OpenDocument(&requests.OpenDocument{FileReader: reader, FileReaderSize: reader.Size()})
		switch {
		case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
			return errors.New("the PDF is locked with a password")
		case errors.Is(err, pdferrors.ErrFormat):
			return doc.Damage("the PDF is damaged or cut short")
		case err != nil:
			return err
		}
		return work(engine, opened.Document)
	})
}

func (f file) summarise(ctx context.Context) (s summary, err error) {
	err = f.use(ctx, func(engine pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		if err != nil {
			return err
		}
		s.pages = count.PageCount
		if title, err := engine.FPDF_GetMetaText(
			&requests.FPDF_GetMetaText{Document: document, Tag: "Title"}); err == nil && title.Value != "" {
			s.title = fmt.Sprintf("“%.200s”", strings.TrimSpace(title.Value))
		}
		return nil
	})
	if err == nil {
		s.isCut, err = doc.Read(ctx, f.source, func(r doc.Reader) (bool, error) {
			return !bytes.Contains(endOf(r), []byte("%%EOF")), nil
		})
	}
	return s, err
}

func pageOf(document references.FPDF_DOCUMENT, index int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: index}}
}

func (f file) draw(ctx context.Context, page int, box image.Point) (*picture.Bitmap, error) {
	return doc.Cached(&f.env.Cache, fmt.Sprint("pdf page ", f.source.ID(), page, box), func() (*picture.Bitmap, error) {
		bitmap := &picture.Bitmap{}
		return bitmap, f.use(ctx, func(engine pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
			drawn, err := engine.RenderPageInPixels(&requests.RenderPageInPixels{
				Page: pageOf(document, page), Width: box.X, Height: box.Y, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
				RenderForm: hasForm(engine, document), Document: &document,
			})
			if err != nil {
				return err
			}
			defer drawn.Cleanup() // the pixels are in the sandbox's memory
			paper := image.NewRGBA(drawn.Result.RenderedImage.Bounds())
			draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
			ink := drawn.Result.RenderedImage
			if pixels, ok := ink.(*image.RGBA); ok { // PDFium's alpha is not premultiplied
				ink = (*image.NRGBA)(pixels)
			}
			draw.Draw(paper, paper.Rect, ink, paper.Rect.Min, draw.Over)
			bitmap.Image = paper
			if err := missingFonts(engine, pageOf(document, page)); err != nil {
				bitmap.Warning = "Some text is not drawn: " + err.Error() + "."
			}
			return nil
		})
	})
}
