package tabular

import (
	"context"
	"fmt"

	"mcploupe/render/doc"
	"mcploupe/render/views/table"
)

// maxAtOnce is how much of a file is read into a table before the user asks for more.
const maxAtOnce = 8 << 20

// A tableReader makes a table of a whole text, and tells onProgress the share that is done.
type tableReader func(ctx context.Context, text string, onProgress func(share float64)) (*table.Table, error)

// markAsPart gives the table of a file's start the means to read the rest.
func markAsPart(document *doc.Document, first *table.Table, source doc.Source, read tableReader) {
	if source.Size > doc.MaxWholeText {
		limit := fmt.Sprintf("the file is larger than %d MiB", doc.MaxWholeText>>20)
		document.Warnings = []string{fmt.Sprintf(
			"Only the first %d MiB are shown. They cannot be sorted, filtered, summed or exported, since %s.",
			maxAtOnce>>20, limit)}
		first.MarkAsPart(table.Refusal(limit))
		return
	}
	document.Warnings = []string{fmt.Sprintf(
		"Only the first %d MiB are shown until you sort, filter, sum or export, which reads all of it.", maxAtOnce>>20)}
	first.MarkAsPart(func(ctx context.Context, onProgress func(float64)) (*table.Table, error) {
		text, err := source.ReadText(ctx, doc.MaxWholeText)
		if err != nil {
			return nil, err
		}
		return read(ctx, text.Content, onProgress)
	})
}

func ignoreProgress(float64) {}
