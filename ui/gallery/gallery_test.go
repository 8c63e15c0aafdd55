package gallery_test

import (
	"testing"

	"mcploupe/mcpconn"
	"mcploupe/teatest/rig"
	"mcploupe/ui/gallery"
)

func TestAJudgedItemIsHiddenInTheNextSweep(t *testing.T) {
	t.Parallel()
	r := rig.Mount(t, mcpconn.Target{Demo: true}, gallery.Section).See("read and check 9 resources")
	r.Press("/", "*.png", "enter").See("3 checked · 2 errors", "1 of 3")
	r.Press("a", "x", "cut", "enter").See("✓ good", "✕ bad", "3 of 3")
	r.Press("r").See("2 judged before, and hidden", "1 of 1")
}

func TestAVerdictCanBeGivenOnAnOpenedItem(t *testing.T) {
	t.Parallel()
	r := rig.Mount(t, mcpconn.Target{Demo: true}, gallery.Section).Press("/", "*.png", "enter", "enter").
		See("Gallery › logo.png")
	r.Press("a").See("Gallery › faulty-cut-short.png", "!✓ good")
	if good := r.Workspace.Review.Tally.Good; good != 1 {
		t.Errorf("%d are good", good)
	}
}

func TestAPatternThatMatchesNothingIsNotTakenForAnEmptyServer(t *testing.T) {
	t.Parallel()
	r := rig.Mount(t, mcpconn.Target{Demo: true}, gallery.Section)
	r.Press("/", "*.none", "enter").See("No resource matches the pattern", "!There are no resources")
}
