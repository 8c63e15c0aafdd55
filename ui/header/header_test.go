package header_test

import (
	"strings"
	"testing"

	"mcploupe/teatest/rig"
	"mcploupe/ui/header"
)

func TestALostConnectionGetsALineAndANarrowWindowOneTab(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	h := header.Header{
		Host: r.Host, Tabs: []header.Tab{{Name: "Tools", Count: "8"}, {Name: "Log"}}, Current: 1, Screen: rig.Size,
	}
	if index, found := h.TabAt(13, 1); !found || index != 1 || !strings.Contains(h.Lines()[0].String(), "● connected") {
		t.Errorf("got the tab %d in %q", index, h.Lines())
	}
	r.Workspace.Client.Close()
	r.Until(func() bool { return r.Workspace.Connection.Failure() != nil })
	if lines := h.Lines(); len(lines) != 3 || h.Height() != 3 || !strings.Contains(lines[2].String(), "r reconnect") {
		t.Errorf("got %q", lines)
	}
	h.Screen.Width = 12
	if tabs := strings.TrimSpace(h.Lines()[1].String()); tabs != "2 Log" {
		t.Errorf("got %q", tabs)
	}
}
