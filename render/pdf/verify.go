package pdf

import (
	"bytes"
	"context"
	"regexp"
	"strconv"

	"mcploupe/render/doc"
)

var (
	lastIndex  = regexp.MustCompile(`startxref\s+(\d+)\s+%%EOF\s*$`)
	indexStart = regexp.MustCompile(`^\s*(xref|\d+\s+\d+\s+obj)`)
)

// Verify implements doc.Verifier. With little effort, it starts the engine only for a file that looks wrong.
func Verify(ctx context.Context, source doc.Source, env *doc.Env, effort doc.Effort) error {
	looksWhole := false
	err := doc.Verify(ctx, source, func(r doc.Reader) error {
		read := func(offset, size int64) []byte {
			piece := make([]byte, size)
			n, _ := r.ReadAt(piece, max(offset, 0))
			return piece[:n]
		}
		const padding = 64 << 10
		end := bytes.TrimRight(read(r.Size()-padding, padding), "\x00 \r\n")
		end = end[max(0, len(end)-1024):]
		if !bytes.Contains(read(0, 1024), []byte("%PDF-")) {
			return doc.Damage("it does not start as application/pdf must")
		} else if !bytes.Contains(end, []byte("%%EOF")) {
			return doc.ErrTruncated
		}
		if match := lastIndex.FindSubmatch(end); match != nil {
			offset, _ := strconv.ParseInt(string(match[1]), 10, 64)
			looksWhole = indexStart.Match(read(offset, 64))
		}
		return nil
	})
	if err != nil || looksWhole && !effort.OpensPDF {
		return err
	}
	s, err := file{source, env}.summarise(ctx)
	if err == nil && s.pages == 0 {
		return doc.Damage("it has no pages")
	}
	return err
}
