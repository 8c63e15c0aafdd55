package teatest

import (
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcploupe/mcpconn"
	"mcploupe/persist/recording"
)

func flags(t *testing.T, count int) string {
	folder := t.TempDir()
	for i := range count {
		writeFile(t, filepath.Join(folder, fmt.Sprintf("flag-%04d.png", i)), func(w io.Writer) error {
			return png.Encode(w, flag(40+i%100, 30+i/100))
		})
	}
	return folder
}

func TestFindingsShowBesideTheirPart(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("faulty-mislabelled.png").See(`(?s)Content 0.*▲ mime-mismatch: It is declared as image/png.*▀▀▀`)
	j.Open("sales_by_region").Press("ctrl+r").See("✓ matches outputSchema", "!▲ ")
}

func TestTheGalleryAsksOnlyAboutWhatIsNew(t *testing.T) {
	t.Parallel()
	folder := flags(t, 3)
	writeFile(t, filepath.Join(folder, "half.png"), content("\x89PNG\r\n\x1a\n\x00\x00"))
	writeFile(t, filepath.Join(folder, "kills.crash"), content(""))
	s := newSetup(t, faultyTarget("-folder", folder))
	j := s.launch(t)
	j.See("Resources 5").Press("6").See("check 5 resources").Press("enter").
		See("5 checked · 2 errors", "▲ corrupt", "▲ read-failed", "!Reading").seeFlag()
	j.Press("a", "x", "wrong way round", "enter").See("✓ good", "✕ bad", "3 of 5", "1 marked good · 1 marked bad")
	j.Press("f").See("only the problems", "!flag-0000", "flag-0001", "half.png", "of 3").Press("g").
		See("wrong way round")
	j.Press("enter").See("Gallery › flag-0001.png", "41×30").Press("space").See("Gallery › half.png", "It is damaged").
		Press("esc").See("2 of 3")

	path := filepath.Join(t.TempDir(), "report.html")
	j.Press("ctrl+s", "ctrl+u", path, "enter").See("Saved ")
	page, _ := os.ReadFile(path)
	if !strings.Contains(string(page), "Marked bad: wrong way round") ||
		!strings.Contains(string(page), "3 of 5 items need a look") {
		t.Errorf("%.3000s", page)
	}

	writeFile(t, filepath.Join(folder, "flag-0001.png"), func(w io.Writer) error { return png.Encode(w, flag(77, 7)) })
	j = s.launch(t)
	j.See("Resources 5").Press("6", "/", "flag", "enter").
		See("3 checked", "1 judged before", "!flag-0000", "flag-0001", "!✕ bad")
	j.Press("f").See("flag-0000", "✓ good")
}

func TestTheGalleryDrawsOnlyWhatIsInView(t *testing.T) {
	// Not in parallel, since it needs the processors.
	j := launchFaulty(t, "-folder", flags(t, 600))
	j.See("Resources 600").Press("6", "enter").See("600 checked · 0 errors").Press("G").
		See("flag-0599", "600 of 600", "!│ …").seeFlag()
	j.Press("k", "h").See("594 of 600").Click("flag-0597").See("598 of 600")
}

func TestChosenHistoryBecomesAReport(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{Demo: true})
	j := s.launch(t)
	j.Open("render_chart").Press("ctrl+r").See(`\(Image\)`)
	j.Open("get_user").Press("42", "ctrl+r").See("StructuredContent")
	j.Open("chime.wav").See("kHz", "History 3").Until("all is stored", func() bool {
		records, _ := filepath.Glob(filepath.Join(s.config.DataDir, "history", "*", "*.jsonl"))
		return len(records) == 3
	})

	path := filepath.Join(t.TempDir(), "report.html")
	s.launch(t).See("History 3", "Tools 8").Press("4", "space", "j", "space").See(`(?s)■.*■`).
		Press("E", "ctrl+u", path, "enter").See("Saved ")
	page, _ := os.ReadFile(path)
	if !strings.Contains(string(page), "<audio") || !strings.Contains(string(page), "<img") ||
		strings.Contains(string(page), "user_id") {
		t.Errorf("%.3000s", page)
	}
}

func TestPresentingSavedCallsAndThenTheirRecording(t *testing.T) {
	t.Parallel()
	s, path := newSetup(t, mcpconn.Target{Demo: true}), filepath.Join(t.TempDir(), "tour.loupe")
	j := s.launch(t)
	j.See("● connected").Press("P").See("nothing to present")
	j.Open("sales_by_region").Press("ctrl+r").See("StructuredContent").Press("b", "2-sales", "enter").
		See("Saved the call")
	j.Open("render_chart").Press("ctrl+r").See(`\(Image\)`).Press("b", "ctrl+u", "10 the chart", "enter").
		See("no spaces").Press("ctrl+u", "10-the-chart", "enter").See("Saved the call 10")

	var err error
	s.config.Recorder, err = recording.NewWriter(path)
	if err != nil {
		t.Fatal(err)
	}
	hidden := []string{
		"!Content 0", "!StructuredContent", "!image/png", "!\\.png", "!2026-07-28", "!built in", "!demo://",
	}
	present := func(j *journey) {
		j.Press("P").See("Juniper Roasters", "1 +Sales", "2 +The chart", "space begin")
		j.Press("space").See(append(hidden, "1 of 2", "North")...).Press("space").
			See(append(hidden, "2 of 2", "▀▀▀")...)
		j.Press("left").See("1 of 2", "North").Press("esc").See("Tools 8")
	}
	j = s.launch(t)
	j.See("◉ recording", "Tools 8", "coffee roastery", "History 2")
	present(j)
	j.See("History 4").Until("both are recorded", func() bool {
		text, _ := os.ReadFile(path)
		return strings.Contains(string(text), `"label":"10-the-chart"`) && strings.HasSuffix(string(text), "}\n")
	})

	j = newSetup(t, mcpconn.Target{Replay: path}).launch(t)
	j.See("REPLAY", "no server", "coffee roastery", "Tools 8").Press("j").See("not in this recording")
	present(j)
	j.Press("/", "render_chart", "enter").See("Recorded calls of render_chart", "10-the-chart").Press("enter").
		See(`\(Image\)`, "▀▀▀")
	j.Press("esc", "/", "get_user", "enter", "41", "ctrl+r").See("not in this recording")
}

func TestACellThatBreaksTheOutputSchemaIsMarked(t *testing.T) {
	t.Parallel()
	const schemas = `{"type":"object"},"outputSchema":{"properties":{"total":{"minimum":0},` +
		`"rows":{"items":{"properties":{"n":{"type":"integer"}}}}}}`
	j := launchFaulty(t, "-schema", schemas)
	j.Open("echo").Press("ctrl+t", "ctrl+u").
		Paste(`{"result":"{\"structuredContent\":{\"total\":-1,\"rows\":[{\"n\":1,\"m\":1},{\"n\":\"two\",` +
			`\"m\":2}]}}"}`).Press("ctrl+r")
	j.See(`output-schema: structuredContent.rows\[1\].n`, "total │ -1◂", `two◂│ 2`, "!1 *◂│")
}
