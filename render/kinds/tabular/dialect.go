package tabular

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/result/lazy"
)

// separatorLine is how Excel is told a file's separator.
var separatorLine = lazy.Regexp(`^"?sep=([,;|\t])"?\r?\n`)

// unitSeparator is one that text does not have.
const unitSeparator = '\x1f'

// A quoting is what a double quote means in a file.
type quoting uint8

const (
	strictQuotes quoting = iota
	looseQuotes          // one inside a bare cell, such as an inch mark, is text
	noQuotes             // every one is text, as in much TSV
)

// A csvFile is a text, and how it is written.
type csvFile struct {
	data      string
	separator rune
	quoting   quoting
}

// newCSVFile finds out how a text is written. Its error is a doc.Damage, and the rows up to that can still be read.
func newCSVFile(text, mime string) (csvFile, error) {
	f := csvFile{data: text}
	if !strings.Contains(text, "\n") {
		f.data = strings.ReplaceAll(text, "\r", "\n") // as older Macs end lines
	}
	f.separator = guessSeparator(f.data, mime == "text/tab-separated-values")
	if declared := separatorLine().FindStringSubmatch(f.data); declared != nil {
		f.separator = rune(declared[1][0])
		f.data = strings.Replace(f.data, declared[0], "\n", 1)
	}
	var err error
	if strings.Contains(f.data, `"`) {
		f.quoting, err = f.findQuoting()
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return f, doc.Damage(fmt.Sprintf("the quotes in the row on line %d do not pair up", fault.StartLine))
	}
	if f.separator == ',' && f.isOneColumn() {
		f.separator, f.quoting = unitSeparator, looseQuotes
	}
	return f, nil
}

func (f csvFile) findQuoting() (quoting, error) {
	err := f.read(func([]string, int) bool { return true })
	if errors.Is(err, csv.ErrBareQuote) {
		// A loose quote that is never closed would swallow the lines after it.
		hasLineBreak := false
		f.quoting = looseQuotes
		_ = f.read(func(cells []string, _ int) bool { // loose quotes give no error
			hasLineBreak = slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") })
			return !hasLineBreak
		})
		if !hasLineBreak {
			return looseQuotes, nil
		}
	}
	if err != nil && f.separator == '\t' {
		return noQuotes, nil
	}
	return strictQuotes, err
}

// isOneColumn reports whether a header of one cell is followed by values that were split by mistake, such as 1,50.
func (f csvFile) isOneColumn() bool {
	var g grid
	_ = f.read(func(cells []string, _ int) bool { // newCSVFile has reported any error
		g.add(row{texts: cells})
		return len(g.first) < 2
	})
	return len(g.first) == 2 && len(g.first[0].texts) == 1 && len(g.first[1].texts) > 1 && isValue(g.first[1].texts[0])
}

// guessSeparator returns the one that splits the most rows into the same number of cells.
func guessSeparator(data string, isTSV bool) rune {
	if isTSV {
		return '\t'
	}
	best, bestLength, bestCount := ',', 0, 0
	for _, candidate := range ",;\t|" {
		var rows [][]string
		sample := csvFile{data[:min(len(data), 256<<10)], candidate, looseQuotes}
		_ = sample.read(func(cells []string, _ int) bool { // loose quotes give no error
			if strings.TrimSpace(strings.Join(cells, "")) != "" {
				rows = append(rows, cells) // blank cells at the end are evidence of the separator
			}
			return len(rows) < lookAhead
		})
		if length, count := usualLength(rows); count > bestCount || count == bestCount && length > bestLength {
			best, bestLength, bestCount = candidate, length, count
		}
	}
	return best
}

// read gives visit each row, and the offset after it, for as long as it returns true. A blank line has no cells.
func (f csvFile) read(visit func(cells []string, offset int) bool) error {
	if f.quoting == noQuotes {
		f.split(visit)
		return nil
	}
	reader := csv.NewReader(strings.NewReader(f.data))
	reader.Comma = f.separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = f.quoting == looseQuotes
	// A file that has a space after every separator of its first line is typed that way throughout.
	first, _, _ := strings.Cut(f.data, "\n")
	separators := strings.Count(first, string(f.separator))
	reader.TrimLeadingSpace = f.separator != '\t' && separators > 0 &&
		separators == strings.Count(first, string(f.separator)+" ")
	for {
		offset := int(reader.InputOffset())
		rest := f.data[offset:]
		for range strings.Count(rest[:len(rest)-len(strings.TrimLeft(rest, "\r\n"))], "\n") { // the reader skips these
			visit(nil, offset)
		}
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || !visit(cells, int(reader.InputOffset())) {
			return err
		}
	}
}

func (f csvFile) split(visit func(cells []string, offset int) bool) {
	offset := 0
	for line := range strings.Lines(f.data) {
		offset += len(line)
		if !visit(strings.Split(strings.TrimRight(line, "\r\n"), string(f.separator)), offset) {
			return
		}
	}
}
