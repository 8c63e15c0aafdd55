package tabular

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

// A meaning is what a number stands for, going by its format.
type meaning uint8

const (
	quantity meaning = iota
	date
	duration
)

// numberFormats tells the meaning of each of a workbook's styles.
type numberFormats struct {
	book     *excelize.File
	is1904   bool
	meanings map[int]meaning
}

func newNumberFormats(book *excelize.File) numberFormats {
	properties, _ := book.GetWorkbookProps() // without them, dates count from 1900
	is1904 := properties.Date1904 != nil && *properties.Date1904
	return numberFormats{book: book, is1904: is1904, meanings: map[int]meaning{}}
}

// resolve returns a cell's text, and the value behind it if it is a number or a date.
func (f numberFormats) resolve(cell storedCell, shown shownRow) (string, jsondoc.Value) {
	text := shown.texts[cell.column]
	if cell.kind == "d" {
		return text, jsondoc.NewString(cell.value)
	}
	number, err := strconv.ParseFloat(cell.value, 64)
	if cell.kind != "" && cell.kind != "n" || err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return text, jsondoc.Value{}
	}
	switch f.meaningOf(cell.style) {
	case date:
		if moment, err := excelize.ExcelDateToTime(number, f.is1904); err == nil {
			return text,
				jsondoc.NewString(strings.TrimSuffix(moment.Round(time.Second).Format(time.DateTime), " 00:00:00"))
		}
	case duration:
		if cell.column < len(shown.textsAs1900) {
			text = shown.textsAs1900[cell.column]
		}
	}
	// A spreadsheet keeps 15 digits, and writes the noise after them too.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return text, jsondoc.FromCell(strconv.FormatFloat(rounded, 'f', -1, 64))
}

func (f numberFormats) meaningOf(styleID int) meaning {
	found, isKnown := f.meanings[styleID]
	if isKnown {
		return found
	}
	if style, err := f.book.GetStyle(styleID); err == nil && style.CustomNumFmt != nil {
		found = meaningOfCode(*style.CustomNumFmt)
	} else if err == nil {
		found = meaningOfBuiltIn(style.NumFmt)
	}
	f.meanings[styleID] = found
	return found
}

// meaningOfBuiltIn takes one of the format numbers that ECMA-376 fixes.
func meaningOfBuiltIn(id int) meaning {
	switch {
	case id == 46:
		return duration
	case id >= 14 && id <= 17, id == 22, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58:
		return date
	}
	return quantity
}

var (
	elapsedUnit = lazy.Regexp(`\[(h+|m+|s+)\]`)
	literalPart = lazy.Regexp(`"[^"]*"|[\\_*].|\[[^\]]*\]`)
)

func meaningOfCode(code string) meaning {
	code = strings.ToLower(code)
	switch fields := literalPart().ReplaceAllString(code, ""); {
	case elapsedUnit().MatchString(code):
		return duration
	case !strings.ContainsAny(fields, "#?") && (strings.ContainsAny(fields, "yd") || strings.Contains(fields, "mmm")):
		return date
	}
	return quantity
}
