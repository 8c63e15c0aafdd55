package share_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcploupe/teatest/rig"
	"mcploupe/ui/share"
)

func TestAnExportAsksBeforeItReplacesAFile(t *testing.T) {
	t.Parallel()
	r, path := rig.Demo(t), filepath.Join(t.TempDir(), "a.txt")
	for _, step := range []struct{ text, answer, want string }{
		{"one", "", "one"}, {"two", "n", "one"}, {"three", "y", "three"},
	} {
		share.Text("Save as:", "offered.txt", step.text).Ask(r.Host)
		r.Press("'"+path+"'", "enter", step.answer)
		if got, _ := os.ReadFile(path); string(got) != step.want {
			t.Errorf("after %q it has %q", step.answer, got)
		}
	}
}

func TestCopiedTextIsInertOrRefused(t *testing.T) {
	t.Parallel()
	r := rig.Demo(t)
	share.CopyText(r.Host, "it", "a\x1b[2J\nb")
	r.Idle().HasHandedOver("a␛[2J\nb")
	share.CopyText(r.Host, "it", strings.Repeat("x", 2<<20))
	r.Idle().See("too much").HasHandedOver("a␛")
}
