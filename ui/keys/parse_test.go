package keys

import (
	"slices"
	"strings"
	"testing"
)

func TestKeysAsPeopleWriteThem(t *testing.T) {
	got, err := parseKeys([]string{
		"X", "shift+x", "Ctrl+X", "alt+ctrl+up", "F5", "up", "gx", "+", "ctrl++", "shift+tab",
	})
	want := []string{"X", "X", "ctrl+x", "ctrl+alt+up", "f5", "up", "g x", "+", "ctrl++", "shift+tab"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzParseKeys(f *testing.F) {
	f.Add("Ctrl+Alt+é")
	f.Fuzz(func(t *testing.T, text string) {
		if keys, err := parseKeys([]string{text}); err == nil {
			again, err := parseKeys([]string{strings.ReplaceAll(keys[0], " ", "")})
			if err != nil || !slices.Equal(again, keys) {
				t.Errorf("%q gave %q, and that %q", text, keys, again)
			}
		}
	})
}
