// Package pdf previews PDF files, with PDFium in a WebAssembly sandbox that has no files and no network.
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
	"mcploupe/render/picture"
)

const maxTextPages = 300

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
		document.Warn("The file has no end marker, so it may be cut short.")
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
		if title, err := engine.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: document, Tag: "Title"}); err == nil && title.Value != "" {
			s.title = fmt.Sprintf("“%.200s”", strings.TrimSpace(title.Value))
		}
		return nil
	})
	if err == nil {
		s.isCut, err = doc.Read(ctx, f.source, func(r doc.Reader) (bool, error) {
			end := make([]byte, min(r.Size(), 1024))
			_, err := r.ReadAt(end, r.Size()-int64(len(end)))
			return !bytes.Contains(end, []byte("%%EOF")), err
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
			return nil
		})
	})
}

// text is the view of what the pages say.
type text struct {
	file
	pages int
}

func (t text) Layout(ctx context.Context, size render.Size) []render.Block {
	var stack render.Stack
	err := t.use(ctx, func(engine pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		for page := range min(t.pages, maxTextPages) {
			found, err := engine.GetPageText(&requests.GetPageText{Page: pageOf(document, page)})
			if err != nil {
				return err
			}
			stack = append(stack, render.Paragraph(render.Accent, fmt.Sprintf("Page %d", page+1)))
			if strings.TrimSpace(found.Text) == "" {
				stack = append(stack, render.Paragraph(render.Muted, "It has no text."), render.Blank)
			} else {
				stack = append(stack, render.Paragraph(render.Plain, found.Text), render.Blank)
			}
		}
		return nil
	})
	switch {
	case err != nil:
		stack = append(stack, render.Paragraph(render.Warning, "The rest cannot be read: "+err.Error()+"."))
	case t.pages > maxTextPages:
		stack = append(stack, render.Paragraph(render.Warning, fmt.Sprintf("Only the first %d pages are shown as text.", maxTextPages)))
	}
	return stack.Layout(ctx, size)
}
