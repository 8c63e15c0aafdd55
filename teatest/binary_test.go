//go:build unix

package teatest

import (
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"mcploupe/teatest/servers/faulty"
)

var buildOnce = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", filepath.Join(scratch, "mcploupe"), "..").CombinedOutput()
})

// binary returns a command for the real program, with a home folder of its own.
func binary(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	if output, err := buildOnce(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	command := exec.Command(filepath.Join(scratch, "mcploupe"), args...)
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TERM=xterm-256color", "COLORTERM=truecolor",
		"LANG=C.UTF-8",
	}
	return command
}

// A process is the real program on a pseudo-terminal.
type process struct {
	*Screen
	command  *exec.Cmd
	terminal *os.File
	before   *term.State
	exited   chan struct{}
}

func onTerminal(t *testing.T, command *exec.Cmd) *process {
	t.Helper()
	terminal, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	p := &process{Screen: NewScreen(t, 120, 36), command: command, terminal: terminal, exited: make(chan struct{})}
	p.resize(120, 36)
	p.before, _ = term.GetState(terminal.Fd())
	command.Stdin, command.Stdout, command.Stderr = device, device, device
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(p.Screen, terminal) }()
	go func() { _, _ = io.Copy(terminal, p.Screen) }()
	go func() {
		defer close(p.exited)
		_ = command.Wait()
	}()
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		<-p.exited
		_, _ = device.Close(), terminal.Close()
	})
	return p
}

func (p *process) resize(width, height int) {
	p.Inspect(func(e *vt.Emulator) { e.Resize(width, height) })
	if err := pty.Setsize(p.terminal, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) hasChangedMode() bool {
	now, _ := term.GetState(p.terminal.Fd())
	return !reflect.DeepEqual(now, p.before)
}

// exitsWith checks the exit code, and that the terminal is as it was found.
func (p *process) exitsWith(code int) {
	p.t.Helper()
	<-p.exited
	if got := p.command.ProcessState.ExitCode(); got != code {
		p.t.Errorf("exit %d, want %d\n%s", got, code, p.Text())
	}
	p.Until("the terminal is restored", func() (restored bool) {
		after, _ := term.GetState(p.terminal.Fd())
		p.Inspect(func(e *vt.Emulator) {
			restored = !e.IsAltScreen() && !e.CursorHidden() && reflect.DeepEqual(after, p.before)
		})
		return restored
	})
}

// wrappedServer is a server that ignores every polite request, under a shell.
func wrappedServer(t *testing.T) (args []string, isRunning func() bool) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	args = append([]string{"--", "sh", "-c", `"$@"; true`, "sh"}, faulty.Command("-stubborn", "-pid-file", pidFile)...)
	return args, func() bool {
		text, _ := os.ReadFile(pidFile)
		pid, err := strconv.Atoi(string(text))
		if err != nil {
			t.Fatal("the server never started")
		}
		// An orphan stays a zombie where nothing reaps it, as in many containers.
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
	}
}

func TestEveryWayOutEndsTheServerAndRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for _, way := range []struct {
		key    string
		signal syscall.Signal
	}{{key: "q"}, {key: "\x03"}, {signal: syscall.SIGTERM}, {signal: syscall.SIGHUP}, {signal: syscall.SIGINT}} {
		t.Run(fmt.Sprintf("%q %d", way.key, way.signal), func(t *testing.T) {
			t.Parallel()
			server, isRunning := wrappedServer(t)
			p := onTerminal(t, binary(t, server...))
			p.See("read number 1")
			if way.key != "" {
				p.Press(way.key)
				p.exitsWith(0)
			} else {
				_ = p.command.Process.Signal(way.signal)
				p.exitsWith(128 + int(way.signal))
			}
			p.Until("the server has gone", func() bool { return !isRunning() })
		})
	}
}

func TestAnInterruptedCallEndsTheServer(t *testing.T) {
	t.Parallel()
	server, isRunning := wrappedServer(t)
	p := onTerminal(t, binary(t, append([]string{"call", "steps", "count=5000"}, server...)...))
	p.See(`\d+% · on step`).Press("\x03")
	p.exitsWith(130)
	p.Until("the server has gone", func() bool { return !isRunning() })
}

func TestAClosedPipeEndsTheServerQuietly(t *testing.T) {
	t.Parallel()
	server, isRunning := wrappedServer(t)
	command := binary(t, append([]string{"call", "rows", "count=50000"}, server...)...)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = stdout.Read(make([]byte, 1))
	_, _ = stdout.Close(), command.Wait()
	if code := command.ProcessState.ExitCode(); code != 141 || stderr.Len() > 0 {
		t.Errorf("exit %d, %s", code, &stderr)
	}
	NewScreen(t, 1, 1).Until("the server has gone", func() bool { return !isRunning() })
}

