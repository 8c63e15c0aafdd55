package teatest

import (
	"path/filepath"
	"testing"

	"mcploupe/mcpconn"
)

func (j *journey) end() {
	j.Press("esc", "esc", "q")
	<-j.quit
}

func TestHistoryOutlastsARestart(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{Demo: true})
	j := s.launch(t)
	j.Open("logo.png").See("384×384")
	j.Open("render_chart").Press("space", "ctrl+r").See("900×500")
	j.end()

	j = s.launch(t)
	j.See("History 2").Press("4").See("render_chart Q1", "900×500", "▀▀▀").Press("o")
	j.hasOpened(j.saved("render_chart-*.png"))
	j.Press("[").See("Request", `\d m?s`, "quarter │ Q1")
	j.Press("j").See("384×384")
	j.Open("render_chart").See("● Q1")
	j.Press(":").See("● Q1") // a choice takes printable keys
	j.Press("esc", ":", "clear the history", "enter", "y").See("history is cleared", "!History 2")
	j.end()
	s.launch(t).See("● connected", "coffee roastery", `!History \d`)
}

func TestChangingOneValueAndComparing(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-schema", `{"properties":{"a":{"type":"integer"},"b":{"type":"string"}}}`)
	j.Open("echo").Press("1", "enter", "x", "up", "ctrl+r").See(sent(`{"a":1,"b":"x"}`))
	j.Press("e", "0", "enter").See(sent(`{"a":10,"b":"x"}`))
	j.Press("c").See("echo › changes", `- +"a": 1 `, `\+ +"a": 10`, `(?s)Result.*- .*got.*\+ .*got`)
	j.Press("esc", "r").See("History 3", "c compare").Press("c").See(`(?s)Arguments.*The same.*Result.*The same`)
	j.Press("4", "G").See(sent(`{"a":1,"b":"x"}`)).Press("m", "g").See("◆", sent(`{"a":10,"b":"x"}`)).Press("c").
		See(`\+ +"a": 10`)
}

func TestASavedCallRunsFromThePalette(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{Demo: true})
	j := s.launch(t)
	j.Open("get_user").Press("43", "enter").See("Platform Four")
	j.Press("yc")
	j.hasCopied(`mcploupe call get_user --args '{"user_id":43}' --demo`)
	j.Press("b", "ctrl+u", "station", "enter").See("Saved the call station")
	j.Press("b", "ctrl+u", "station", "enter").See("This server already has a call named station").Press("n")
	j.end()

	j = s.launch(t)
	j.See("Tools 8", "History 1").Press(":", "station").See("Run station").Press("enter").
		See("Platform Four", "History 2")
}

func TestAPasswordIsNeitherShownNorStored(t *testing.T) {
	t.Parallel()
	s := newSetup(t, faultyTarget("-schema",
		`{"required":["pin"],"properties":{"user":{"type":"string"},"pin":{"type":"string","format":"password"}}}`))
	j := s.launch(t)
	j.Open("echo").Press("a", "tab", "hunter2").See("•••••••", "!hunter").Press("enter").
		See(sent(`{"user":"a","pin":"hunter2"}`))
	j.end()

	j = s.launch(t)
	j.See("History 1", "Tools 9").Press("4").See(sent(`{"user":"a","pin":"***"}`))
	j.Press("r").See("pin was not stored", "user +a", "History 1")
	j.end()

	j = s.launch(t)
	j.See("History 1").Open("echo").See(`› pin \* +not stored`).Press("ctrl+r").See("fill it in again", "History 1")
	j.Press("x", "ctrl+r").See(sent(`{"user":"a","pin":"x"}`))
}

func TestNoHistoryKeepsNone(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{Demo: true})
	s.config.NoHistory = true
	j := s.launch(t)
	j.Open("get_user").Press("enter").See("Harbour Street", "History 1")
	j.end()
	if files, _ := filepath.Glob(filepath.Join(s.config.DataDir, "*")); len(files) > 0 {
		t.Errorf("it wrote %v", files)
	}
}
