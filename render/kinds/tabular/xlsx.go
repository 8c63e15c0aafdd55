package tabular

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/kinds/archive"
	"mcploupe/render/views/table"
	"mcploupe/result/filetype"
	"mcploupe/result/jsondoc"
)

const (
	// maxWorkbook is the most that a workbook may unpack to, all of it in memory.
	maxWorkbook = 64 << 20
	// maxCells counts the blank cells before a far one too.
	maxCells = 2_000_000
)

// IsWorkbook reports whether OpenXLSX can read a MIME type. An .xlsb file has the same shell, but no XML in it.
func IsWorkbook(mime string) bool {
	return filetype.IsBuiltOn(mime, filetype.XLSX) && !strings.Contains(mime, ".binary.")
}

// A workbook is read twice over: by excelize for the cells' texts, and here for what is behind them.
type workbook struct {
	book    *excelize.File
	parts   map[string]string // the path of each sheet's XML, by its name
	formats numberFormats
	budget  int // cells that may still be read
}

// OpenXLSX implements doc.Opener. Each sheet is a view, with cells as the spreadsheet would format them.
func OpenXLSX(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	book, err := doc.Read(ctx, source, openBook)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	w := &workbook{book: book, parts: sheetParts(book), formats: newNumberFormats(book), budget: maxCells}
	document := &doc.Document{}
	for _, name := range book.GetSheetList() {
		g := &grid{}
		err := w.readSheet(ctx, name, g, document)
		content, rows := g.content()
		if err != nil {
			document.Complain(fmt.Sprintf("The sheet %q is incomplete", name), err)
		}
		if err != nil && rows != nil {
			rows.MarkAsPart(table.Refusal(err.Error()))
		}
		document.Views = append(document.Views, doc.View{Name: name, Content: content})
	}
	if len(document.Views) == 0 {
		return nil, doc.Damage("it has no sheets, so it is damaged or no workbook")
	}
	document.Facts = []string{render.Count(len(document.Views), "sheet")}
	return document, ctx.Err()
}

func openBook(r doc.Reader) (*excelize.File, error) {
	directory, err := archive.OpenZip(r)
	if err != nil {
		return nil, err
	}
	unpacked := 0.0
	for _, file := range directory.File {
		unpacked += float64(file.UncompressedSize64)
		if file.Name == "xl/workbook.bin" {
			return nil, errors.New("it is a binary workbook (.xlsb), which is not read")
		}
	}
	if unpacked > maxWorkbook || r.Size() > maxWorkbook {
		return nil, doc.PastLimit(fmt.Sprintf("the workbook unpacks to more than %d MiB", maxWorkbook>>20))
	}
	// With equal limits, no sheet is unpacked to a temporary file.
	return excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: maxWorkbook, UnzipXMLSizeLimit: maxWorkbook})
}

func (w *workbook) readSheet(ctx context.Context, name string, g *grid, document *doc.Document) error {
	texts, err := w.newTextCursor(name)
	if err != nil {
		return err
	}
	defer texts.close()
	formulas := sharedFormulas{}
	uncomputed := 0
	err = eachStoredRow(partOf(w.book, w.parts[name]), func(stored storedRow) error {
		shown, err := texts.at(stored.number)
		if err != nil {
			return err
		}
		w.budget -= max(len(shown.texts), 1) + shown.skipped
		if w.budget < 0 {
			return doc.PastLimit("only " + render.Comma(maxCells) + " cells of a workbook are read")
		}
		g.gap += shown.skipped
		r := row{texts: shown.texts, exact: make([]jsondoc.Value, len(shown.texts))}
		for _, cell := range stored.cells {
			formulas.note(cell)
			switch {
			case cell.column >= len(r.texts):
			case cell.isUncomputed():
				r.texts[cell.column] = formulas.textOf(cell)
				uncomputed++
			default:
				r.texts[cell.column], r.exact[cell.column] = w.formats.resolve(cell, shown)
			}
		}
		g.add(r)
		return ctx.Err()
	})
	if uncomputed > 0 {
		const format = "The sheet %q has %s with no value saved. Each shows as its formula, and is not in a sum."
		document.Warn(fmt.Sprintf(format, name, render.Count(uncomputed, "cell")))
	}
	return err
}
