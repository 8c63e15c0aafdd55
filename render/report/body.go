package report

import (
	"bytes"

	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcploupe/render"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/kinds/tabular"
	"mcploupe/render/outline"
	"mcploupe/render/preview"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	// maxMedia keeps the page small enough for a browser to open.
	maxMedia = 150 << 20
	maxAudio = 15 << 20

	maxParts, maxRows, maxColumns = 200, 200, 40
	maxText, maxCell              = 20_000, 500 // characters
)

var playable = []string{"audio/wav", "audio/mpeg", "audio/flac", "audio/ogg", "audio/aac", "audio/mp4", "audio/x-m4a"}

// containers may hold sound alone, which their first bytes do not tell.
var containers = []string{"video/webm", "video/mp4", "application/ogg"}

// A blockView has one of Text, Table, Picture and Audio, or else only its Caption.
type blockView struct {
	Caption, Text  string
	Table          *tableView
	Picture, Audio template.URL
}

type tableView struct {
	Header []string // nil for fields
	Rows   [][]cellView
}

type cellView struct {
	Text     string
	IsNumber bool
}

func (b *builder) caption(format string, args ...any) blockView {
	return blockView{Caption: b.text(fmt.Sprintf(format, args...))}
}

// excerpt masks before it cuts, so that no secret is cut in two.
func (b *builder) excerpt(text string, limit int) string {
	text = b.mask(text)
	if short := fmt.Sprintf("%.*s", limit, text); len(short) < len(text) {
		text = short + " … (cut short here)"
	}
	return render.InertText(text)
}

func (b *builder) body(s Section) []blockView {
	r := s.Result
	switch {
	case s.Failure != nil && len(s.Findings) > 0:
		return nil
	case s.Failure != nil:
		return []blockView{{Text: b.text(s.Failure.Cause)}}
	case r == nil && s.MainPart.File() != nil:
		return b.file(s.MainPart)
	case r == nil && s.Inspection.IsUnchecked():
		return nil
	case r == nil:
		return []blockView{b.caption("It was checked, but there was no room to keep it for this report.")}
	}
	return b.result(outline.Of(r).WithoutRepeatedData(r), s.Titles)
}

func (b *builder) result(o outline.Outline, titles table.Titles) (blocks []blockView) {
	for _, note := range o.Notes {
		blocks = append(blocks, b.caption("%s", note))
	}
	counts := map[outline.Origin]int{}
	for _, section := range o.Sections {
		if section.Origin == outline.FromAttachment && section.Pieces[0].IsRepeat {
			continue
		}
		counts[section.Origin]++
		if counts[section.Origin] > maxParts {
			continue
		}
		for _, piece := range section.Pieces {
			blocks = append(blocks, b.piece(section.Part, piece, titles)...)
		}
	}
	if more := counts[outline.FromContent] - maxParts; more > 0 {
		blocks = append(blocks, b.caption("%s more are not shown.", render.Count(more, "part")))
	}
	if more := counts[outline.FromAttachment] - maxParts; more > 0 {
		blocks = append(blocks, b.caption("%s more are not shown.", render.Count(more, "file")))
	}
	return blocks
}

func (b *builder) piece(part *result.Part, piece outline.Piece, titles table.Titles) []blockView {
	switch piece.Kind {
	case outline.Data:
		return b.blocks(table.At(b.secrets.Value(piece.Value), "", titles))
	case outline.Fields:
		return b.blocks(table.Of(b.secrets.Value(piece.Value)))
	case outline.Link:
		return []blockView{b.caption("Refers to %s", part.LinkName())}
	case outline.File:
		return b.file(part)
	case outline.LostFile:
		return []blockView{b.caption("A file that could not be read.")}
	}
	return b.textOf(part)
}

func (b *builder) textOf(part *result.Part) []blockView {
	if value := jsondoc.InText(part.Text.Str()); value.Exists() {
		return b.blocks(table.Of(b.secrets.Value(value)))
	}
	masked := *part
	masked.Binary = nil
	masked.Text = b.secrets.Value(part.Text)
	shown, _, remarks := b.document(&masked)
	if shown == nil {
		shown = []blockView{{Text: b.excerpt(part.Text.Str(), maxText)}}
	}
	return append(shown, remarks...)
}

// file returns at least one block.
func (b *builder) file(part *result.Part) []blockView {
	file := part.File()
	facts := []string{filepath.Base(file.Path), file.MIME, render.Bytes(file.Size)}
	var blocks []blockView
	if _, err := os.Stat(file.Path); err != nil {
		facts = append(facts, "no longer on disk")
	} else if b.secrets.IsInFile(file.Path) {
		facts = append(facts, "not shown, since it holds a credential")
	} else {
		var more []string
		var remarks []blockView
		blocks, more, remarks = b.document(part)
		facts = append(facts, more...)
		if blocks == nil {
			blocks = b.plainFile(file, strings.HasPrefix(part.MIME, "audio/"))
		}
		blocks = append(blocks, remarks...)
	}
	if len(blocks) == 0 || blocks[0].Caption != "" {
		blocks = slices.Insert(blocks, 0, blockView{})
	}
	blocks[0].Caption = b.text(render.Facts(facts...))
	return blocks
}

