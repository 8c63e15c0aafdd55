package argsform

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
	"mcploupe/ui/pane"
)

func (p *Pane) editJSONOutside() {
	f := p.form
	if text, ok := f.JSON(); ok {
		p.editOutside("arguments.json", render.InertJSON(text), f.SetJSON)
	}
}

func (p *Pane) editTextOutside() {
	f, field := p.form, p.form.FocusedString()
	p.editOutside("text.txt", field.Text, func(text string) { f.Fill(field, text, "") })
}

// editOutside gives the terminal to the user's editor, with text in a private file, and passes on what is saved there.
func (p *Pane) editOutside(name, text string, use func(string)) {
	fail := func(err error) {
		p.host.Say(render.Error, "Nothing was changed, since the editor failed: "+err.Error()+".")
	}
	folder, err := os.MkdirTemp("", "mcploupe-")
	if err != nil {
		fail(err)
		return
	}
	path := filepath.Join(folder, name)
	command, err := p.editorCommand(path)
	err = cmp.Or(err, os.WriteFile(path, []byte(text), 0o600))
	if err != nil {
		fail(errors.Join(err, os.RemoveAll(folder)))
		return
	}
	p.host.Do(tea.ExecProcess(command, func(err error) tea.Msg {
		saved, readErr := os.ReadFile(path)
		_ = os.RemoveAll(folder) // it is in the temporary folder if that fails
		return pane.Resumed(func() {
			edited := strings.TrimPrefix(string(saved), "\ufeff")
			if !strings.HasSuffix(text, "\n") { // editors add one
				edited = strings.TrimSuffix(strings.TrimSuffix(edited, "\n"), "\r")
			}
			err = cmp.Or(err, readErr)
			if err != nil {
				fail(err)
			} else if edited != text {
				use(edited)
			}
		})
	}))
}

func (p *Pane) editorCommand(path string) (*exec.Cmd, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback)
	words := []string{editor}
	if _, err := exec.LookPath(editor); err != nil { // it has arguments, as in `code --wait`
		words, err = mcpconn.SplitCommand(editor, os.Getenv)
		if err != nil || len(words) == 0 {
			return nil, errors.New("$EDITOR is not a command")
		}
	}
	command := exec.CommandContext(p.host.Life, words[0], append(words[1:], path)...)
	command.Stdout = p.host.Terminal // the terminal itself: behind the canvas's wrapper it would be a pipe
	return command, nil
}