func TestAServerCannotWriteToTheTerminal(t *testing.T) {
	t.Parallel()
	p := onTerminal(t,
		binary(t, append([]string{
			"list", "prompts", "--", "sh", "-c", `printf '\033]0;hijacked\007' >/dev/tty; exec "$@"`, "sh",
		}, faulty.Command()...)...))
	p.See(`Prompts \(0\)`)
	if effects := p.Effects(); len(effects) > 0 {
		t.Errorf("the terminal did %q", effects)
	}
}

func TestResizing(t *testing.T) {
	t.Parallel()
	p := onTerminal(t, binary(t, "--demo"))
	p.Open("logo.png").See("384×384")
	p.resize(50, 16)
	p.See(`(?m)^╭─ logo.png .*╮$`, "▀▀▀", "!hillside")
	p.resize(100, 30)
	p.See("hillside.jpg", "▀▀▀")
}

func TestNoColor(t *testing.T) {
	t.Parallel()
	command := binary(t, "--demo")
	command.Env = append(command.Env, "NO_COLOR=1")
	p := onTerminal(t, command)
	p.Open("logo.png").See("384×384", "▒▒", "› logo.png")
	if colours, heading := p.Colours(), p.Cell(p.Locate("Content 0")); len(colours) > 0 || heading.Style.Fg != nil {
		t.Errorf("backgrounds %v, and a heading in %v", colours, heading.Style.Fg)
	}
}

func TestPlainOutputOnATerminalHasALinkAndAPicture(t *testing.T) {
	t.Parallel()
	p := onTerminal(t, binary(t, "read", "demo://brand/logo.png", "--demo"))
	p.exitsWith(0)
	link := p.See("▀▀▀", "384×384").Cell(p.Locate("logo-")).Link.URL
	if !strings.HasPrefix(link, "file:///") || !strings.Contains(link, "/mcploupe/files/demo/logo-") {
		t.Errorf("the link is %q", link)
	}
}

func TestMemoryDoesNotGrowWithTheBlob(t *testing.T) {
	// Not in parallel, since it needs the processors.
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	plain, events := httptest.NewServer(faulty.New()), httptest.NewServer(faulty.New("-events"))
	defer plain.Close()
	defer events.Close()
	for _, server := range [][]string{
		append([]string{"--"}, faulty.Command()...), {"--url", plain.URL}, {"--url", events.URL},
	} {
		command := binary(t, slices.Concat([]string{"read", fmt.Sprint("test://noise/", 100<<20)}, server)...)
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		// The figure from wait4 would include this process's memory at the fork, and the server's.
		peak := 0
		NewScreen(t, 1, 1).Until("it ends", func() bool {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			_, rest, isRunning := strings.Cut(string(status), "VmHWM:")
			if isRunning {
				peak, _ = strconv.Atoi(strings.Fields(rest)[0])
			}
			return !isRunning
		})
		if err := command.Wait(); err != nil || peak == 0 || peak > 80<<10 {
			t.Errorf("%v: %v, %d KiB at peak", server, err, peak)
		}
	}
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	p := onTerminal(t, binary(t, "doctor"))
	p.exitsWith(0)
	p.See("method +│ half blocks", "answered +│ yes", "Test picture").seeFlag()
}

func TestTheFirstPDFSaysWhyItIsSlow(t *testing.T) {
	t.Parallel()
	p := onTerminal(t, binary(t, "--demo"))
	p.Open("invoice.pdf").See("Compiling the PDF engine").See("page 1 of 2", "▀▀▀")
	p.Press(">").See("page 2 of 2").Press("#", "1", "enter").See("page 1 of 2").Press("v").See("Harbour Street")
}

func TestTheEditor(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "my editor")
	writeFile(t, script, content(`test -t 1 && sed -i.bak -e 's/draft/edited/' -e 's/"n": 1/"n": 1,/' "$1"`))
	command := binary(t, append([]string{"--"},
		faulty.Command("-schema", `{"properties":{"s":{"type":"string"},"n":{"type":"integer"}}}`)...)...)
	command.Env = append(command.Env, "EDITOR=sh '"+script+"'")
	p := onTerminal(t, command)
	p.Open("echo").Press("a draft", "ctrl+o").See("s +a edited")
	p.Press(" draft").See("edited draft").Press("\x1bo").See("edited edited").Press("ctrl+r").
		See(`got \{"s":"a edited edited"\}`)
	p.Press("e", "tab", "1", "ctrl+o").See(`"n": 1,`, "line 4, column 1")
}
