package describe

import (
	"mcploupe/mcpconn/wire"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// LogEntry returns the lines of an entry and of those that go with it, and links to their files.
func LogEntry(entry *wire.Entry) page.Page {
	var p page.Page
	for _, related := range entry.Related() {
		role, text := render.Plain, related.Text()
		if related.IsFailure {
			role = render.Error
		}
		if related.Elapsed > 0 {
			text = render.Facts(text, render.Elapsed(related.Elapsed))
		}
		if related.File == nil {
			p.Add(render.Hanging(render.Say(render.Muted, related.Time.Format("15:04:05.000  ")+string(related.Source)).
				Fit(24), role, text))
		}
		for _, file := range related.Files() {
			p = append(p, page.Item{
				Content: page.Link(file, render.ShortPath(file.Path)),
				Part:    &result.Part{Binary: &result.Binary{File: file}},
			})
		}
	}
	return p
}

// LogDetail returns the messages and the HTTP exchange that go with an entry, each under its source.
func LogDetail(entry *wire.Entry) jsondoc.Value {
	var members []jsondoc.Member
	for _, related := range entry.Related() {
		members = append(members, jsondoc.Member{Name: string(related.Source), Value: related.Detail()})
	}
	return jsondoc.NewObject(members...)
}
