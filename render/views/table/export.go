package table

import (
	"bufio"
	"io"
	"iter"
	"strings"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
	"mcploupe/result/lazy"
)

// An Export is a table as it is shown: its rows in their order, and the columns that are not hidden.
type Export struct {
	Path jsondoc.Path
	// Header has the columns' titles, and Names their members' names.
	Header, Names []string
	Rows          iter.Seq[[]jsondoc.Value]
	// IsNumeric says of each column whether it has only numbers, formatted or not.
	IsNumeric []bool
	// IsPart is set if the table has only the first rows of its source.
	IsPart bool
	// IsFields is set for an object's rows of a field and a value.
	IsFields bool

	exactRows iter.Seq[[]jsondoc.Value] // nil if they are the Rows
	leftOut   []string
	altered   *int // cells that could not be written as they are
}

// Remarks say what the file that has just been written lacks, or has otherwise than the table.
func (s Export) Remarks() (remarks []string) {
	for _, missing := range s.leftOut {
		remarks = append(remarks, "Not exported: "+missing+".")
	}
	if *s.altered > 0 {
		remarks = append(remarks, "Made safe, with a ' before a formula or a symbol for a control character: "+
			render.Count(*s.altered, "cell")+". JSON has them as they are.")
	}
	return remarks
}

// An Exporter is a block that can be exported.
type Exporter interface{ Export() Export }

// Export implements Exporter. Later changes to the table do not affect it.
func (t *Table) Export() Export {
	s := t.state.Load()
	export := Export{
		Path: t.path, Rows: t.shownRows(s, t.value), exactRows: t.shownRows(s, t.exactValue),
		IsPart: t.IsPart(), leftOut: t.leftOut, altered: new(0),
	}
	taken := map[string]bool{}
	for _, column := range s.shown {
		c := t.columns[column]
		name := c.name
		export.IsNumeric = append(export.IsNumeric, !c.hasText)
		if taken[name] { // a member called "a.b", and b inside a
			name = "$" + string(jsondoc.Path("").Element(column)) + name
		}
		export.Header = append(export.Header, c.label)
		export.Names = append(export.Names, name)
		taken[name] = true
	}
	return export
}

func (t *Table) shownRows(s *state, valueAt func(row, column int) jsondoc.Value) iter.Seq[[]jsondoc.Value] {
	return func(yield func([]jsondoc.Value) bool) {
		for line := range s.count(t.data) {
			row, _ := s.rowOn(t.data, HeaderLines+line)
			cells := make([]jsondoc.Value, len(s.shown))
			for i, column := range s.shown {
				cells[i] = valueAt(row, column)
			}
			if !yield(cells) {
				return
			}
		}
	}
}

// Export implements Exporter.
func (b *fieldBlock) Export() Export {
	header := []string{"field", "value"}
	return Export{Header: header,
		Names:    header,
		IsFields: true,
		altered:  new(0),
		Rows: func(yield func([]jsondoc.Value) bool) {
			for _, f := range b.fields {
				if !yield([]jsondoc.Value{jsondoc.NewString(f.label), f.value}) {
					return
				}
			}
		}}
}

// write writes the header and then each row, whose cells are made by spell and put together by line.
func (s Export) write(
	w io.Writer, afterHeader string, spell func(jsondoc.Value) string, line func([]string) string,
) error {
	*s.altered = 0
	out := bufio.NewWriter(w)
	texts := make([]string, len(s.Header))
	for i, label := range s.Header {
		texts[i] = spell(jsondoc.NewString(label))
	}
	_, _ = out.WriteString(line(texts) + afterHeader) // an error stays for Flush
	for row := range s.Rows {
		for i, value := range row {
			texts[i] = spell(value)
		}
		_, _ = out.WriteString(line(texts))
	}
	return out.Flush()
}

// WriteCSV writes the export so that a spreadsheet takes no text for a formula. Null and missing cells are empty.
func (s Export) WriteCSV(w io.Writer) error {
	return s.write(w, "", s.csvCell, func(cells []string) string {
		if len(cells) == 1 && cells[0] == "" {
			return "\"\"\n" // readers skip an empty line
		}
		return strings.Join(cells, ",") + "\n"
	})
}

// noteAltered counts a cell whose text is not written as it is. Line ends do not count.
func (s Export) noteAltered(value jsondoc.Value, written string) {
	if text := value.Text(); written != text && written != strings.ReplaceAll(text, "\r\n", "\n") {
		*s.altered++
	}
}

func (s Export) csvCell(value jsondoc.Value) string {
	if value.Kind() == jsondoc.Null {
		return ""
	}
	text := render.InertText(value.Text())
	start := []rune(strings.TrimSpace(text[:min(len(text), 256)]) + " ")[0]
	if strings.ContainsRune("=+-@＝＋－＠", start) && jsondoc.FromCell(text).Kind() != jsondoc.Number ||
		strings.HasPrefix(text, "\t") {
		text = "'" + text
	}
	// A spreadsheet that splits at semicolons or tabs would start a new cell there.
	text = formulaAfterSeparator().ReplaceAllString(text, "$1'$2")
	s.noteAltered(value, text)
	if strings.ContainsAny(text, ",;\"\t\n") || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

var (
	formulaAfterSeparator = lazy.Regexp(`([;\t]"*)([=@]|[-+][^\d\s]|[-+][\d.]+[-+*/^&|])`)
	markdownEscaper       = strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "<", `\<`, "&", `\&`, "[", `\[`, "*", `\*`, "_", `\_`, "`", "\\`", "~", `\~`, "\n",
		"<br>", "\t", " ")
)

// WriteMarkdown writes the export as a table in which no cell is markup.
func (s Export) WriteMarkdown(w io.Writer) error {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	return s.write(w, strings.Repeat("|---", len(s.Header))+"|\n", func(value jsondoc.Value) string {
		text := render.InertText(value.Text())
		s.noteAltered(value, text)
		return markdownEscaper.Replace(text)
	}, line)
}

// WriteJSON writes the export as a list of objects, one on each line, with the values as they were sent.
func (s Export) WriteJSON(w io.Writer) error {
	out, before := bufio.NewWriter(w), "\n  "
	_, _ = out.WriteString("[") // an error stays for Flush
	members := make([]jsondoc.Member, len(s.Names))
	rows := s.Rows
	if s.exactRows != nil {
		rows = s.exactRows
	}
	for row := range rows {
		for i, value := range row {
			members[i] = jsondoc.Member{Name: s.Names[i], Value: value}
		}
		_, _ = out.WriteString(before + render.InertJSON(jsondoc.NewObject(members...).Raw()))
		before = ",\n  "
	}
	_, _ = out.WriteString("\n]\n")
	return out.Flush()
}
