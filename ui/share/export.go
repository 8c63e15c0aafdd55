package share

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcploupe/app"
	"mcploupe/app/task"
	"mcploupe/persist/atomicfile"
	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/ui/dialog"
	"mcploupe/ui/pane"
	"mcploupe/ui/widget"
)

// A Writer writes a file's content, in the background.
type Writer = func(io.Writer) error

// An Export is something that can be written to a file of the user's choosing.
type Export struct {
	// Label asks for the path, and Name is the one that is offered.
	Label, Name string
	// WriterFor returns what writes it in the format that a path asks for.
	WriterFor func(path string) (Writer, error)
	// Remarks, if it is not nil, says what the written file lacks.
	Remarks func() []string
}

// Of returns an export that has one format, whatever the path.
func Of(label, name string, write Writer) Export {
	return Export{Label: label, Name: name, WriterFor: func(string) (Writer, error) { return write, nil }}
}

// Table returns the export of a table as CSV, JSON or Markdown.
func Table(rows table.Export, name string) Export {
	writerFor := func(path string) (Writer, error) {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".csv":
			return func(w io.Writer) error {
				_, err := io.WriteString(w, "\ufeff") // or Excel takes it for a legacy charset
				return errors.Join(err, rows.WriteCSV(w))
			}, nil
		case ".json":
			return rows.WriteJSON, nil
		case ".md", ".markdown":
			return rows.WriteMarkdown, nil
		}
		return nil, errors.New("the name must end in .csv, .json or .md")
	}
	return Export{
		Label: "Export as .csv, .json or .md:", Name: name + ".csv", WriterFor: writerFor, Remarks: rows.Remarks,
	}
}

// File returns the export of a copy of a saved file.
func File(file *result.File) Export {
	return Of("Save the file as:", filepath.Base(file.Path), func(w io.Writer) error {
		source, err := os.Open(file.Path)
		if err != nil {
			return err
		}
		defer source.Close()
		_, err = io.Copy(w, source)
		return err
	})
}

// Text returns the export of a text.
func Text(label, name, text string) Export {
	return Of(label, name, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Report returns the export of a report.
func Report(write Writer) Export { return Of("Write the report as:", "report.html", write) }

// Ask asks where to write an export, and writes it there.
func (e Export) Ask(host *pane.Host) {
	var path string
	var write Writer
	check := func(typed string) (err error) {
		path, err = app.TypedPath(typed)
		if err == nil {
			write, err = e.WriterFor(path)
		}
		return err
	}
	save := func(replace bool) error {
		if replace {
			return atomicfile.Replace(path, write)
		}
		return atomicfile.Create(path, write)
	}
	host.Dialogs.Push(&dialog.Prompt{
		Label: e.Label, Input: widget.NewInput(e.Name), IsSuggestion: true, Check: check,
		Done: func(string) {
			Saving{
				Name: path, Clash: path + " already exists.", Save: save, Then: func() { e.tellRemarks(host) },
			}.Start(host)
		},
	})
}

func (e Export) tellRemarks(host *pane.Host) {
	if e.Remarks != nil && len(e.Remarks()) > 0 {
		host.Dialogs.Queue(&dialog.Notice{Title: "Saved, with differences", Text: strings.Join(e.Remarks(), "\n")})
	}
}

// A Saving stores something in the background, and asks before it replaces what has that name.
type Saving struct {
	// Name says what is saved, and Clash what would be lost.
	Name, Clash string
	// Save fails with fs.ErrExist if the name is taken and it may not replace.
	Save func(replace bool) error
	Then func()
}

// Start begins to save.
func (s Saving) Start(host *pane.Host) { s.attempt(host, false) }

func (s Saving) attempt(host *pane.Host, replace bool) {
	host.Tasks.Go("", func(t *task.Task) {
		err := s.Save(replace)
		t.Post(func() {
			switch {
			case errors.Is(err, fs.ErrExist) && !replace:
				again := func() { s.attempt(host, true) }
				host.Dialogs.Queue(&dialog.Confirm{
					Title: "Replace it?", Question: s.Clash, Verb: "replace it", Yes: again,
				})
			case err != nil:
				host.Say(render.Error, "Not saved: "+err.Error()+".")
			default:
				host.Say(render.Good, "Saved "+s.Name)
				s.Then()
			}
		})
	})
}
