package teatest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"mcploupe/mcpconn"
)

func TestFirstLook(t *testing.T) {
	t.Parallel()
	s := newSetup(t, mcpconn.Target{Demo: true})
	s.width, s.height = 80, 24
	j := s.launch(t)
	j.See("Juniper Roasters 1.0 · built in · 2026-07-28", `Resources 9\+1`, "Tools 8", "Prompts 1",
		"A small coffee roastery")
	j.Press("i").See("Instructions", "The back office of")
	j.Press("esc", "2", "jj").
		See("Get a customer", "read-only", `user_id  integer · default 42`, "Returns", `balance \*  number`)
	j.Press("]").See(`"readOnlyHint": true`)
	j.Press("?").See("Half a page down").Press("esc").See("!Half a page down")
	j.Press(":", "go to prompts", "enter").See(`coffee \*  string`)
	j.Press("q")
	<-j.quit
}

func TestItOpensOnTheFirstSectionWithEntries(t *testing.T) {
	t.Parallel()
	launchFaulty(t, "-tools-only").See("› echo", "Returns its arguments")
}

func TestListsAreUsableWhileLaterPagesLoad(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-generated=2500", "-page-size=100", "-cursors=gated")
	j.See("Resources 100 ", "loading").Press("G").See("the text of note 96")
	j.Open("release").Press("enter").See("released", "Resources 2,503")
	j.Press("1").See("› note 96", "!loading")
	j.Open("note 2499").See("the text of note 2499")
}

func TestALoopingListIsCutOffWithANotice(t *testing.T) {
	t.Parallel()
	launchFaulty(t, "-cursors=loop").See("Resources 3 ", "never")
}

func TestKeysTypedAheadOfTheFinderAreKept(t *testing.T) {
	t.Parallel()
	launchFaulty(t, "-generated=20000").See("Resources 20,003", "Tools 9").Press("/echo\r\r").See(`got \{\}`)
}

func TestPreviews(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t, "-discover=answer", "-generated=2")
	j.See("2026-07-28", "read number 1")
	j.Press("r").See("read number 2") // although the server allows an hour of caching

	j.Press("j").See("Waiting for the server")
	j.Press("j").See("› large", "9.0 MB", "!Waiting")
	j.Press("j").See("the text of note 0")
	j.Press("p").See("read only with enter").Press("j").See("test://note/1")
	j.Open("release").Press("enter").See("released")
	j.Press("5").See("notifications/cancelled", "read test://note/0", "!read test://noise", "!read test://note/1")
	j.Press("1", "g", "j").See("› held read", "!late answer")
}

func TestALinkInAResultIsRead(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("find_documents").Press("yirgacheffe", "enter").See("Resource link", "go to link")
	j.Press("enter").See("read link").Press("yp")
	j.hasCopied("demo://workshop/roast-profile.json")
	j.Press("enter").See("find_documents › demo://workshop", `first crack +│ 8:35`)
	j.Press("esc").See("Found 1 of 7")
}

func TestTheMouse(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.See(`Resources 9\+1`).Click("Tools 8").Idle().Click("sales_by_region").See("Orders, weight and revenue")
	j.Click("Resources").Idle().Click("logo.png").See("384×384").Click("/demo/")
	j.hasOpened(j.saved("logo-*.png"))
}

func TestServerTextCannotDriveTheTerminal(t *testing.T) {
	t.Parallel()
	j := launchFaulty(t)
	j.See("faulty 0.1␛]0;hijacked␇").Press("i").See("Handle with care.␇")
	j.See("Tools 9").Press("2", "G").See("› xstart␛").Press("enter").See("␛\\[2J", "no arguments").Press("enter").
		See("Content 0", "<U\\+202E>␍end")
	j.Press("]").See(`\\u001b\]0;hijacked`).Press("4").See(`xstart␛`)
	j.Open("crash").Press("enter").See("out of beans start␛").Press("5").See("stderr +panic: out of beans start␛")
	if effects := j.Effects(); len(effects) > 0 {
		t.Errorf("the terminal did %q", effects)
	}
}

func TestWideCharactersKeepTheBordersStraight(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("customers").Press("south", "enter").See("Kissa 小町")
	lines := strings.Split(j.Text(), "\n")
	for _, line := range lines[2 : len(lines)-1] {
		if ansi.StringWidth(line) != 120 {
			t.Errorf("%q is %d wide", line, ansi.StringWidth(line))
		}
	}
}

func TestNothingIsReadWhilePreviewsAreOff(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Idle().Press("p", "j").Idle()
	if saved, _ := filepath.Glob(filepath.Join(j.saveDir, "*", "*.png")); len(saved) > 0 {
		t.Errorf("it saved %v", saved)
	}
	j.Press("p").Idle()
	j.saved("logo-*.png")
}

func TestKeysTypedAheadDoWhatSlowOnesWould(t *testing.T) {
	t.Parallel()
	keys := []string{"/", "sales_by", "enter", "ctrl+r"}
	slow, quick := launchDemo(t).Idle(), launchDemo(t).Idle()
	for _, key := range keys {
		slow.Press(key).Idle()
	}
	quick.Press(keys...).Idle()
	timing := regexp.MustCompile(`─+ \d+ ms|─+ [\d.]+ s`)
	if a, b := timing.ReplaceAllString(slow.Text(), ""), timing.ReplaceAllString(quick.Text(), ""); a != b {
		t.Errorf("slowly:\n%s\nquickly:\n%s", a, b)
	}
}

func TestThePaletteStartsWithWhatIsInView(t *testing.T) {
	t.Parallel()
	launchDemo(t).Idle().Press(":").See("› Next view of a file")
}

func TestCopyingWorksFromTheListBesideAForm(t *testing.T) {
	t.Parallel()
	j := launchDemo(t)
	j.Open("get_user").See("arguments ─").Click("› get_user").Press("y", "p")
	j.hasCopied("get_user")
}
