package ui

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcploupe/persist/atomicfile"
	"mcploupe/persist/blobs"
	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/ui/dialog"
	"mcploupe/app/task"
	"mcploupe/ui/widget"
)

// An export is something that can be written to a file of the user's choosing.
type export struct {
	label, name string
	// writer returns what writes it in the format that a path asks for.
	writer func(path string) (func(io.Writer) error, error)
	// remarks, if it is not nil, says what the written file lacks.
	remarks func() []string
	// of is the table that it is made from, if it is.
	of *table.Table
}

// exportAtHand returns what makes the export of the table, file, text or result in view, or nil.
func (m *model) exportAtHand() func() export {
	if !m.showsPage() {
		return nil
	}
	p, name := m.pager(), blobs.SafeName(m.detail.top().title, "result")
	switch r, file, part := m.detail.top().run, m.fileAtHand(), p.Part(); {
	case m.inLog():
		return m.exportLog
	case p.Exporter() != nil && (part.File() == nil || p.IsOnRow()):
		return func() export { return exportTable(p.Exporter(), name) }
	case file != nil:
		return func() export { return exportFile(file) }
	case part != nil && part.Text.Exists():
		return func() export { return exportText("Save the text as:", name+".txt", part.Text.Str()) }
	case r != nil && r.Result != nil:
		return func() export {
			return exportText("Save the result as:", name+".json", render.InertJSON(r.Result.JSON.Raw())+"\n")
		}
	}
	return nil
}

func exportTable(exporter table.Exporter, name string) export {
	sheet := exporter.Export()
	of, _ := exporter.(*table.Table)
	return export{label: "Export as .csv, .json or .md:", name: name + ".csv", remarks: sheet.Remarks, of: of, writer: func(path string) (func(io.Writer) error, error) {
		switch extension := strings.ToLower(filepath.Ext(path)); extension {
		case ".csv":
			return func(w io.Writer) error {
				_, err := io.WriteString(w, "\ufeff") // or Excel takes it for a legacy charset
				return errors.Join(err, sheet.WriteCSV(w))
			}, nil
		case ".json":
			return sheet.WriteJSON, nil
		case ".md", ".markdown":
			return sheet.WriteMarkdown, nil
		}
		return nil, errors.New("the name must end in .csv, .json or .md")
	}}
}

func exportFile(file *result.File) export {
	return export{label: "Save the file as:", name: filepath.Base(file.Path), writer: func(string) (func(io.Writer) error, error) {
		return func(w io.Writer) error {
			source, err := os.Open(file.Path)
			if err != nil {
				return err
			}
			defer source.Close()
			_, err = io.Copy(w, source)
			return err
		}, nil
	}}
}

func exportText(label, name, text string) export {
	return export{label: label, name: name, writer: func(string) (func(io.Writer) error, error) {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		}, nil
	}}
}

func (m *model) export() {
	e := m.exportAtHand()()
	if e.of == nil {
		m.askToExport(e)
		return
	}
	m.withWholeTable(e.of, func(whole *table.Table) { m.askToExport(exportTable(whole, strings.TrimSuffix(e.name, ".csv"))) })
}

// tellRemarks says what a file that has just been written lacks, if anything.
func (m *model) tellRemarks(e export) {
	if e.remarks != nil && len(e.remarks()) > 0 && m.dialog == nil {
		m.dialog = &dialog.Notice{Title: "Saved, with differences", Text: strings.Join(e.remarks(), "\n")}
	}
}

func (m *model) askToExport(e export) {
	var path string
	var write func(io.Writer) error
	check := func(typed string) (err error) {
		if path, err = typedPath(typed); err == nil {
			write, err = e.writer(path)
		}
		return err
	}
	m.dialog = &dialog.Prompt{Label: e.label, Input: widget.NewInput(e.name), IsSuggestion: true, Check: check, Done: func(string) {
		m.saveAsking(path, path+" already exists.", func(replace bool) error {
			if replace {
				return atomicfile.Replace(path, write)
			}
			return atomicfile.Create(path, write)
		}, func() { m.tellRemarks(e) })
	}}
}

// saveAsking saves something in the background, and asks before it replaces what has that name.
func (m *model) saveAsking(name, clash string, save func(replace bool) error, then func()) {
	var attempt func(replace bool)
	attempt = func(replace bool) {
		m.tasks.Go("", func(t *task.Task) {
			err := save(replace)
			t.Post(func() {
				switch {
				case errors.Is(err, fs.ErrExist) && !replace:
					m.dialog = &dialog.Confirm{Title: "Replace it?", Question: clash, Verb: "replace it", Yes: func() { attempt(true) }}
				case err != nil:
					m.say(render.Error, "Not saved: "+err.Error()+".")
				default:
					m.say(render.Good, "Saved "+name)
					then()
				}
			})
		})
	}
	attempt(false)
}
