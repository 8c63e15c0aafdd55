package teatest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcploupe/app"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
)

func TestADestructiveToolCanBeAllowedUntilQuitting(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("void_order").Press("1001", "enter", "enter").See("a always for this tool, until I quit")
	j.Press("a").See("Order 1001 for Platform Four is void")
	j.Press("r").See("no open order 1001", "History 2")
}

func TestLeavingAServerAsksThoughAPreviewIsLoadingToo(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.Open("held").Press("enter").See("Waiting for the server")
	j.Press("esc", "1", "j").See("› held read", "Waiting for the server")
	j.Press("@", "demo", "enter").See("Leave this server")
}

func TestAPreviewStopsAt8MiBAndEnterReadsItWhole(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "a.bin"), func(w io.Writer) error {
		_, err := io.Copy(w, faulty.Noise(30_000_000))
		return err
	})
	writeFile(t, filepath.Join(folder, "b.text"), content("the small one"))
	j := launchFaulty(t, "-folder", folder)
	j.See("The preview stopped at 8 MiB").Press("j").See("the small one")
	if saved, _ := filepath.Glob(filepath.Join(j.saveDir, "*", "*.bin")); len(saved) > 0 {
		t.Errorf("%v was saved", saved)
	}
	j.Press("k", "enter").See("30 MB", `a-\w+\.bin`)
}

func TestALargeCSVIsSortedSummedAndExportedWhole(t *testing.T) {
	// Not in parallel, since it needs the processors.
	const count = 30_000
	folder, exported := t.TempDir(), filepath.Join(t.TempDir(), "all.csv")
	writeFile(t, filepath.Join(folder, "a.csv"), func(w io.Writer) error {
		_, err := io.WriteString(w, "Sales\nn,pad\n")
		for n := count; n > 0 && err == nil; n-- {
			_, err = fmt.Fprintf(w, "%d,%s\n", n, strings.Repeat("x", 300))
		}
		return err
	})
	open := func() *journey {
		j := launchFaulty(t, "-folder", folder)
		j.See("a.csv").Press("enter").See(`only the first [\d,]+ rows`)
		return j
	}
	open().Press("s").See(`› +1 │ x`, "!only the first [\\d,]+ rows")
	open().Press("S").See("count +30,000", "sum +450015000")
	open().Press("/", "n=1", "enter").See("1 of 30,000 rows")
	open().Press("0", "ctrl+s", exported, "enter").See("Not exported: the line “Sales”")
	if text, _ := os.ReadFile(exported); bytes.Count(text, []byte("\n")) != count+1 {
		t.Errorf("the export has %d lines", bytes.Count(text, []byte("\n")))
	}
}

func TestAFailureOnASlideLooksLikeOne(t *testing.T) {
	t.Parallel()
	s := newSetup(t, faultyTarget("-tools-only"))
	client := app.NewClient(s.config)
	for label, arguments := range map[string]jsondoc.Value{
		"1-down":    jsondoc.NewFacts("result", `{"content":[{"type":"text","text":"It is down."}],"isError":true}`),
		"2-garbled": jsondoc.NewFacts("result", `{"content":[{"type":"image","mimeType":"image/png","data":"!!"}]}`),
		"3-cut": jsondoc.NewFacts("result",
			`{"content":[{"type":"image","mimeType":"image/png","data":"iVBORw0KGgoAAAAN"}]}`),
		"4-stale": jsondoc.MustParse(`{"result":5}`),
	} {
		err := client.SaveCall(label, &app.Entry{Key: app.Key{Kind: app.Tool, ID: "answer"}}, arguments, nil, false)
		if err != nil {
			t.Fatal(err)
		}
	}
	j := s.launch(t)
	j.See("Tools 9").Until("the calls are loaded", func() bool {
		j.Press("P")
		return strings.Contains(j.Text(), "space begin")
	})
	j.Press("space").See("✕ The tool reported an error", "It is down")
	j.Press("space").See("✕ The file arrived garbled", "cannot be shown")
	j.Press("space").See("✕ The file will not open properly", "cut short")
	j.Press("space").See("✕ It was not sent", "result: it must be string")
}

func TestTheGalleryCountsWhatItCouldNotCheckApart(t *testing.T) {
	t.Parallel()
	folder := flagFolder(t, 1)
	writeFile(t, filepath.Join(folder, "a.opaque"), content("\x01\x02"))
	j := launchFaulty(t, "-folder", folder)
	j.See("200×100").Press("6", "enter").See("1 checked · 1 unchecked", `\? unchecked`, "It was decoded")
	j.Press("l").See("Not checked: mcploupe cannot decode")
}
