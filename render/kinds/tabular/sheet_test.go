package tabular

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/filetype"
)

func sourceOf(t *testing.T, mime string, content []byte) doc.Source {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return doc.FromFile(&result.File{Path: path, Size: int64(len(content)), MIME: mime}, "", "")
}

func tableOf(t *testing.T, open doc.Opener, source doc.Source) *table.Table {
	t.Helper()
	document, err := open(t.Context(), source, nil)
	if err != nil {
		t.Fatal(err)
	}
	blocks := document.Views[0].Content.Layout(t.Context(), render.Size{Width: 80})
	return blocks[len(blocks)-1].(*table.Table)
}

// column returns a column's cells as they are shown, after a query.
func column(t *testing.T, rows *table.Table, query table.Query, index int) string {
	rows.Apply(rows.Ask(query)(t.Context()))
	var texts []string
	for cells := range rows.Export().Rows {
		texts = append(texts, cells[index].Text())
	}
	return strings.Join(texts, " | ")
}

func summary(rows *table.Table) (text string) {
	_, lines := rows.Summary()
	for _, line := range lines {
		text += strings.Join(strings.Fields(line.String()), " ") + "\n"
	}
	return text
}

func TestTheHeaderIsFound(t *testing.T) {
	for text, want := range map[string]string{
		"region,2023,2024,\nnorth,1,2,a\nsouth,3,4,b\n":          "region 2023 2024 (4)",
		"region,2023,2024,\nnorth,n/a,n/a,a\nsouth,3,4,b\n":      "region 2023 2024 (4)",
		"region,2024-01-01,\nnorth,1,a\nsouth,3,b\n":             "region 2024-01-01 (3)",
		",2023,\nnorth,1,a\nsouth,3,b\n":                         "(1) 2023 (3)",
		"name,,,,score\na,1,2,3,4\nb,1,2,3,4\n":                  "name (2) (3) (4) score",
		"name,2023,\nann,yes,no\nbob,no,no\n":                    "name 2023 (3)",
		"Sales\n\nregion,2023,2024,\nnorth,1,2,a\nsouth,3,4,b\n": "region 2023 2024 (4)",
		"Exported,2024-01-01\nregion,2023,2024\na,1,2\nb,3,4\n":  "region 2023 2024",
		"Rows,2,\nname,n,note\nann,1,x\nbob,2,y\n":               "name n note",
	} {
		header := tableOf(t, OpenCSV, doc.FromText(text, "", "text/csv")).Export().Header
		if got := strings.Join(header, " "); got != want {
			t.Errorf("%q has the header %q", text, got)
		}
	}
}

func TestALargeFileIsReadWholeOnRequest(t *testing.T) {
	padding := strings.Repeat("x", 300)
	const count = 30_000
	for mime, text := range map[string]string{
		"text/csv": "n,pad\n" + strings.Repeat("1,"+padding+"\n", count),
		jsonLines:  strings.Repeat(`{"n":1,"pad":"`+padding+`"}`+"\n", count),
	} {
		open := map[string]doc.Opener{"text/csv": OpenCSV, jsonLines: OpenJSON}[mime]
		part := tableOf(t, open, sourceOf(t, mime, []byte(text)))
		if !part.IsPart() || part.Rows() >= count {
			t.Fatalf("%s: it has %d rows at once", mime, part.Rows())
		}
		reports := 0
		whole, err := part.Whole(t.Context(), func(float64) { reports++ })
		if err != nil || whole.IsPart() || reports == 0 || !strings.Contains(summary(whole), "sum 30000\n") {
			t.Fatalf("%s: %v after %d reports", mime, err, reports)
		}

		tooLarge := sourceOf(t, mime, []byte(text))
		tooLarge.Size = doc.MaxWholeText + 1
		if _, err := tableOf(t, open, tooLarge).
			Whole(t.Context(), ignoreProgress); !strings.Contains(fmt.Sprint(err), "128 MiB") {
			t.Errorf("%s: past the limit, %v", mime, err)
		}
	}
}

func TestAWorkbookShowsItsFormatsAndCountsItsValues(t *testing.T) {
	book := excelize.NewFile()
	errs := []error{book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})}
	for i, cells := range [][]any{
		{"price", "day", "took", "total"}, {900, 44926, 1.5}, {12000, 44600, 0.25}, {85.1, 44800, 1},
	} {
		errs = append(errs, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &cells))
	}
	for name, code := range map[string]string{"A": `"$"#,##0.00`, "B": "d/m/yyyy", "C": "[h]:mm:ss"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		errs = append(errs, err, book.SetCellStyle("Sheet1", name+"2", name+"4", style))
	}
	errs = append(errs, book.SetCellFormula("Sheet1", "D2", "A2*2"), book.SetCellFormula("Sheet1", "D6", "SUM(D2:D4)"))
	written, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	rows := tableOf(t, OpenXLSX, sourceOf(t, filetype.XLSX, written.Bytes()))
	if got := summary(rows); !strings.Contains(got, "sum 12985.1\n") {
		t.Errorf("the summary is\n%s", got)
	}
	for _, c := range []struct {
		query  table.Query
		column int
		want   string
	}{
		{table.Query{}, 2, "36:00:00 | 6:00:00 | 24:00:00 | "},
		{table.Query{}, 3, "=A2*2 |  |  | =SUM(D2:D4)"},
		{table.Query{SortedBy: 1}, 0, "$85.10 | $900.00 | $12,000.00 | "},
		{table.Query{SortedBy: 2}, 1, "9/2/2026 | 28/8/2026 | 1/1/2027 | "},
		{table.Query{Filter: "price>100"}, 0, "$900.00 | $12,000.00"},
		{table.Query{Filter: "price=$900.00"}, 0, "$900.00"},
		{table.Query{Filter: "price>$1,000"}, 0, "$12,000.00"},
		{table.Query{Filter: "took>24:00:00"}, 2, "36:00:00"},
		{table.Query{Filter: "took<50%"}, 2, "6:00:00"},
		{table.Query{Filter: "day>2/1/2026"}, 1, ""},
		{table.Query{Filter: "day>=2026-03"}, 1, "1/1/2027 | 28/8/2026"},
	} {
		if got := column(t, rows, c.query, c.column); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.query, got, c.want)
		}
	}
}
