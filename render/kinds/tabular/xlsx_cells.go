package tabular

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"mcploupe/render/doc"
)

// A storedCell is a cell as a sheet's XML has it.
type storedCell struct {
	name, kind string
	column     int // from 0
	style      int
	value      string
	hasValue   bool           // even an empty one
	formula    *storedFormula // may be nil
}

type storedFormula struct {
	Text   string `xml:",chardata"`
	Shared string `xml:"si,attr"`
}

type storedRow struct {
	number int // from 1
	cells  []storedCell
}

// isUncomputed is true of a formula that a library has written and no spreadsheet has worked out.
func (c storedCell) isUncomputed() bool {
	isText := c.kind == "str" && c.hasValue || c.kind == "inlineStr"
	return c.formula != nil && c.value == "" && !isText
}

// sharedFormulas has, by their ids, the first cells of formulas that were filled down or across.
type sharedFormulas map[string]storedCell

func (s sharedFormulas) note(cell storedCell) {
	if cell.formula != nil && cell.formula.Shared != "" && cell.formula.Text != "" {
		s[cell.formula.Shared] = cell
	}
}

func (s sharedFormulas) textOf(cell storedCell) string {
	if first, isShared := s[cell.formula.Shared]; isShared && cell.formula.Text == "" {
		return "=" + first.formula.Text + " filled from " + first.name
	}
	return "=" + cell.formula.Text
}

func partOf(book *excelize.File, name string) []byte {
	part, _ := book.Pkg.Load(name)
	content, _ := part.([]byte)
	return content
}

// sheetParts returns the path of each sheet's XML, by its name. What cannot be read gives no path.
func sheetParts(book *excelize.File) map[string]string {
	type relationships struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	var ofPackage, ofBook relationships
	bookPath := "xl/workbook.xml"
	_ = xml.Unmarshal(partOf(book, "_rels/.rels"), &ofPackage)
	for _, link := range ofPackage.All {
		if strings.HasSuffix(link.Type, "/officeDocument") {
			bookPath = strings.TrimPrefix(link.Target, "/")
		}
	}
	folder, name := path.Split(bookPath)
	_ = xml.Unmarshal(partOf(book, folder+"_rels/"+name+".rels"), &ofBook)
	paths := map[string]string{}
	for _, link := range ofBook.All {
		target, isAbsolute := strings.CutPrefix(strings.ReplaceAll(link.Target, `\`, "/"), "/")
		if !isAbsolute {
			target = path.Join(folder, target)
		}
		paths[link.ID] = target
	}
	parts := map[string]string{}
	book.GetSheetList() // which fills in book.WorkBook
	if book.WorkBook != nil {
		for _, sheet := range book.WorkBook.Sheets.Sheet {
			parts[sheet.Name] = paths[sheet.ID]
		}
	}
	return parts
}

// eachStoredRow calls visit with the rows of a sheet's XML, until it fails.
func eachStoredRow(part []byte, visit func(storedRow) error) error {
	if part == nil {
		return errors.New("its cells are not where the workbook says")
	}
	decoder := xml.NewDecoder(bytes.NewReader(part))
	var current storedRow
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = current.addElement(decoder, token)
		case xml.EndElement:
			if token.Name.Local == "sheetData" {
				return nil
			}
			if token.Name.Local == "row" {
				err = visit(current)
			}
		}
		if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return doc.Damage("the XML of a sheet is broken (" + fault.Msg + ")")
		} else if err != nil {
			return err
		}
	}
}

// addElement adds what an element says to the row.
func (r *storedRow) addElement(decoder *xml.Decoder, element xml.StartElement) error {
	attribute := func(name string) string {
		for _, each := range element.Attr {
			if each.Name.Local == name {
				return each.Value
			}
		}
		return ""
	}
	switch name := element.Name.Local; {
	case name == "row":
		number, _ := strconv.Atoi(attribute("r")) // without one, it is the next
		if number != 0 && number <= r.number || number > excelize.TotalRows {
			return errors.New("its rows are out of order")
		}
		r.number, r.cells = cmp.Or(number, r.number+1), r.cells[:0]
	case name == "c":
		r.addCell(attribute("r"), attribute("t"), attribute("s"))
	case name == "v" && len(r.cells) > 0:
		r.cells[len(r.cells)-1].hasValue = true
		return decoder.DecodeElement(&r.cells[len(r.cells)-1].value, &element)
	case name == "f" && len(r.cells) > 0:
		return decoder.DecodeElement(&r.cells[len(r.cells)-1].formula, &element)
	}
	return nil
}

func (r *storedRow) addCell(name, kind, style string) {
	cell := storedCell{name: name, kind: kind}
	cell.style, _ = strconv.Atoi(style)
	if column, _, err := excelize.CellNameToCoordinates(name); err == nil {
		cell.column = column - 1
	} else if len(r.cells) > 0 {
		cell.column = r.cells[len(r.cells)-1].column + 1
	}
	r.cells = append(r.cells, cell)
}
