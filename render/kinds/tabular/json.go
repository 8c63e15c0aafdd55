package tabular

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/code"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const jsonLines = "application/x-ndjson"

// OpenJSON implements doc.Opener for JSON and JSON Lines, whichever the type says.
func OpenJSON(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	text, err := source.ReadText(ctx, maxAtOnce)
	if err != nil {
		return nil, err
	}
	document := &doc.Document{Views: []doc.View{{Name: "Source", Content: code.Highlight(text.Content, "json")}}}
	document.Warn(text.Warning)
	value, err := parseJSON(text.Content, source.MIME, ignoreProgress)
	switch {
	case err == nil, text.IsCut:
	case value.Exists():
		document.Complain("The table stops early", err)
	default:
		document.Complain("It is not shown as a table", err)
	}
	if !value.Exists() {
		return document, nil
	}
	content := table.Of(value)
	isWhole := err == nil && !text.IsCut
	switch rows, isTable := content.(*table.Table); {
	case !isTable && !isWhole:
		return document, nil
	case text.IsCut:
		markAsPart(document, rows, source, wholeJSON(source.MIME))
	case err != nil:
		rows.MarkAsPart(table.Refusal(err.Error()))
		fallthrough
	case isTable:
		document.Facts = []string{render.Count(rows.Rows(), "row")}
	}
	document.Views = append([]doc.View{{Name: "Table", Content: content}}, document.Views...)
	return document, nil
}

// VerifyJSON implements doc.Verifier.
func VerifyJSON(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) (result.Depth, error) {
	return result.Decoded, doc.VerifyText(ctx, source, effort, func(text string) error {
		_, err := parseJSON(text, source.MIME, ignoreProgress)
		return err
	})
}

func wholeJSON(mime string) tableReader {
	return func(_ context.Context, text string, onProgress func(float64)) (*table.Table, error) {
		// parsing is only a part of the work; the rest is making the table
		value, err := parseJSON(text, mime, func(share float64) { onProgress(share / 2) })
		if err != nil {
			return nil, err
		}
		rows, isTable := table.Of(value).(*table.Table)
		if !isTable {
			return nil, errors.New("its lines have too little in common to make one table")
		}
		return rows, nil
	}
}

// parseJSON returns a text's value, or its lines as a list. Its error is a doc.Damage, with any lines before it.
func parseJSON(text, mime string, onProgress func(float64)) (jsondoc.Value, error) {
	value, err := jsondoc.Parse([]byte(text))
	isLines := mime == jsonLines
	if err == nil && (!isLines || value.Kind() == jsondoc.Array) {
		return value, nil
	}
	rows, linesErr := parseLines(text, onProgress)
	switch {
	case len(rows) > 0 && (linesErr == nil || isLines):
		return jsondoc.NewArray(rows...), linesErr
	case isLines && linesErr == nil:
		return jsondoc.NewArray(), nil
	case isLines:
		return jsondoc.Value{}, linesErr
	}
	return jsondoc.Value{}, doc.Damage("it is not valid JSON: " + err.Error())
}

// parseLines returns the rows up to any error.
func parseLines(text string, onProgress func(float64)) ([]jsondoc.Value, error) {
	const linesPerReport = 20_000
	var rows []jsondoc.Value
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		number, offset = number+1, offset+len(line)
		if number%linesPerReport == 0 {
			onProgress(float64(offset) / float64(len(text)))
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		value, err := jsondoc.Parse([]byte(line))
		if err != nil {
			return rows, doc.Damage(fmt.Sprintf("line %d is not one whole JSON value", number))
		}
		rows = append(rows, value)
	}
	return rows, nil
}
