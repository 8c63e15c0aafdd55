//go:build unix

package teatest

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"mcploupe/teatest/servers/faulty"
)

// The README's two outside servers are played by the test server. The tag npm has the real one.
func TestTheREADMEsCommands(t *testing.T) {
	t.Parallel()
	readme, _ := os.ReadFile("../README.md")
	remote, bin := httptest.NewServer(faulty.New()), t.TempDir()
	defer remote.Close()
	if err := os.WriteFile(filepath.Join(bin, "npx"),
		[]byte("#!/bin/sh\nexec '"+strings.Join(faulty.Command(), "' '")+"'\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	goFolders, err := exec.Command("sh", "-c",
		`for name in GOCACHE GOMODCACHE GOPATH; do echo "$name=$(go env $name)"; done`).Output()
	if err != nil {
		t.Fatal(err)
	}
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(readme), -1) {
		for line := range strings.Lines(block[1]) {
			if strings.HasPrefix(line, "go test") { // which is what is running
				continue
			}
			command := exec.Command("sh", "-c", "exec "+strings.ReplaceAll(line, "https://example.com", remote.URL))
			command.Dir = t.TempDir()
			command.Env = append(binary(t).Env, "PATH="+bin+":"+os.Getenv("PATH"), "GOBIN="+bin)
			if strings.HasPrefix(line, "go ") {
				command.Dir = ".."
				command.Env = append(command.Env, strings.Split(strings.TrimSpace(string(goFolders)), "\n")...)
			}
			t.Log(line)
			runToItsEnd(t, command, strings.Contains(line, "faulty"))
			ran++
		}
	}
	if ran < 5 {
		t.Errorf("only %d commands were found", ran)
	}
}

// runToItsEnd quits a screen once that is ready.
func runToItsEnd(t *testing.T, command *exec.Cmd, findsFaults bool) {
	p := onTerminal(t, command)
	pick := sync.OnceFunc(func() { p.Press("enter") })
	p.Until("it ends, or is ready", func() bool {
		select {
		case <-p.exited:
			return true
		default:
			if strings.Contains(p.Text(), "─ Servers ─") {
				pick()
			}
			if regexp.MustCompile(`Content 0.*│`).MatchString(p.Text()) && strings.Contains(p.Text(), "● connected") {
				p.Press("q")
				return true
			}
			return false
		}
	})
	if findsFaults {
		p.exitsWith(1)
	} else {
		p.exitsWith(0)
	}
}
