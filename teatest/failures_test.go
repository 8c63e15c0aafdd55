//go:build linux

package teatest

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"mcploupe/teatest/servers/faulty"
)

func onFaulty(args ...string) []string {
	return slices.Concat(args, []string{"--"}, faulty.Command())
}

// finish runs a command, and checks its exit code and that its output has some texts.
func finish(t *testing.T, command *exec.Cmd, code int, texts ...string) string {
	t.Helper()
	output, _ := command.CombinedOutput()
	got := command.ProcessState.ExitCode()
	if got != code || slices.ContainsFunc(texts, func(text string) bool {
		return !bytes.Contains(output, []byte(text))
	}) {
		t.Errorf("%.300q: exit %d, want %d and %q in\n%.2000s", command.Args[1:], got, code, texts, output)
	}
	return string(output)
}

// after has a shell run a script first.
func after(script string, command *exec.Cmd) *exec.Cmd {
	wrapped := exec.Command("sh", append([]string{"-c", script + ` && exec "$@"`, "sh"}, command.Args...)...)
	wrapped.Env = command.Env
	return wrapped
}

// underMemoryCap gives the program 250 MB. The server is let off: with the race detector it needs more.
func underMemoryCap(t *testing.T, args []string, habits ...string) *exec.Cmd {
	server := after(`ulimit -S -d "$(ulimit -H -d)"`, &exec.Cmd{Args: faulty.Command(habits...)})
	return after("ulimit -S -d 250000", binary(t, slices.Concat(args, []string{"--"}, server.Args)...))
}

// onOwnDisk runs a command whose home is a file system of its own, and then lists the files there.
func onOwnDisk(t *testing.T, options string, command *exec.Cmd) *exec.Cmd {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "disk", t.TempDir()).Run() != nil {
		t.Skip("it needs a mount namespace")
	}
	script := `mount -t tmpfs -o ` + options +
		` disk "$HOME" && "$@"; code=$?; find "$HOME" -type f -printf 'left %P\n'; exit $code`
	wrapped := exec.Command("unshare", append([]string{"-rm", "sh", "-c", script, "sh"}, command.Args...)...)
	wrapped.Env = command.Env
	return wrapped
}

func filesUnder(folder string) (files []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return nil
	})
	return files
}

func TestAServerKilledInMidBlobLeavesNoFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	finish(t, binary(t, onFaulty("read", "test://stall/die", "--save-dir", folder)...), 3,
		"The server stopped (exit status 9)")
	if files := filesUnder(folder); files != nil {
		t.Errorf("it left %v", files)
	}
}

func TestAKillInMidSaveLeavesOnlyStagingWhichALaterRunClears(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	killed := binary(t, onFaulty("read", "test://stall/wait", "--save-dir", folder)...)
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	NewScreen(t, 1, 1).Until("it is saving", func() bool { return filesUnder(folder) != nil })
	_, _ = killed.Process.Kill(), killed.Wait()
	left := filesUnder(folder)
	if len(left) != 1 || !strings.HasPrefix(left[0], ".staging/") {
		t.Fatalf("it left %v", left)
	}
	_ = os.Chtimes(filepath.Join(folder, left[0]), time.Time{}, time.Now().Add(-25*time.Hour))
	finish(t, binary(t, onFaulty("read", "test://noise/10", "--save-dir", folder)...), 0)
	left = filesUnder(folder)
	if len(left) != 1 || strings.HasPrefix(left[0], ".staging/") {
		t.Errorf("there is %v", left)
	}
}

func TestAFullDiskCostsOnlyTheBlob(t *testing.T) {
	t.Parallel()
	result := `{"content":[{"type":"image","data":"` + strings.Repeat("A", 100_000) +
		`"},{"type":"text","text":"the rest lives on"}]}`
	output := finish(t,
		onOwnDisk(t, "size=32k", binary(t, onFaulty("call", "answer", "--no-history", "result="+result)...)), 1,
		"could not be saved", "no space left", "--save-dir", "the rest lives on")
	if strings.Contains(output, "left .") {
		t.Errorf("a partial file stays:\n%s", output)
	}
	full := after("exec >/dev/full", binary(t, "list", "--demo"))
	finish(t, full, 1, "The output could not be written", "no space left")
}

func TestAHomeThatCannotBeWrittenLosesNoText(t *testing.T) {
	t.Parallel()
	chart := func() *exec.Cmd { return binary(t, "call", "render_chart", "--demo") }
	missing := chart()
	missing.Env = append(missing.Env, "HOME=/proc/nobody")
	finish(t, missing, 1, "could not be saved", "/proc/nobody", "--save-dir", "not added to the history")

	screen := binary(t, "--demo")
	screen.Env = missing.Env
	p := onTerminal(t, screen)
	p.Open("sales_by_region").Press("ctrl+r").See("North", "not added to the history").Press("q")
	p.exitsWith(0)

	finish(t, onOwnDisk(t, "ro", chart()), 1, "could not be saved", "read-only file system", "--save-dir")
	finish(t, onOwnDisk(t, "ro", binary(t, "call", "sales_by_region", "--demo")), 0, "North",
		"not added to the history")
}

