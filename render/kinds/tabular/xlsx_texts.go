package tabular

import (
	"errors"

	"github.com/xuri/excelize/v2"
)

// A textCursor goes down a sheet's formatted texts.
type textCursor struct {
	workbook *workbook
	rows     *excelize.Rows
	// as1900 is nil unless dates count from 1904. excelize then adds those four years to durations too.
	as1900 *excelize.Rows
	number int
}

// shownRow is the texts of a row, and how many rows that do not exist were skipped to reach it.
type shownRow struct {
	texts, textsAs1900 []string
	skipped            int
}

func (w *workbook) newTextCursor(name string) (*textCursor, error) {
	c := &textCursor{workbook: w}
	var err error
	c.rows, err = w.book.Rows(name)
	if err == nil && w.formats.is1904 {
		c.as1900, err = w.book.Rows(name)
	}
	return c, err
}

func (c *textCursor) close() {
	_ = c.rows.Close() // there is no temporary file
}

// at returns the row of a number, which is past that of the row before.
func (c *textCursor) at(number int) (shown shownRow, err error) {
	shown.skipped = number - c.number - 1
	for ; c.number < number && err == nil; c.number++ {
		c.rows.Next()
		shown.texts, err = c.rows.Columns()
		if c.as1900 != nil && err == nil {
			c.as1900.Next()
			shown.textsAs1900, err = c.columnsAs1900()
		}
	}
	return shown, err
}

func (c *textCursor) columnsAs1900() ([]string, error) {
	book := c.workbook.book
	before := book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(false)})
	texts, err := c.as1900.Columns()
	return texts, errors.Join(before, err, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
}
