package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"mcploupe/render"
	"mcploupe/render/outline"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
)

// printTables writes the tables of a page. A page that has none goes to stderr, so that it is not lost.
func (p *printer) printTables(ctx context.Context, content page.Page) error {
	var exports []table.Export
	for _, item := range content {
		exports = append(exports, exportsOf(ctx, item)...)
	}
	if len(exports) == 0 {
		p.tell(content)
		return &result.Failure{Cause: fmt.Sprintf("There is no table in this to write as %s.", p.flags.format)}
	}
	if slices.ContainsFunc(exports, func(s table.Export) bool { return s.IsPart }) {
		return &result.Failure{Cause: "Nothing was exported, since only the first rows of the table can be read."}
	}
	if p.flags.format == csvFormat { // it holds one table: the first list, if there is one
		chosen := max(0, slices.IndexFunc(exports, func(s table.Export) bool { return !s.IsFields }))
		if len(exports) > 1 {
			p.warn(fmt.Sprintf("CSV holds one of the %d tables in this. --output markdown or json has them all.",
				len(exports)))
		}
		exports = exports[chosen : chosen+1]
	}
	var err error
	for i, export := range exports {
		if i > 0 && err == nil {
			_, err = io.WriteString(p.Out, "\n")
		}
		write := export.WriteMarkdown
		if p.flags.format == csvFormat {
			write = export.WriteCSV
		}
		err = errors.Join(err, write(p.Out))
		for _, remark := range export.Remarks() {
			p.warn(remark)
		}
	}
	return outputError(ctx, err)
}

// untabled returns how many of a result's parts an export of its tables has nothing of.
func untabled(ctx context.Context, r *result.Result, content page.Page) int {
	tabled := map[*result.Part]bool{}
	for _, item := range content {
		tabled[item.Part] = tabled[item.Part] || len(exportsOf(ctx, item)) > 0
	}
	count := 0
	for _, section := range outline.Of(r).WithoutRepeatedData(r).Sections {
		if section.Origin == outline.FromContent && !tabled[section.Part] {
			count++
		}
	}
	return count
}

func exportsOf(ctx context.Context, item page.Item) (exports []table.Export) {
	for _, block := range item.Content.Layout(ctx, render.Size{}) {
		if exporter, ok := block.(table.Exporter); ok {
			exports = append(exports, exporter.Export())
		}
	}
	return exports
}
