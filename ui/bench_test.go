package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/render/doc"
)

// BenchmarkKeyToFrame is all that the model does for a key, with a table in view.
func BenchmarkKeyToFrame(b *testing.B) {
	m := newModel(b.Context(), Options{Previews: &doc.Env{}, Config: app.Config{
		Target: mcpconn.Target{Demo: true}, SaveDir: b.TempDir(), DataDir: b.TempDir(), Limits: app.DefaultLimits,
	}})
	defer m.close()
	m.Init()
	press := func(key rune) tea.Msg { return tea.KeyPressMsg{Code: key, Text: string(key)} }
	for _, msg := range []tea.Msg{
		tea.WindowSizeMsg{Width: 120, Height: 36}, tea.ColorProfileMsg{Profile: colorprofile.TrueColor},
		press('j'), press('j'), press('j'), press('j'), press('l'),
	} {
		m.Update(msg)
		for !m.IsIdle() {
			m.Update(m.nextResult())
		}
	}
	if !strings.Contains(m.View().Content, "Morning Post") {
		b.Fatal(m.View().Content)
	}
	for i := 0; b.Loop(); i++ {
		m.Update(press(rune("jk"[i%2])))
		m.View()
	}
}
