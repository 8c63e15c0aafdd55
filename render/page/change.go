package page

import (
	"mcploupe/render"
	"mcploupe/render/views/compare"
	"mcploupe/result"
)

var changeRoles = map[result.ChangeKind]render.Role{
	result.Added: render.Good, result.Removed: render.Error, result.Changed: render.Accent,
}

// Changes returns how things depart from a baseline: texts as a diff, and files before, after and as a difference.
func Changes(changes []result.Change, options Options) Page {
	b := &builder{Options: options, hasOthers: true}
	for _, change := range changes {
		role := changeRoles[change.Kind]
		if change.Kind == result.Changed {
			b.page.Gap()
		}
		b.page.Add(
			render.Hanging(render.Say(role, string(change.Kind)+" "), render.Strong, change.Subject+" "+change.ID))
		if change.Summary != "" {
			b.page.Add(render.Paragraph(render.Plain, change.Summary))
		}
		b.page.Add(compare.Content(change.Diff))
		for i, file := range change.Files() {
			if file != nil {
				part := &result.Part{Kind: result.Blob, Binary: &result.Binary{File: file}}
				b.page.addTo(part, render.Paragraph(render.Key, result.ChangeFileLabels[i]))
				b.addFile(part, false)
			}
		}
	}
	return b.page
}