func (b *builder) plainFile(file *result.File, isDeclaredAudio bool) []blockView {
	isText := preview.IsText(file.MIME)
	isAudio := slices.Contains(playable, file.MIME) || isDeclaredAudio && slices.Contains(containers, file.MIME)
	if !isText && !isAudio {
		return nil
	} else if file.Size > min(maxAudio, b.room) {
		return []blockView{b.caption("It is too large for this report.")}
	}
	content, err := os.ReadFile(file.Path)
	switch {
	case err != nil:
		return nil
	case isText:
		return []blockView{{Text: b.excerpt(string(content), maxText)}}
	}
	return []blockView{{Audio: b.embed(file.MIME, content)}}
}

// embed is only for types that we have chosen, so the address cannot be a script's.
func (b *builder) embed(mime string, content []byte) template.URL {
	b.room -= int64(len(content))
	return template.URL("data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(content))
}

// document returns a part's picture or tables, if it has any, the facts about it, and what those leave out.
func (b *builder) document(part *result.Part) (blocks []blockView, facts []string, remarks []blockView) {
	opened, err := preview.Document(b.ctx, part, b.env)
	if err != nil {
		return nil, nil, []blockView{b.caption("No preview: %v.", err)}
	}
	for _, warning := range opened.Warnings {
		remarks = append(remarks, b.caption("%s", warning))
	}
	if len(opened.Views) == 0 {
		return nil, opened.Facts, remarks
	}
	side := 1200
	for side > 200 && int64(side*side/6) > b.share { // many pictures must each be small
		side /= 2
	}
	still, err := preview.Still(b.ctx, opened, image.Pt(side, side))
	if err != nil {
		remarks = append(remarks, b.caption("It cannot be drawn: %v.", err))
	}
	if still != nil {
		if viewer, ok := opened.Views[0].Content.(*picture.Viewer); ok && viewer.Pages() > 1 {
			remarks = append(remarks, b.caption("This is the first of %s.", render.Count(viewer.Pages(), "page")))
		}
		return []blockView{b.picture(still)}, opened.Facts, remarks
	}
	views := opened.Views[:1]
	if file := part.File(); file != nil && tabular.IsWorkbook(file.MIME) {
		views = opened.Views
	}
	for _, view := range views {
		if len(views) > 1 {
			blocks = append(blocks, b.caption("Sheet: %s", view.Name))
		}
		blocks = append(blocks, b.blocks(view.Content)...)
	}
	if !slices.ContainsFunc(blocks, func(v blockView) bool { return v.Table != nil }) {
		blocks = nil
	}
	return blocks, opened.Facts, remarks
}

func (b *builder) picture(pixels *image.RGBA) blockView {
	if b.room <= 0 {
		return b.caption("The report has no room for more pictures.")
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, pixels) // writing to memory cannot fail
	if int64(encoded.Len()) <= min(b.share, 200<<10) || !pixels.Opaque() {
		return blockView{Picture: b.embed("image/png", encoded.Bytes())}
	}
	encoded.Reset()
	_ = jpeg.Encode(&encoded, pixels, &jpeg.Options{Quality: 85})
	return blockView{Picture: b.embed("image/jpeg", encoded.Bytes())}
}

// blocks turns the tables of some content into HTML's, and the lines between them into captions.
func (b *builder) blocks(content render.Content) (views []blockView) {
	for _, block := range content.Layout(b.ctx, render.Size{Width: 120, Height: 40}) {
		if len(views) >= 2*maxParts {
			return append(views, b.caption("The rest is not shown."))
		}
		if exporter, ok := block.(table.Exporter); ok {
			views = append(views, b.table(exporter.Export())...)
			continue
		}
		var lines []string
		for i := range min(block.Len(), maxRows) {
			lines = append(lines, block.Line(i, 120).String())
		}
		if block.Len() > maxRows {
			lines = append(lines, "… (cut short here)")
		}
		if text := strings.TrimSpace(strings.Join(lines, " ")); text != "" {
			views = append(views, blockView{Caption: b.excerpt(text, maxText)})
		}
	}
	return views
}

func (b *builder) table(rows table.Export) []blockView {
	view, total := &tableView{}, 0
	for _, label := range rows.Header[:min(len(rows.Header), maxColumns)] {
		if !rows.IsFields {
			view.Header = append(view.Header, b.excerpt(label, maxCell))
		}
	}
	for row := range rows.Rows {
		total++
		if total > maxRows {
			continue
		}
		cells := make([]cellView, min(len(row), maxColumns))
		for i := range cells {
			cells[i] = cellView{b.excerpt(table.CellText(row[i]), maxCell), !rows.IsFields && rows.IsNumeric[i]}
		}
		view.Rows = append(view.Rows, cells)
	}
	blocks := []blockView{{Table: view}}
	if total > maxRows || len(rows.Header) > maxColumns {
		blocks = append(blocks, b.caption("These are the first %d of %s, and %d of %s.", len(view.Rows),
			render.OnlyIf(rows.IsPart, "more than ")+render.Count(total, "row"), min(len(rows.Header),
				maxColumns), render.Count(len(rows.Header), "column")))
	}
	return blocks
}
