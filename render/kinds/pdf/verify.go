package pdf

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/lazy"
)

var (
	lastIndex  = lazy.Regexp(`startxref\s+(\d+)\s+%%EOF\s*$`)
	indexStart = lazy.Regexp(`^\s*(xref|\d+\s+\d+\s+obj)`)
)

// Verify implements doc.Verifier. With little effort, it starts the engine only for a file that looks wrong.
func Verify(ctx context.Context, source doc.Source, env *doc.Env, effort doc.Effort) (result.Depth, error) {
	looksWhole := false
	_, err := doc.Verify(ctx, source, func(r doc.Reader) (result.Depth, error) {
		end := endOf(r)
		if !bytes.Contains(bytesAt(r, 0, 1024), []byte("%PDF-")) {
			return "", doc.Damage("it does not start as application/pdf must")
		} else if !bytes.Contains(end, []byte("%%EOF")) {
			return "", doc.ErrTruncated
		}
		if match := lastIndex().FindSubmatch(end); match != nil {
			offset, _ := strconv.ParseInt(string(match[1]), 10, 64)
			looksWhole = indexStart().Match(bytesAt(r, offset, 64))
		}
		return "", nil
	})
	switch {
	case err != nil:
		return "", err
	case looksWhole && !effort.IsThorough:
		return "", doc.PastLimit("only its start and end were looked at")
	}
	return result.Walked, file{source, env}.use(ctx, walkPages)
}

// walkPages finds every page. Of the first, which is the one that a report shows, it looks for the fonts too.
func walkPages(engine pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
	if err != nil {
		return err
	}
	if count.PageCount == 0 {
		return doc.Damage("it has no pages")
	}
	for index := range count.PageCount {
		_, err := engine.FPDF_GetPageSizeByIndex(&requests.FPDF_GetPageSizeByIndex{Document: document, Index: index})
		if err != nil {
			return doc.Damage(fmt.Sprintf("page %d of %d is missing", index+1, count.PageCount))
		}
	}
	return missingFonts(engine, pageOf(document, 0))
}

func bytesAt(r doc.Reader, offset, size int64) []byte {
	piece := make([]byte, size)
	n, _ := r.ReadAt(piece, max(offset, 0)) // bytes that are missing stay zero, and so fail the match
	return piece[:n]
}

// endOf returns the last of a file, before any padding.
func endOf(r doc.Reader) []byte {
	const padding = 64 << 10
	end := bytes.TrimRight(bytesAt(r, r.Size()-padding, padding), "\x00 \r\n")
	return end[max(0, len(end)-1024):]
}
