package teatest

import (
	"os"
	"path/filepath"
	"testing"
)

func rows(t *testing.T, count string) *journey {
	j := launchFaulty(t)
	j.Open("rows").Press(count, "enter").See(`n │ label +│ +price │ stock\.shelf │ stock\.low │ tags`)
	return j
}

func TestWorkingInATable(t *testing.T) {
	t.Parallel()
	j := rows(t, "500")
	j.Press("G").See(`n │ label`, "› 499 │ item 499") // the header stays
	j.Press("ll", "ss").See("price ↓", `› +\d+ │ item \d+ +│ 99\d\d\.\d\d`)
	j.Press("/", "shelf=s3 n<20", "enter").See("4 of 500 rows", `(?s)› +3 │.* 8 │.* 13 │.* 18 │`)
	j.Press("S").See("count +4", "distinct +4", "min +2704.18", "max +3775.03", "sum +12958.42", "▆▆▆").Press("esc")
}

func TestCopyingAndDrilling(t *testing.T) {
	t.Parallel()
	j := rows(t, "3")
	j.Press("l", "j", "ll", "yy")
	j.hasCopied("7907.01")
	j.Press("l", "yp")
	j.hasCopied("items[1].stock.shelf")
	j.Press("$", "enter").See(`rows › items\[1\]\.tags`, "value").Press("esc", "0", "enter").
		See(`rows › items\[1\] `, `stock\.low +│ false`)
	j.Press("esc", "yr").Until("copied the row", func() bool {
		return len(j.clipboard()) > 60 && j.clipboard()[:11] == "{\n  \"n\": 1,"
	})
}

func TestNullMissingAndEmptyLookDifferent(t *testing.T) {
	t.Parallel()
	launchFaulty(t).Open("answer").Press(`{"structuredContent":[{"a":null,"b":"","d":"null"},{"c":[]}]}`, "enter").
		See(`null │ "" │ "null" │ ·`, `· │ ·  │ ·      │ \[\]`)
}

func TestTheTreeFolds(t *testing.T) {
	t.Parallel()
	j := rows(t, "300")
	j.Press("]]").See(`\[Tree\]`, "▾ items", `▸ 0  \{"n":0`)
	j.Press("j", "l").See("▾ 0", "label  item 0").Press("jjjj", "enter").See("shelf  s0")
	j.Press("j", "yp")
	j.hasCopied("items[0].stock.shelf")
	j.Press("hhhh").See("› +▸ 0", "!label  item").Press("hh").See("▸ items", "!▸ 0")
}

func TestAnExportIsWhatIsShownAndAsksBeforeReplacing(t *testing.T) {
	t.Parallel()
	j, path := rows(t, "3"), filepath.Join(t.TempDir(), "out.csv")
	export := func(path string) *Screen { return j.Press("ctrl+s", "ctrl+u").Paste(path).Press("enter") }
	holds := func(want string) {
		t.Helper()
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("the file has %q", got)
		}
	}
	j.Press("ss", "$", "---").See("3 hidden")
	export(path).See("Saved ")
	const first = "\ufeffn,label,price\n2,item 2,5841.02\n1,item 1,7907.01\n0,item 0,0.00\n"
	holds(first)
	j.Press("/", "7907", "enter").See("1 of 3 rows")
	export(path).See("already").Press("n").See("!already")
	holds(first)
	export(path).See("already").Press("y").See("Saved ")
	holds("\ufeffn,label,price\n1,item 1,7907.01\n")
	export(path+".xls").See("must end in", "out.csv.xls").Press("esc").See("!must end in")
	j.Press("esc", "=").See("stock.shelf", "item 2", "!hidden")
}
