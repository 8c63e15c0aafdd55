//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// A terminal is a program on a pseudo-terminal, and what it has drawn.
type terminal struct {
	command *exec.Cmd
	device  *os.File
	changed chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	received int
}

func onTerminal(command *exec.Cmd) *terminal {
	t := &terminal{command: command, emulator: vt.NewEmulator(120, 36), changed: make(chan struct{}, 1)}
	t.device = must(pty.StartWithSize(command, &pty.Winsize{Cols: 120, Rows: 36}))
	go func() { _, _ = io.Copy(t, t.device) }()
	go func() { _, _ = io.Copy(t.device, t.emulator) }() // its answers to queries
	return t
}

func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case t.changed <- struct{}{}:
	default:
	}
	t.received += len(p)
	return t.emulator.Write(p)
}

func (t *terminal) screen() (text string, received int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String(), t.received
}

// press types keys, and returns how long it took for the screen to show a text.
func (t *terminal) press(keys, expected string) time.Duration {
	began := time.Now()
	must(t.device.WriteString(keys))
	for deadline := time.After(time.Minute); ; {
		text, _ := t.screen()
		if strings.Contains(text, expected) {
			return time.Since(began)
		}
		select {
		case <-t.changed:
		case <-deadline:
			panic(fmt.Sprintf("%q never showed:\n%s", expected, text))
		}
	}
}

func (t *terminal) await(expected string) { t.press("", expected) }

func (t *terminal) end(signal syscall.Signal) {
	_ = t.command.Process.Signal(signal)
	_, _ = t.command.Wait(), t.device.Close()
}

// mebibytes returns a figure of /proc/PID/status, or 0 once the process has ended.
func mebibytes(process *os.Process, figure string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	_, rest, _ := strings.Cut(string(status), figure+":")
	kibibytes, _ := strconv.Atoi(strings.Fields(rest + " 0")[0])
	return float64(kibibytes) / 1024
}

func processorTime(process *os.Process) (total time.Duration) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", process.Pid))) {
		total += time.Duration(must(strconv.Atoi(strings.Fields(string(must(os.ReadFile(path))))[0])))
	}
	return total
}

func timed(command *exec.Cmd) (time.Duration, error) {
	began := time.Now()
	err := command.Run()
	return time.Since(began), err
}

// watched also returns the peak memory in MiB. The figure from wait4 would include the server's.
func watched(command *exec.Cmd) (elapsed time.Duration, peak float64, _ error) {
	began, ended := time.Now(), make(chan error)
	check(command.Start())
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			return time.Since(began), peak, err
		case <-time.After(10 * time.Millisecond):
			peak = max(peak, mebibytes(command.Process, "VmHWM"))
		}
	}
}
