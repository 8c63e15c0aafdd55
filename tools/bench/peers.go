//go:build linux

package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"mcploupe/teatest/servers/faulty"
)

// inTurn prints the medians of two ways to do some work, after a round to warm up.
func (b *bench) inTurn(work string, ours, peer func() time.Duration) {
	var our, their times
	for range b.rounds + 1 {
		our = append(our, ours())
		if b.inspector != "" {
			their = append(their, peer())
		}
	}
	our = our[1:]
	if their == nil {
		row(work, "%.0f ms", our.ms(50))
	} else {
		row(work, "%.0f ms; Inspector %.0f ms, %.0f times as long", our.ms(50), their[1:].ms(50),
			their[1:].ms(50)/our.ms(50))
	}
}

func (b *bench) launch() {
	until := func(command *exec.Cmd, show func(*terminal)) time.Duration {
		began := time.Now()
		t := onTerminal(command)
		defer t.end(syscall.SIGTERM)
		show(t)
		return time.Since(began)
	}
	b.inTurn("Launch until the lists show", func() time.Duration {
		return until(b.ours(nil), func(t *terminal) {
			t.await("Resources 3")
			t.await("Tools 9")
		})
	}, func() time.Duration {
		return until(b.peer("--tui"), func(t *terminal) {
			t.await("disconnected")
			t.press("c", "Resources (3)")
			t.await("Tools (9)")
		})
	})
}

func (b *bench) call() {
	b.inTurn("One `call`, whole process",
		func() time.Duration { return must(timed(b.ours([]string{"call", "rows", "count=3"}))) },
		func() time.Duration {
			return must(
				timed(b.peer("--cli", "--method", "tools/call", "--tool-name", "rows", "--tool-arg", "count=3")))
		})
}

// read returns the time and memory that mcploupe takes to save a blob.
func (b *bench) read(size int64) (time.Duration, float64) {
	folder := filepath.Join(b.home, "saved")
	defer func() { check(os.RemoveAll(folder)) }()
	elapsed, peak, err := watched(b.ours([]string{"read", fmt.Sprint("test://noise/", size), "--save-dir", folder}))
	check(err)
	return elapsed, peak
}

func (b *bench) blob() {
	const size, rounds = 256 << 20, 5
	encoded := must(os.Create(filepath.Join(b.home, "encoded")))
	encoder := base64.NewEncoder(base64.StdEncoding, encoded)
	must(io.Copy(encoder, faulty.Noise(size)))
	check(errors.Join(encoder.Close(), encoded.Sync(), encoded.Close()))

	var our, plain times
	var peak float64
	for range rounds {
		elapsed, memory := b.read(size)
		decode := exec.Command("base64", "-d", encoded.Name())
		decoded := must(os.Create(filepath.Join(b.home, "decoded")))
		decode.Stdout = decoded
		our = append(our, elapsed)
		plain = append(plain, must(timed(decode)))
		peak = max(peak, memory)
		check(errors.Join(decoded.Close(), os.Remove(decoded.Name())))
	}
	row("256 MiB blob to disk", "%.2f s and %.0f MiB, which is %.1f times `base64 -d` (%.2f s)", our.ms(50)/1000, peak,
		our.ms(50)/plain.ms(50), plain.ms(50)/1000)
	if b.inspector != "" {
		elapsed, memory, err := watched(
			b.peer("--cli", "--method", "resources/read", "--uri", fmt.Sprint("test://noise/", size)))
		ending := "it fails"
		if err == nil {
			ending = "it succeeds"
		}
		row("The same in the Inspector", "%.1f s and %.0f MiB; %s", elapsed.Seconds(), memory, ending)
	}
	elapsed, peak := b.read(10 * size)
	row("2.5 GiB blob to disk", "%.1f s and %.0f MiB", elapsed.Seconds(), peak)
}