func TestTwoInstancesShareAFolder(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	var running sync.WaitGroup
	for range 4 {
		command := binary(t,
			onFaulty("read", "test://noise/3000000", "--record", filepath.Join(home, "shared.loupe"))...)
		command.Env = append(command.Env, "HOME="+home)
		running.Go(func() { finish(t, command, 0, "3000000-") })
	}
	running.Wait()
	data := filepath.Join(home, ".local", "share", "mcploupe")
	saved, records := filesUnder(filepath.Join(data, "files")), filesUnder(filepath.Join(data, "history"))
	if len(saved) != 1 || len(records) != 4 {
		t.Fatalf("it saved %v and remembered %v", saved, records)
	}
	want, _ := io.ReadAll(faulty.Noise(3_000_000))
	if got, _ := os.ReadFile(filepath.Join(data, "files", saved[0])); !bytes.Equal(got, want) {
		t.Error("the file is not what was sent")
	}
	takes := finish(t, binary(t, "history", "--replay", filepath.Join(home, "shared.loupe")), 0)
	if strings.Count(takes, "test://noise") != 4 {
		t.Errorf("the recording has\n%s", takes)
	}
}

func TestWithoutATerminal(t *testing.T) {
	t.Parallel()
	detached := func(args ...string) *exec.Cmd {
		command := binary(t, args...)
		command.Env, command.SysProcAttr = command.Env[:2], &syscall.SysProcAttr{Setsid: true}
		return command
	}
	finish(t, detached("--demo"), 2, "the screen needs a terminal", "list, call")
	finish(t, detached(), 2, "the screen needs a terminal")
	output := finish(t, detached("call", "render_chart", "--demo"), 0, "render_chart-")
	if strings.Contains(output, "\x1b") {
		t.Errorf("there are escape codes in %q", output)
	}
}

// Each input is many times its limit, and larger than the memory that the program may have.
func TestEachLimitRefusesUnderAMemoryCap(t *testing.T) {
	// Not in parallel, since it needs the processors.
	const rest = "the rest lives on"
	for _, c := range []struct{ args, habits, want []string }{
		{args: []string{"read", "test://noise/300000000", "--max-blob=1MiB"}, want: []string{"--max-blob"}},
		{
			args: []string{"read", "test://repeat/400000000/a", "--max-message=8MiB"},
			want: []string{"--max-message", rest},
		},
		{args: []string{"read", "test://repeat/20000000/["}, want: []string{"--max-depth", rest}},
		{
			args: []string{"list", "resources", "--max-entries=2000"}, habits: []string{"-generated=1000000000"},
			want: []string{"--max-entries", "note 1996"},
		},
	} {
		finish(t, underMemoryCap(t, append(c.args, "--timeout=0"), c.habits...), 1, c.want...)
	}
	endless := []string{"read", fmt.Sprint("test://noise/", 1<<60), "--max-blob=1MiB", "--timeout=1s"}
	finish(t, underMemoryCap(t, endless), 3, "does not end", "--max-blob")

	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "vast.gif"),
		content("GIF89a\xff\xff\xff\xff\x80\x00\x00\x00\x00\x00\xff\xff\xff,"+
			"\x00\x00\x00\x00\xff\xff\xff\xff\x00\x02\x02D\x01\x00;"))
	p := onTerminal(t, underMemoryCap(t, nil, "-folder", folder))
	p.See("more than 100,000,000 pixels", "vast-").Press("q")
	p.exitsWith(0)
}

func TestAFloodLeavesTheScreenLiveUnderAMemoryCap(t *testing.T) {
	// Not in parallel, since it needs the processors.
	p := onTerminal(t, underMemoryCap(t, []string{"--max-log=2MiB"}, "-tally"))
	p.Open("flood").Press("20000", "ctrl+r", "?").See("─ Keys ─").Press("esc", "5").See("─ Log ─")
	p.Press("/", "stderr", "enter").See(`noise +noise`).Press("esc", "/", "stray", "enter").See(`stray +stray \d`).
		Press("esc")
	p.Press("2").See("the flood is over").Open("tally").Press("ctrl+r").See("call number 1 ").Press("q")
	p.exitsWith(0)
}

func TestTheSmallestWindowIsUsable(t *testing.T) {
	t.Parallel()
	p := onTerminal(t, binary(t, "--demo"))
	p.See("Tools 8")
	p.resize(20, 5)
	p.See("welcome.md").Press("/", "get_user").See("get_user").Press("enter").See("user_id").Press("42", "ctrl+r").
		See("Content|Structured")
	p.Press("?").See("Keys").Press("esc", "q")
	p.exitsWith(0)
}
