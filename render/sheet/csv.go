package sheet

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"mcploupe/render"
	"mcploupe/render/doc"
)

// separatorLine is how Excel is told a file's separator.
var separatorLine = regexp.MustCompile(`^"?sep=([,;|\t])"?\r?\n`)

// unitSeparator is one that text does not have.
const unitSeparator = '\x1f'

// OpenCSV implements doc.Opener for comma-, semicolon-, tab- and bar-separated values.
func OpenCSV(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	text, err := source.ReadText(ctx, maxData)
	if err != nil {
		return nil, err
	}
	document := &doc.Document{Views: []doc.View{{Name: "Source", Content: render.Paragraph(render.Plain, text.Content)}}}
	document.Warn(text.Warning)

	data := text.Content
	if !strings.Contains(data, "\n") {
		data = strings.ReplaceAll(data, "\r", "\n") // as older Macs end lines
	}
	separator := guessSeparator(data, source.MIME == "text/tab-separated-values")
	if declared := separatorLine.FindStringSubmatch(data); declared != nil {
		separator, data = rune(declared[1][0]), strings.Replace(data, declared[0], "\n", 1)
	}
	// Quotes mean nothing special in TSV, and an inch mark in a bare CSV cell is common.
	rows, err := parseCSV(data, separator, false, -1)
	if errors.Is(err, csv.ErrBareQuote) {
		// A loose quote that is never closed would swallow the lines after it.
		if loose, _ := parseCSV(data, separator, true, -1); !loose.hasLineBreak() {
			rows, err = loose, nil
		}
	} else if err != nil && separator == '\t' {
		rows, err = splitTabs(data), nil
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok && !text.IsCut {
		document.Warn(fmt.Sprintf("It is not shown as a table: the quotes in the row on line %d do not pair up.", fault.StartLine))
		return document, nil
	}
	if separator == ',' && rows.isOneColumn() {
		rows, _ = parseCSV(data, unitSeparator, true, -1)
		document.Warn("Its header has no comma, so it is read as one column.")
	}
	content, count := rows.content()
	document.Facts = []string{render.Count(count, "row")}
	document.Views = append([]doc.View{{Name: "Table", Content: content}}, document.Views...)
	return document, nil
}

// guessSeparator returns the one that splits the most rows into the same number of cells.
func guessSeparator(data string, preferTabs bool) rune {
	best, bestLength, bestCount := ',', 0, 0
	candidates := ",;\t|"
	if preferTabs {
		best, candidates = '\t', "\t"
	}
	for _, candidate := range candidates {
		rows, _ := parseCSV(data[:min(len(data), 256<<10)], candidate, true, lookAhead)
		if length, count := usualLength(rows); count > bestCount || count == bestCount && length > bestLength {
			best, bestLength, bestCount = candidate, length, count
		}
	}
	return best
}

// parseCSV returns the rows up to any error, or up to limit unless that is negative.
func parseCSV(data string, separator rune, looseQuotes bool, limit int) (rows grid, _ error) {
	reader := csv.NewReader(strings.NewReader(data))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, looseQuotes
	// A file that has a space after every separator of its first line is typed that way throughout.
	first, _, _ := strings.Cut(data, "\n")
	separators := strings.Count(first, string(separator))
	reader.TrimLeadingSpace = separator != '\t' && separators > 0 && separators == strings.Count(first, string(separator)+" ")
	for len(rows) != limit {
		row, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return rows, err
		case limit >= 0 && strings.TrimSpace(strings.Join(row, "")) != "":
			rows = append(rows, row) // blank cells at the end are evidence of the separator
		default:
			rows.add(row)
		}
	}
	return rows, nil
}

func splitTabs(data string) (rows grid) {
	for line := range strings.Lines(data) {
		rows.add(strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows
}
