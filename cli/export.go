package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/table"
	"mcploupe/result"
)

// printTables writes the tables of a page. A page that has none goes to stderr, so that it is not lost.
func (c *command) printTables(ctx context.Context, p page.Page) error {
	var sheets []table.Sheet
	for _, item := range p {
		for _, block := range item.Content.Layout(ctx, render.Size{}) {
			if exporter, ok := block.(table.Exporter); ok {
				sheets = append(sheets, exporter.Sheet())
			}
		}
	}
	if len(sheets) == 0 {
		c.tell(p)
		return &result.Failure{Cause: fmt.Sprintf("There is no table in this to write as %s.", c.format)}
	}
	if c.format == csvFormat { // it holds one table: the first list, if there is one
		chosen := max(0, slices.IndexFunc(sheets, func(s table.Sheet) bool { return !s.IsFields }))
		if len(sheets) > 1 {
			c.warn(fmt.Sprintf("CSV holds one of the %d tables in this. --output markdown or json has them all.", len(sheets)))
		}
		return outputError(ctx, sheets[chosen].WriteCSV(c.Out))
	}
	var err error
	for i, sheet := range sheets {
		if i > 0 && err == nil {
			_, err = io.WriteString(c.Out, "\n")
		}
		err = errors.Join(err, sheet.WriteMarkdown(c.Out))
	}
	return outputError(ctx, err)
}
