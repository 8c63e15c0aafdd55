package sweep_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcploupe/app"
	"mcploupe/app/sweep"
	"mcploupe/persist/baseline"
	"mcploupe/teatest/rig"
	"mcploupe/teatest/servers/faulty"
)

// A folder is a server's files, by name.
type folder map[string]string

func (f folder) sweep(t *testing.T, options sweep.Options) (sweep.Outcome, error) {
	dir := t.TempDir()
	for name, content := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w := rig.New(t, rig.Serve(t, faulty.New("-folder", dir))).Workspace
	return sweep.Run(t.Context(), w.Client, w.Connection.Session(), options)
}

func TestEachItemGetsItsStatusOnce(t *testing.T) {
	t.Parallel()
	files := folder{"a.json": `{"a":1}`, "b.json": `{"a":`, "c.untyped": "\x00\x01\x02"}
	told := map[int]int{}
	outcome, err := files.sweep(t, sweep.Options{Jobs: 3, OnItem: func(index int, _ sweep.Item) { told[index]++ }})
	var statuses []sweep.Status
	for _, item := range outcome.Items {
		statuses = append(statuses, item.Status())
	}
	if got := fmt.Sprint(statuses, told); err != nil || got != "[ok error warning] map[0:1 1:1 2:1]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestPatternsNarrowTheSweep(t *testing.T) {
	t.Parallel()
	files := folder{"a.json": `1`, "a.txt": "a", "b+.txt": "b"}
	for patterns, want := range map[string]int{"*.txt": 2, "a.": 2, "b+": 1, "*.json b+": 2} {
		outcome, err := files.sweep(t, sweep.Options{Patterns: strings.Fields(patterns)})
		if err != nil || len(outcome.Items) != want || outcome.Unmatched != len(files)-want {
			t.Errorf("%s gives %d items, %v", patterns, len(outcome.Items), err)
		}
	}
	if _, err := files.sweep(t, sweep.Options{Patterns: []string{"a.t*"}}); !errors.Is(err, sweep.ErrNoMatch) {
		t.Errorf("a pattern with * must match the whole URI, but got %v", err)
	}
}

func TestABaselineShowsWhatWasAddedRemovedAndChanged(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	empty, _ := baseline.Load(dir)
	before := folder{"same.json": `{"a":1,"b":2}`, "edited.txt": "one", "gone.txt": "x"}
	if _, err := before.sweep(t, sweep.Options{SaveTo: empty}); err != nil {
		t.Fatal(err)
	}
	saved, err := baseline.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	after := folder{"same.json": `{"b":2, "a":1}`, "edited.txt": "two", "new.txt": "y"}
	outcome, err := after.sweep(t, sweep.Options{Baseline: saved})
	var changes []string
	for _, change := range outcome.AllChanges() {
		changes = append(changes, string(change.Kind)+" "+path.Base(change.ID))
	}
	slices.Sort(changes)
	if got := strings.Join(changes, ", "); err != nil || got != "added new.txt, changed edited.txt, removed gone.txt" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAServerThatCannotBeReachedAgainFailsEveryItem(t *testing.T) {
	t.Parallel()
	w := rig.Demo(t).Workspace
	attempts := 0
	outcome, err := sweep.Run(t.Context(), w.Client, w.Connection.Session(), sweep.Options{
		OnStart: func([]sweep.Item) { w.Client.Close() },
		Reconnect: func(context.Context) (*app.Session, error) {
			attempts++
			return nil, errors.New("it is gone")
		},
	})
	tally := outcome.Tally()
	if err != nil || tally.Errors != len(outcome.Items) || tally.Errors == 0 || attempts != 1 {
		t.Errorf("%s, after %d attempts: %v", tally, attempts, err)
	}
}
