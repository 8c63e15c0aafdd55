package sheet

import (
	"context"
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"

	"mcploupe/render"
	"mcploupe/render/archive"
	"mcploupe/render/doc"
)

const (
	// maxWorkbook is the most that a workbook may unpack to, all of it in memory.
	maxWorkbook = 64 << 20
	// maxCells counts the blank cells before a far one too.
	maxCells = 2_000_000
)

// OpenXLSX implements doc.Opener. Each sheet is a view, with cells as the spreadsheet would format them.
func OpenXLSX(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	book, err := doc.Read(ctx, source, func(r doc.Reader) (*excelize.File, error) {
		directory, err := archive.OpenZip(r)
		if err != nil {
			return nil, err
		}
		unpacked := 0.0
		for _, file := range directory.File {
			unpacked += float64(file.UncompressedSize64)
		}
		if unpacked > maxWorkbook || r.Size() > maxWorkbook {
			return nil, fmt.Errorf("the workbook unpacks to more than %s", render.Bytes(maxWorkbook))
		}
		// With equal limits, no sheet is unpacked to a temporary file.
		return excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: maxWorkbook, UnzipXMLSizeLimit: maxWorkbook})
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()

	document, budget := &doc.Document{}, maxCells
	for _, name := range book.GetSheetList() {
		rows, err := readSheet(ctx, book, name, &budget)
		if err != nil {
			document.Warn(fmt.Sprintf("The sheet %q is incomplete: %v.", name, err))
		}
		content, _ := rows.content()
		document.Views = append(document.Views, doc.View{Name: name, Content: content})
	}
	if len(document.Views) == 0 {
		return nil, errors.New("it has no sheets, so it is damaged or no workbook")
	}
	document.Facts = []string{render.Count(len(document.Views), "sheet")}
	return document, ctx.Err()
}

func readSheet(ctx context.Context, book *excelize.File, name string, budget *int) (rows grid, _ error) {
	cursor, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = cursor.Close() }()
	for cursor.Next() && ctx.Err() == nil {
		row, err := cursor.Columns()
		if err != nil {
			return rows, err
		}
		if *budget -= max(len(row), 1); *budget < 0 {
			return rows, fmt.Errorf("only %s cells of a workbook are read", render.Comma(maxCells))
		}
		rows.add(row)
	}
	return rows, cursor.Error()
}
