// Package desktop hands files and text to the user's other programs.
package desktop

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/atotto/clipboard"
)

// System is the desktop that mcploupe runs on.
type System struct{}

// Open opens a file, given by its absolute path, in the program for its type.
func (System) Open(path string) error {
	command := exec.Command("xdg-open", path)
	switch runtime.GOOS {
	case "darwin":
		command = exec.Command("open", path)
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", path)
	}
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
