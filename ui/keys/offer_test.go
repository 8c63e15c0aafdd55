package keys

import (
	"fmt"
	"testing"

	"mcploupe/persist/settings"
	"mcploupe/ui/dialog"
)

type counter struct{ log *[]string }

func logged(name, defaults string) Spec[counter] {
	return Spec[counter]{
		Name: name, Keys: defaults, Help: name, Hint: Says[counter](name),
		Run: func(c counter) { *c.log = append(*c.log, name) },
	}
}

var testKeys = NewTable(NewHeading("Test"), []Spec[counter]{
	{Name: "never", Keys: "a", When: func(counter) bool { return false }},
	logged("first", "a, comma"), logged("shadowed", "a"), logged("one", "y y"), logged("other", "y p"),
})

func offer(t *testing.T, mode Mode, chosen map[string]settings.Keys) (Offer, *[]string) {
	keymap, err := NewKeymap(testKeys.Entries, chosen)
	if err != nil {
		t.Fatal(err)
	}
	log := new([]string)
	return keymap.Offer(mode, testKeys.For(counter{log})), log
}

func TestTheFirstActionThatAppliesGetsTheKey(t *testing.T) {
	t.Parallel()
	o, log := offer(t, Browsing, nil)
	var chord Chord
	for _, name := range []string{"a", "y", "p", "y", "a", ","} {
		o.Press(&chord, name)
	}
	got := fmt.Sprint(*log, o.Hints(), o.ChordHints("y"))
	if got != "[first other first] [{a first} {y one}] [{yy one} {yp other} {esc cancel}]" {
		t.Errorf("got %s", got)
	}
}

func TestAChosenKeyIsTakenFromOthers(t *testing.T) {
	t.Parallel()
	o, log := offer(t, Browsing, map[string]settings.Keys{"shadowed": {"y"}})
	o.Press(new(Chord), "y")
	if got := fmt.Sprint(*log, o.keymap.Key("one")); got != "[shadowed]the palette" {
		t.Errorf("got %s", got)
	}
}

func TestAFormHidesTheKeysForBrowsing(t *testing.T) {
	t.Parallel()
	if o, _ := offer(t, Filling, nil); o.Press(new(Chord), "a") {
		t.Error("a letter ran an action")
	}
}

func TestTheHelpNeedsNoHeadingForASection(t *testing.T) {
	t.Parallel()
	o, _ := offer(t, Browsing, nil)
	if lines := o.keymap.Help("No such heading").(*dialog.Reader).Lines; len(lines) != 1+len(testKeys.Entries) {
		t.Errorf("got %q", lines)
	}
}
