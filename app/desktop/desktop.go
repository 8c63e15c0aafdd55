// Package desktop hands files and text to the user's other programs.
package desktop

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/atotto/clipboard"
)

// System is the desktop that mcploupe runs on.
type System struct{}

// Browse opens an http or https URL in the browser, which $BROWSER may name.
func (s System) Browse(address string) error {
	browser, _, _ := strings.Cut(os.Getenv("BROWSER"), string(os.PathListSeparator))
	words := strings.Fields(strings.ReplaceAll(browser, "%s", ""))
	if _, err := exec.LookPath(browser); err == nil {
		words = []string{browser}
	}
	if len(words) == 0 {
		return s.Open(address)
	}
	return launch(exec.Command(words[0], append(words[1:], address)...))
}

// Open opens a file, given by its absolute path, in the program for its type.
func (System) Open(path string) error { return open(path) }

func launch(command *exec.Cmd) error {
	detach(command)
	if err := command.Start(); errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s is not installed", command.Args[0])
	} else if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- command.Wait() }()
	select {
	case err := <-exited:
		if err != nil {
			return fmt.Errorf("%s found no program for it (%w)", command.Args[0], err)
		}
	case <-time.After(time.Second): // some openers run for as long as the viewer does
	}
	return nil
}

// Copy puts text on this machine's clipboard, for terminals that ignore OSC 52.
func (System) Copy(text string) {
	if os.Getenv("SSH_CONNECTION") == "" {
		_ = clipboard.WriteAll(text) // without a clipboard program, OSC 52 is all there is
	}
}
