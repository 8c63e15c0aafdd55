package sheet

import (
	"context"
	"fmt"
	"strings"

	"mcploupe/render"
	"mcploupe/render/code"
	"mcploupe/render/doc"
	"mcploupe/render/table"
	"mcploupe/result/jsondoc"
)

// OpenJSON implements doc.Opener for JSON and JSON Lines, whichever the type says.
func OpenJSON(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	text, err := source.ReadText(ctx, maxData)
	if err != nil {
		return nil, err
	}
	document := &doc.Document{Views: []doc.View{{Name: "Source", Content: code.Highlight(text.Content, "json")}}}
	document.Warn(text.Warning)
	value, err := jsondoc.Parse([]byte(text.Content))
	if isLines := source.MIME == "application/x-ndjson"; err != nil || isLines && value.Kind() != jsondoc.Array {
		switch rows, linesErr := parseLines(text.Content); {
		case len(rows) > 0 && (linesErr == nil || isLines):
			if value, err = jsondoc.NewArray(rows...), nil; linesErr != nil && !text.IsCut {
				document.Warn("The table stops early: " + linesErr.Error() + ".")
			}
		case isLines:
			value, err = jsondoc.NewArray(), linesErr
		}
	}
	switch {
	case err == nil:
		document.Views = append([]doc.View{{Name: "Table", Content: table.Of(value)}}, document.Views...)
		if t, ok := document.Views[0].Content.(*table.Table); ok {
			document.Facts = []string{render.Count(t.Rows(), "row")}
		}
	case !text.IsCut:
		document.Warn("It is not valid JSON: " + err.Error() + ".")
	}
	return document, nil
}

// parseLines returns the rows up to any error.
func parseLines(text string) ([]jsondoc.Value, error) {
	var rows []jsondoc.Value
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		row, err := jsondoc.Parse([]byte(line))
		if err != nil {
			return rows, fmt.Errorf("line %d is not one whole value", number)
		}
		rows = append(rows, row)
	}
	return rows, nil
}
