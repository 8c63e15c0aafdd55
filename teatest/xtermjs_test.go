//go:build x11 && npm && browser && unix

package teatest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// xtermJS returns the browser that shows a shell in xterm.js, which is the terminal of VS Code.
// No variable names the terminal, as over SSH.
func xtermJS(t *testing.T, shell, env []string) *exec.Cmd {
	terminal, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), shell[0], shell[1:]...)
	command.Env = append([]string{"TERM=xterm-256color"}, env...)
	command.Stdin, command.Stdout, command.Stderr = device, device, device
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}

	routes := http.NewServeMux()
	routes.Handle("GET /npm/", http.StripPrefix("/npm", http.FileServer(http.Dir("npm/node_modules/@xterm"))))
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, "testdata/xtermjs.html")
	})
	routes.HandleFunc("POST /input", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(terminal, r.Body) })
	routes.HandleFunc("POST /size", func(_ http.ResponseWriter, r *http.Request) {
		var size pty.Winsize
		_, _ = fmt.Fscan(r.Body, &size.Cols, &size.Rows)
		_ = pty.Setsize(terminal, &size)
	})
	routes.HandleFunc("GET /output", func(w http.ResponseWriter, _ *http.Request) {
		if err := command.Start(); err != nil {
			t.Error(err)
			return
		}
		_ = device.Close()
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = io.Copy(flushing{w}, terminal)
		_ = command.Wait()
	})
	// The random path keeps other programs on this machine from the shell.
	path := "/" + rand.Text()
	server := httptest.NewServer(http.StripPrefix(path, routes))
	t.Cleanup(func() {
		_ = terminal.Close()
		server.Close()
	})
	return exec.Command("chromium", append(chromiumFlags(t),
		"--test-type", "--app="+server.URL+path+"/", "--window-position=0,0", "--window-size=1000,760")...)
}

type flushing struct{ http.ResponseWriter }

func (f flushing) Write(piece []byte) (int, error) {
	n, err := f.ResponseWriter.Write(piece)
	return n, errors.Join(err, http.NewResponseController(f.ResponseWriter).Flush())
}
