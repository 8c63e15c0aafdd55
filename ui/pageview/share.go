package pageview

import (
	"mcploupe/persist/blobs"
	"mcploupe/render"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/ui/keys"
	"mcploupe/ui/share"
)

var rowKeys = keys.NewTable(keys.Files, []spec{{
	Name: "copy-row", Keys: "y r", Help: "Copy the row, as JSON", ChordHint: "row",
	When: func(p *Pane) bool { return p.hasFocus() && p.Pager().IsOnRow() },
	Run: func(p *Pane) {
		_, row := p.Pager().Row()
		share.CopyJSON(p.host, "the row", row)
	},
}})

// File implements share.Source. It is the one under the cursor, or else the first in view, or else the
// result's first.
func (p *Pane) File() *result.File {
	if !p.isInView() {
		return nil
	}
	if file := p.Pager().Part().File(); file != nil && p.hasFocus() {
		return file
	}
	if part, _ := p.Pager().InView(func(part *result.Part) bool { return part.File() != nil }); part != nil {
		return part.File()
	}
	if p.Exchange.Result != nil {
		return p.Exchange.Result.FirstFile
	}
	return nil
}

// CopyValue implements share.Source. It copies the value or text under the cursor, or else the whole result.
func (p *Pane) CopyValue() {
	part := p.Pager().Part()
	_, value := p.Pager().Value()
	switch failure := p.Exchange.Failure; {
	case p.hasFocus() && value.Exists():
		share.CopyJSON(p.host, "the value", value)
	case p.hasFocus() && part != nil && part.Text.Exists():
		share.CopyText(p.host, "the text", part.Text.Str())
	case p.Exchange.Result != nil:
		share.CopyJSON(p.host, "the result", p.Exchange.Result.JSON)
	case failure != nil:
		share.CopyText(p.host, "the error", failure.Cause+"\n"+failure.Evidence)
	case p.Exchange.Entry != nil:
		share.CopyJSON(p.host, "the definition", p.Exchange.Entry.Definition)
	default:
		share.CopyText(p.host, "the line", p.Pager().Text())
	}
}

// CopyPath implements share.Source. It copies the most specific address there is: a link's, a value's, a
// file's or the request's.
func (p *Pane) CopyPath() {
	path, _ := p.Pager().Value()
	switch part, file := p.Pager().Part(), p.Source.File(); {
	case p.hasFocus() && part.IsLink():
		share.CopyText(p.host, part.URI, part.URI)
	case p.hasFocus() && path != "" && (part.File() == nil || p.Pager().IsOnRow()):
		share.CopyText(p.host, string(path), string(path))
	case file != nil:
		share.CopyFilePath(p.host, file)
	default:
		share.CopyText(p.host, render.Excerpt(p.Address), p.Address)
	}
}

// Exporter implements share.Source. It is for the table, file, text or result in view.
func (p *Pane) Exporter() (export func(), isHinted bool) {
	shown, name := p.Pager(), blobs.SafeName(render.Excerpt(p.Title()), "result")
	switch file, part := p.File(), shown.Part(); {
	case !p.isInView():
	case shown.Exporter() != nil && (part.File() == nil || shown.IsOnRow()):
		export = func() { exportTable(p, shown.Exporter(), name) }
	case file != nil:
		export = func() { share.File(file).Ask(p.host) }
	case part != nil && part.Text.Exists():
		export = func() { share.Text("Save the text as:", name+".txt", part.Text.Str()).Ask(p.host) }
	case p.Exchange.Result != nil:
		export = func() {
			text := render.InertJSON(p.Exchange.Result.JSON.Raw()) + "\n"
			share.Text("Save the result as:", name+".json", text).Ask(p.host)
		}
	}
	return export, hasTable(p)
}

func exportTable(p *Pane, exporter table.Exporter, name string) {
	if grid, isTable := exporter.(*table.Table); isTable {
		onAllRows(func(p *Pane, whole *table.Table) { share.Table(whole.Export(), name).Ask(p.host) })(p, grid)
		return
	}
	share.Table(exporter.Export(), name).Ask(p.host)
}
