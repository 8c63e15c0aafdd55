package tabular

import (
	"context"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/views/table"
	"mcploupe/result"
)

// OpenCSV implements doc.Opener for comma-, semicolon-, tab- and bar-separated values.
func OpenCSV(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	text, err := source.ReadText(ctx, maxAtOnce)
	if err != nil {
		return nil, err
	}
	document := &doc.Document{
		Views: []doc.View{{Name: "Source", Content: render.Paragraph(render.Plain, text.Content)}},
	}
	document.Warn(text.Warning)
	file, err := newCSVFile(text.Content, source.MIME)
	if err != nil && !text.IsCut { // a cut may fall inside quotes
		document.Complain("It is not shown as a table", err)
		return document, nil
	}
	content, rows := file.grid(ctx, ignoreProgress).content()
	switch {
	case rows == nil:
	case text.IsCut:
		markAsPart(document, rows, source,
			func(ctx context.Context, whole string, onProgress func(float64)) (*table.Table, error) {
				file, err := newCSVFile(whole, source.MIME)
				if err != nil {
					return nil, err
				}
				_, rows := file.grid(ctx, onProgress).content()
				return rows, nil
			})
	default:
		document.Facts = []string{render.Count(rows.Rows(), "row")}
	}
	if file.separator == unitSeparator {
		document.Warn("Its header has no comma, so it is read as one column.")
	}
	document.Views = append([]doc.View{{Name: "Table", Content: content}}, document.Views...)
	return document, nil
}

// VerifyCSV implements doc.Verifier.
func VerifyCSV(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) (result.Depth, error) {
	return result.Decoded, doc.VerifyText(ctx, source, effort, func(text string) error {
		_, err := newCSVFile(text, source.MIME)
		return err
	})
}

// grid returns the rows up to any error.
func (f csvFile) grid(ctx context.Context, onProgress func(float64)) *grid {
	const rowsPerReport = 20_000
	g, count := &grid{}, 0
	_ = f.read(func(cells []string, offset int) bool { // newCSVFile has reported any error
		g.add(row{texts: cells})
		count++
		if count%rowsPerReport != 0 {
			return true
		}
		onProgress(float64(offset) / float64(len(f.data)))
		return ctx.Err() == nil
	})
	return g
}
