//go:build linux

// Bench runs mcploupe and its peers in turn on the same server, and prints a Markdown table.
//
//	go run ./tools/bench [-inspector PATH] [WORK...]
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"mcploupe/teatest/servers/faulty"
)

// A bench is the programs to compare, and a folder that is their home.
type bench struct {
	mcploupe, inspector, home string
	rounds                    int
}

var works = []struct {
	name    string
	measure func(*bench)
}{
	{"launch", (*bench).launch}, {"call", (*bench).call}, {"blob", (*bench).blob},
	{"keys", (*bench).keys}, {"find", (*bench).find}, {"idle", (*bench).idle}, {"endurance", (*bench).endurance},
}

func main() {
	faulty.Main()
	var b bench
	flag.StringVar(&b.inspector, "inspector", "", "the `PATH` of mcp-inspector; without it, only mcploupe is measured")
	flag.IntVar(&b.rounds, "rounds", 15, "how often to launch and call")
	flag.Parse()

	b.home = must(os.MkdirTemp("", "mcploupe-bench-"))
	defer func() { _ = os.RemoveAll(b.home) }()
	b.mcploupe = filepath.Join(b.home, "mcploupe")
	build := exec.Command("go", "build", "-o", b.mcploupe, "mcploupe")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	check(build.Run())

	fmt.Println("| Work | Measured |\n|---|---|")
	for _, work := range works {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), work.name) {
			work.measure(&b)
		}
	}
}

func (b *bench) command(program string, args ...[]string) *exec.Cmd {
	command := exec.Command(program, slices.Concat(args...)...)
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + b.home, "TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8",
		"GOTRACEBACK=all",
	}
	return command
}

func server(habits ...string) []string { return faulty.Command(append(habits, "-cursors=strict")...) }

// ours returns mcploupe on the test server with some habits.
func (b *bench) ours(args []string, habits ...string) *exec.Cmd {
	return b.command(b.mcploupe, args, []string{"--"}, server(habits...))
}

// peer returns the Inspector on the same server.
func (b *bench) peer(mode string, args ...string) *exec.Cmd {
	config := filepath.Join(b.home, "inspector.json")
	words := must(json.Marshal(server()[1:]))
	check(os.WriteFile(config,
		fmt.Appendf(nil, `{"mcpServers":{"s":{"command":%q,"args":%s}}}`, server()[0], words), 0o600))
	return b.command(b.inspector, []string{mode, "--config", config}, args)
}

func row(work, format string, args ...any) {
	fmt.Printf("| %s | %s |\n", work, fmt.Sprintf(format, args...))
}

type times []time.Duration

// ms returns a percentile, in milliseconds.
func (t times) ms(percentile int) float64 {
	return float64(slices.Sorted(slices.Values(t))[(len(t)-1)*percentile/100].Microseconds()) / 1000
}

// check panics, so that deferred clean-ups still run.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
