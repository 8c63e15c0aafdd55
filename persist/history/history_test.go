package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mcploupe/persist/atomicfile"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// The files in testdata are as version 1 wrote them. They must always open whole.
func TestVersion1(t *testing.T) {
	records, err := NewStore("testdata/v1").List()
	if err != nil || len(records) != 2 {
		t.Fatal(records, err)
	}
	first := *records[0]
	first.path = ""
	want := Record{
		1, time.Date(2026, 12, 31, 12, 0, 0, 0, time.UTC), 12, "ok",
		Request{"tool", "chart", "chart", jsondoc.MustParse(`{"n":0.10}`), []jsondoc.Path{"pin"}}, "", "",
	}
	if !reflect.DeepEqual(first, want) {
		t.Errorf("got %+v", first)
	}
	outcome, err := records[0].Outcome()
	parsed := result.Parse(outcome.Source.Raw, outcome.Source, "")
	const json = `{"content":[{"type":"image","size":2,"sha256":"ab","blobSavedTo":"/f/a.png","text":"[Resource ` +
		`saved to /f/a.png]"},` +
		`{"type":"audio","text":"Binary content could not be saved: no"}],"structuredContent":{"z":1e400,` +
		`"a":"blob-X-9"}}`
	if err != nil || parsed.JSON.Raw() != json || !parsed.Parts[0].File().IsMislabelled ||
		!parsed.Parts[1].Binary.IsBadBase64 {
		t.Errorf("%v: %s", err, parsed.JSON.Raw())
	}
	outcome, err = records[1].Outcome()
	if err != nil || outcome.Failure.Kind != result.TimedOut || outcome.Failure.Evidence != "slow" {
		t.Errorf("%v: %+v", err, outcome.Failure)
	}
	if call, err := Calls("testdata/v1").Load("daily"); err != nil || call.Server.Command[1] != "pkg" ||
		call.Server.Env[0] != "KEY" || call.Arguments.Raw() != `{"n":1}` {
		t.Errorf("%v: %+v", err, call)
	}
}

func TestWhatIsWrittenIsVersion1(t *testing.T) {
	records, _ := NewStore("testdata/v1").List()
	store := NewStore(t.TempDir())
	for _, record := range records {
		want, _ := os.ReadFile(record.path)
		outcome, _ := record.Outcome()
		err := store.Add(record, outcome)
		got, _ := os.ReadFile(record.path)
		if err != nil || string(got) != strings.ReplaceAll(string(want), "\r\n", "\n") {
			t.Errorf("%v: wrote\n%s", err, got)
		}
		if info, _ := os.Stat(record.path); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("its mode is %v", info.Mode())
		}
	}
}

func TestTwoInstancesKeepTheNewest(t *testing.T) {
	folder, start := t.TempDir(), time.Now()
	var adding sync.WaitGroup
	for range 2 {
		adding.Go(func() {
			for i := range MaxRecords/2 + 10 {
				err := NewStore(folder).
					Add(&Record{Time: start.Add(time.Duration(i) * time.Second), ElapsedMS: int64(i)}, Outcome{})
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	adding.Wait()
	if records, err := NewStore(folder).List(); err != nil || len(records) != MaxRecords || records[0].ElapsedMS != 10 {
		t.Errorf("%d records from %d, %v", len(records), records[0].ElapsedMS, err)
	}
}

func TestABadFileHidesNoOther(t *testing.T) {
	for name, c := range map[string][2]string{
		atomicfile.TempPrefix + "1": {`{"version":1,"ti`, ""}, // as a kill leaves it
		"cut.jsonl":                 {`{"version":1,"ti`, "cut.jsonl is damaged"},
		"new.jsonl":                 {`{"version":2,"time":{}}`, "from a newer mcploupe"},
	} {
		store := NewStore(t.TempDir())
		if err := errors.Join(store.Add(&Record{Time: time.Now()}, Outcome{}),
			os.WriteFile(filepath.Join(store.folder, name), []byte(c[0]), 0o600)); err != nil {
			t.Fatal(err)
		}
		if records, err := store.List(); len(records) != 1 || (err == nil) != (c[1] == "") ||
			err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: %d records, %v", name, len(records), err)
		}
	}
}

func TestASavedCallIsNotReplacedUnasked(t *testing.T) {
	calls := Calls(t.TempDir())
	save := func(id string, replace bool) error {
		return calls.Save(Call{Label: "a", Request: Request{ID: id}}, replace)
	}
	first, second := save("first", false), save("second", false)
	if kept, _ := calls.Load("a"); first != nil || !errors.Is(second, fs.ErrExist) || kept.ID != "first" {
		t.Errorf("%v, %v, %+v", first, second, kept)
	}
	err := save("third", true)
	if listed, _ := calls.List(); err != nil || len(listed) != 1 || listed[0].ID != "third" {
		t.Errorf("%v, %+v", err, listed)
	}
}

func TestLargeResultsGoBeforeAnyRequest(t *testing.T) {
	store := &Store{t.TempDir(), 5 * LargeResult}
	sizes := []int{10, 2 * LargeResult, 10, 2 * LargeResult, 2 * LargeResult, 2 * LargeResult}
	for i, size := range sizes {
		raw := jsondoc.NewFacts("text", strings.Repeat("x", size))
		record := &Record{Time: time.Unix(int64(i), 0), ResultSum: "sum"}
		if err := store.Add(record, Outcome{Source: result.Source{Raw: raw}}); err != nil {
			t.Fatal(err)
		}
	}
	records, _ := store.List()
	var dropped []int
	for i, record := range records {
		outcome, _ := record.Outcome()
		if failure := outcome.Failure; failure != nil && failure.Kind == result.NotKept && failure.ResultSum == "sum" {
			dropped = append(dropped, i)
		}
	}
	if len(records) != len(sizes) || !slices.Equal(dropped, []int{1, 3}) {
		t.Errorf("of %d records, %v lost their results", len(records), dropped)
	}
}
