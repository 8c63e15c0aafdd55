package ui

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mcploupe/mcpconn"
	"mcploupe/render"
)

// resumed is the message that an editor has ended, and what to do about it.
type resumed func()

func (m *model) editJSONOutside() {
	f := m.form()
	if text, ok := f.JSON(); ok {
		m.editOutside("arguments.json", render.InertJSON(text), f.SetJSON)
	}
}

func (m *model) editTextOutside() {
	f, field := m.form(), m.form().FocusedString()
	m.editOutside("text.txt", field.Text, func(text string) { f.Fill(field, text, "") })
}

// editOutside gives the terminal to the user's editor, with text in a private file, and passes on what is saved there.
func (m *model) editOutside(name, text string, use func(string)) {
	fail := func(err error) { m.say(render.Error, "Nothing was changed, since the editor failed: "+err.Error()+".") }
	folder, err := os.MkdirTemp("", "mcploupe-")
	if err != nil {
		fail(err)
		return
	}
	path := filepath.Join(folder, name)
	command, err := m.editorCommand(path)
	if err = cmp.Or(err, os.WriteFile(path, []byte(text), 0o600)); err != nil {
		fail(errors.Join(err, os.RemoveAll(folder)))
		return
	}
	m.do(tea.ExecProcess(command, func(err error) tea.Msg {
		saved, readErr := os.ReadFile(path)
		_ = os.RemoveAll(folder) // it is in the temporary folder if that fails
		return resumed(func() {
			edited := strings.TrimPrefix(string(saved), "\ufeff")
			if !strings.HasSuffix(text, "\n") { // editors add one
				edited = strings.TrimSuffix(strings.TrimSuffix(edited, "\n"), "\r")
			}
			if err = cmp.Or(err, readErr); err != nil {
				fail(err)
			} else if edited != text {
				use(edited)
			}
		})
	}))
}

func (m *model) editorCommand(path string) (*exec.Cmd, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(strings.TrimSpace(m.probe.Getenv("VISUAL")), strings.TrimSpace(m.probe.Getenv("EDITOR")), fallback)
	words := []string{editor}
	if _, err := exec.LookPath(editor); err != nil { // it has arguments, as in `code --wait`
		if words, err = mcpconn.SplitCommand(editor, m.probe.Getenv); err != nil || len(words) == 0 {
			return nil, errors.New("$EDITOR is not a command")
		}
	}
	command := exec.CommandContext(m.life, words[0], append(words[1:], path)...)
	command.Stdout = m.Output // the terminal itself: behind the canvas's wrapper it would be a pipe
	return command, nil
}
