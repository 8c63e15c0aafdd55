package table

import (
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

func draw(t *testing.T, content render.Content, width int) string {
	t.Helper()
	var lines []string
	for _, block := range content.Layout(t.Context(), render.Size{Width: width, Height: 20}) {
		for i := range block.Len() {
			lines = append(lines, strings.TrimRight(block.Line(i, width).String(), " "))
		}
	}
	return strings.Join(lines, "\n")
}

func TestShapes(t *testing.T) {
	for _, c := range []struct{ name, json, want string }{
		{"an object is fields",
			`{"z":150.50,"a":9007199254740993,"in":{"ok":true,"tags":["x",1]},"none":null,"blank":"","list":[]}`, `
z       │ 150.50
a       │ 9007199254740993
in.ok   │ true
in.tags │ x, 1
none    │ null
blank   │ ""
list    │ []`},
		{"a list is the union of its keys",
			`[{"city":"Oslo","temp":-3},{"rain":true,"city":"東京","at":{"h":9}},{"temp":10.50,"city":null}]`, `
city │  temp │ rain │ at.h
─────┼───────┼──────┼─────
Oslo │    -3 │      │
東京 │       │ true │    9
null │ 10.50 │      │`},
		{"a wrapper's fields come first", `{"rows":[{"a":1}],"unit":"EUR"}`, `
unit │ EUR

rows  1 row
a
─
1`},
		{"scalars and objects mixed", `["x",{"a":1}]`, `
value │ a
──────┼──
x     │
      │ 1`},
		{"lists of lists", `[[1,"a"],[2,"b"]]`, `
0 │ 1
──┼──
1 │ a
2 │ b`},
		{"a scalar", `1e400`, "\n1e400"},
		{"nothing", `{}`, "\n{}"},
	} {
		if got := "\n" + draw(t, Of(jsondoc.MustParse(c.json)), 0); got != c.want {
			t.Errorf("%s: got%s\nwant%s", c.name, got, c.want)
		}
	}
}

func TestAPipeGetsEveryCellWhole(t *testing.T) {
	long := strings.Repeat("x", 5000)
	got := draw(t, Of(jsondoc.MustParse(`[{"a":"`+long+`","b":1},{"a":"y","b":2}]`)), 0)
	if !strings.Contains(got, long) || len(got) > 6000 {
		t.Errorf("got %d bytes: %.200s", len(got), got)
	}
}

func TestLongFieldsWrapOnTheScreen(t *testing.T) {
	want := "note │ one two\n     │ three\n     │ four"
	if got := draw(t, Of(jsondoc.MustParse(`{"note":"one two three\nfour"}`)), 16); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRowsThatShareNoKeysDoNotMakeASquare(t *testing.T) {
	rows := make([]string, 2000)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"key%d":%d}`, i, i)
	}
	got := draw(t, Of(jsondoc.MustParse("["+strings.Join(rows, ",")+"]")), 0)
	if !strings.HasSuffix(got, "[1999].key1999 │ 1999") || len(got) > 100_000 {
		t.Errorf("got %d bytes", len(got))
	}
}

func tableOf(json string) *Table { return Of(jsondoc.MustParse(json)).(*Table) }

func arranged(t testing.TB, table *Table, query Query) string {
	table.Apply(table.Ask(query)(t.Context()))
	var cells []string
	for row := range table.Export().Rows {
		cells = append(cells, row[0].Raw())
	}
	return strings.Join(cells, " ")
}

func TestSortIsExactAndStable(t *testing.T) {
	table := tableOf(`[{"n":"b"},{"n":9007199254740993},{"n":null},{"n":1e400},{"n":-0.5},{"x":1},` +
		`{"n":9007199254740992},{"n":10},{"n":1.0e1},{"n":9},{"n":"A"},{"n":-2},{"n":0.0}]`)
	if got, want := arranged(t, table,
		table.NextSort()), `-2 -0.5 0.0 9 10 1.0e1 9007199254740992 9007199254740993 1e400 "A" "b" null `; got != want {
		t.Errorf("up: %s", got)
	}
	if got, want := arranged(t, table,
		table.NextSort()), `"b" "A" 1e400 9007199254740993 9007199254740992 10 1.0e1 9 0.0 -0.5 -2 null `; got != want {
		t.Errorf("down: %s", got)
	}
	if got := arranged(t, table, table.NextSort()); !strings.HasPrefix(got, `"b" 9007199254740993 null`) {
		t.Errorf("as sent: %s", got)
	}
}

func TestNumbersCompareAsTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	number := func() string {
		return []string{"", "-"}[random.IntN(2)] + fmt.Sprint(random.IntN(12)*random.IntN(12)) +
			[]string{"", ".0", ".5", ".050", ".001"}[random.IntN(5)] +
			[]string{"", "", "e1", "E-2", "e+0"}[random.IntN(5)]
	}
	for range 5000 {
		a, b := number(), number()
		exactA, _ := new(big.Rat).SetString(a)
		exactB, _ := new(big.Rat).SetString(b)
		if keyA, keyB := numberKey(a), numberKey(b); keyA.compare(&keyB) != exactA.Cmp(exactB) {
			t.Fatalf("%s against %s gave %d", a, b, keyA.compare(&keyB))
		}
	}
}

func TestFilter(t *testing.T) {
	table := tableOf(`[{"id":1,"city":"Oslo","at":{"price":10}},{"id":2,"city":"Köln","at":{"price":9.5}},{"id":3,` +
		`"city":"Los:Oslo"}]`)
	for filter, want := range map[string]string{
		"OSLO": "1 3", "oslo 10": "1", "KÖ": "2", "price>9.5": "1", "at.price<=9.50": "2", "city=oslo": "1",
		"city!=oslo": "2 3", "city:l id>=2": "2 3",
		"los:o": "3", "price>": "1 2 3", "nowhere": "",
	} {
		if got := arranged(t, table, Query{Filter: filter}); got != want {
			t.Errorf("%s: rows %q, want %q", filter, got, want)
		}
	}
}

func TestTheCursorsColumnIsAlwaysWholeInView(t *testing.T) {
	table := tableOf(`[{"first":"aaaaaaaaaaaa","n":123456789012,"long":"` + strings.Repeat("x", 50) + `","last":"z"}]`)
	for _, want := range []string{"123456789012", strings.Repeat("x", 31) + "…", "z"} {
		table.MoveCursor(1, 40)
		if !strings.Contains(table.Line(2, 40).String(), want) || table.Line(1, 40).Width() > 40 {
			t.Errorf("%q lacks %s", table.Line(2, 40), want)
		}
	}
	table.MoveCursor(-1, 60)
	table.ToggleWide()
	if !strings.Contains(table.Line(2, 60).String(), strings.Repeat("x", 50)) {
		t.Errorf("widened: %q", table.Line(2, 60))
	}
}

func TestOnATerminalCellsWrapAndNoneIsLost(t *testing.T) {
	var got []string
	for line := range tableOf(`[{"n":1,"text":"one two three four five"}]`).Wrapped(18) {
		got = append(got, strings.TrimRight(line.String(), " "))
	}
	if want := "n │ text|──┼───────────────|1 │ one two three|  │ four five"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestSummary(t *testing.T) {
	_, lines := tableOf(`[{"n":0.10},{"n":0.20},{"n":0.1},{"n":9007199254740993},{"n":null},{"x":1}]`).Summary()
	got := strings.Join(strings.Fields(draw(t, lines, 0)), " ")
	want := "count 4 null 1 missing 1 distinct 3 min 0.10 max 9007199254740993 sum 9007199254740993.40 0.10 ▆"
	if !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
	_, lines = tableOf(`[1e999999999,1,2,3,4,5,6,7,8,9]`).Summary()
	if !strings.Contains(draw(t, lines, 0), "too many digits") {
		t.Errorf("got %s", draw(t, lines, 0))
	}
}

func TestExportsKeepTextText(t *testing.T) {
	table := tableOf(`[{"hidden":0,"=h":"=1+1","n":-5.50,"s":"-5"},{"=h":" @x","n":null,` +
		`"s":"a;=cmd|\"b\"\n<i>\u001b"},{"=h":"-1+1","s":"+49 30"}]`)
	table.Hide()
	export := table.Export()
	for _, c := range []struct {
		write func(io.Writer) error
		want  string
	}{
		{export.WriteCSV, "'=h,n,s\n'=1+1,-5.50,-5\n' @x,,\"a;'=cmd|\"\"b\"\"\n<i>␛\"\n'-1+1,,'+49 30\n"},
		{export.WriteMarkdown, "| =h | n | s |\n|---|---|---|\n| =1+1 | -5.50 | -5 |\n|  @x | null | " +
			"a;=cmd\\|\"b\"<br>\\<i>␛ |\n| -1+1 |  | +49 30 |\n"},
		{export.WriteJSON, "[\n  {\"=h\":\"=1+1\",\"n\":-5.50,\"s\":\"-5\"},\n  {\"=h\":\" " +
			"@x\",\"n\":null,\"s\":\"a;=cmd|\\\"b\\\"\\n<i>\\u001b\"},\n  {\"=h\":\"-1+1\",\"s\":\"+49 30\"}\n]\n"},
	} {
		var got strings.Builder
		if err := c.write(&got); err != nil || got.String() != c.want {
			t.Errorf("%v, got\n%s\nwant\n%s", err, &got, c.want)
		}
	}
}

func TestATableFitsAnyPaneHoweverItIsArranged(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for range 300 {
		cells := make([]jsondoc.Value, 1+random.IntN(8))
		for i := range cells {
			cells[i] = jsondoc.FromCell(strings.Repeat([]string{"1", "x", "東"}[random.IntN(3)], random.IntN(50)))
		}
		table, width := FromRows(nil, [][]jsondoc.Value{cells}), 3+random.IntN(100)
		for range 20 {
			[]func(){
				func() {
					table.MoveCursor(random.IntN(5)-2, width)
				}, func() { table.Hide() }, table.ShowAll, table.ToggleWide,
				func() { arranged(t, table, table.NextSort()) }, func() { width = 3 + random.IntN(100) },
			}[random.IntN(6)]()
			rule := table.LineWithCursor(1, width)
			if rule.Width() > width || table.LineWithCursor(2, width).Width() > width {
				t.Fatalf("%q is wider than %d", rule, width)
			}
		}
	}
}

func TestNumbersSentAsTextAndValuesWithSpaces(t *testing.T) {
	table := tableOf(`[{"p":"12.50","c":"New York"},{"p":"9.00","c":"York"},{"p":"100","c":"New Delhi"},{"p":"007"}]`)
	for query, want := range map[Query]string{
		{SortedBy: 1}:            `"9.00" "12.50" "100" "007"`,
		{Filter: "p>10"}:         `"12.50" "100"`,
		{Filter: `c="new york"`}: `"12.50"`,
		{Filter: `"w d`}:         `"100"`,
	} {
		if got := arranged(t, table, query); got != want {
			t.Errorf("%v: got %s", query, got)
		}
	}
}
