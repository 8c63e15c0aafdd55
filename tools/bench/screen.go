//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
)

const many = 100_000

// pause keeps keys from falling into step with the frames.
func pause() { time.Sleep(20*time.Millisecond + rand.N(10*time.Millisecond)) }

func (b *bench) withManyResources() *terminal {
	t := onTerminal(b.ours([]string{"--no-history"}, "-generated", strconv.Itoa(many-3)))
	t.await("1 of " + humanize.Comma(many))
	t.await("read number 1")
	return t
}

func (b *bench) keys() {
	// Each key scrolls a whole page, so that every line is drawn again.
	scroll := func(work string, t *terminal, lineAt func(page int) string) {
		defer t.end(syscall.SIGTERM)
		var taken times
		for page := range 300 {
			pause()
			taken = append(taken, t.press("\x1b[6~", lineAt(page+1)))
		}
		row(work, "%.1f ms at p95, %.1f ms at the median", taken.ms(95), taken.ms(50))
	}
	const pageHeight = 31
	scroll("Key to paint, 100,000 resources", b.withManyResources(), func(page int) string {
		return fmt.Sprintf(" note %d ", page*pageHeight+pageHeight/2)
	})

	t := onTerminal(b.ours([]string{"--no-history"}, "-tools-only"))
	t.await("Tools 9")
	t.press("/rows\r", "count")
	t.press(strconv.Itoa(many)+"\r", "item 20 ")
	scroll("Key to paint, 100,000 rows", t, func(page int) string {
		return fmt.Sprintf(" item %d ", page*pageHeight+pageHeight/2)
	})
}

func (b *bench) find() {
	t := b.withManyResources()
	defer t.end(syscall.SIGTERM)
	var echoed, matched times
	t.press("/", "─ Find ─")
	for n := 12345; n < many; n += 1501 {
		query := "note "
		t.press("\x15"+query, "│› note 0 ")
		for _, digit := range strconv.Itoa(n) {
			query += string(digit)
			pause()
			echo := t.press(string(digit), "│  "+query+"      ")
			echoed = append(echoed, echo)
			matched = append(matched, echo+t.press("", "│› "+query+" "))
		}
	}
	row("A keystroke in `/`, 100,000 entries", "matches in %.0f ms at p95; the key itself shows in %.0f ms",
		matched.ms(95), echoed.ms(95))
}

func (b *bench) idle() {
	const span = 10 * time.Second
	t := b.withManyResources()
	defer t.end(syscall.SIGTERM)
	time.Sleep(2 * time.Second)
	_, before := t.screen()
	used := processorTime(t.command.Process)
	time.Sleep(span)
	_, after := t.screen()
	row("Idle for 10 s", "%d bytes drawn, %.2f%% of a core", after-before,
		100*(processorTime(t.command.Process)-used).Seconds()/span.Seconds())
}

func (b *bench) endurance() {
	for _, calls := range []int{1000, 10_000} {
		var stacks strings.Builder
		command := b.ours([]string{"--max-log", "1MiB"}, "-tally")
		command.Stderr = &stacks
		t := onTerminal(command)
		t.await("Tools 11")
		t.press("/tally\r", "arguments")
		t.press("\r", "call number 1 ")
		for n := 2; n <= calls; n++ {
			t.press("r", fmt.Sprintf("call number %d ", n))
		}
		time.Sleep(time.Second)
		memory := mebibytes(command.Process, "VmRSS")
		files := must(os.ReadDir(fmt.Sprintf("/proc/%d/fd", command.Process.Pid)))
		t.end(syscall.SIGABRT) // for which Go prints its goroutines
		row("After "+humanize.Comma(int64(calls))+" calls on the screen", "%.0f MiB, %d goroutines, %d open files",
			memory, strings.Count(stacks.String(), "\ngoroutine "), len(files))
	}
}
