package table

import (
	"fmt"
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
		{"an object is fields", `{"z":150.50,"a":9007199254740993,"in":{"ok":true,"tags":["x",1]},"none":null,"blank":"","list":[]}`, `
z       │ 150.50
a       │ 9007199254740993
in.ok   │ true
in.tags │ x, 1
none    │ null
blank   │ ""
list    │ []`},
		{"a list is the union of its keys", `[{"city":"Oslo","temp":-3},{"rain":true,"city":"東京","at":{"h":9}},{"temp":10.50,"city":null}]`, `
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
		if got := "\n" + draw(t, Of(jsondoc.MustParse(c.json), ""), 0); got != c.want {
			t.Errorf("%s: got%s\nwant%s", c.name, got, c.want)
		}
	}
}

func TestAPipeGetsEveryCellWhole(t *testing.T) {
	long := strings.Repeat("x", 5000)
	got := draw(t, Of(jsondoc.MustParse(`[{"a":"`+long+`","b":1},{"a":"y","b":2}]`), ""), 0)
	if !strings.Contains(got, long) || len(got) > 6000 {
		t.Errorf("got %d bytes: %.200s", len(got), got)
	}
}

func TestLongFieldsWrapOnTheScreen(t *testing.T) {
	want := "note │ one two\n     │ three\n     │ four"
	if got := draw(t, Of(jsondoc.MustParse(`{"note":"one two three\nfour"}`), ""), 16); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRowsThatShareNoKeysDoNotMakeASquare(t *testing.T) {
	rows := make([]string, 2000)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"key%d":%d}`, i, i)
	}
	got := draw(t, Of(jsondoc.MustParse("["+strings.Join(rows, ",")+"]"), ""), 0)
	if !strings.HasSuffix(got, "[1999].key1999 │ 1999") || len(got) > 100_000 {
		t.Errorf("got %d bytes", len(got))
	}
}
