// Package page arranges results and failures as the screen and plain output both show them.
package page

import (
	"mcploupe/render"
	"mcploupe/render/preview"
	"mcploupe/result"
)

// An Item is a piece of a page, and what acting on it means.
type Item struct {
	Content render.Content
	// Part is the part that the item belongs to. An attachment has one made for it.
	Part *result.Part
	// Preview is that part's preview, if it has one. It is the Content of one of the part's items.
	Preview *preview.Preview
}

// A Page is items from top to bottom.
type Page []Item

// Add appends content that belongs to no part.
func (p *Page) Add(contents ...render.Content) { p.addTo(nil, contents...) }

func (p *Page) addTo(part *result.Part, contents ...render.Content) {
	for _, content := range contents {
		*p = append(*p, Item{Content: content, Part: part})
	}
}

// Gap appends a blank line, unless the page is empty.
func (p *Page) Gap() {
	if len(*p) > 0 {
		p.Add(render.Blank)
	}
}

// Section appends a gap and a heading.
func (p *Page) Section(heading string) {
	p.Gap()
	p.Add(render.Paragraph(render.Heading, heading))
}

// Failure returns the page for a request or connection that gave no result.
func Failure(failure *result.Failure) Page {
	var p Page
	if failure.Kind == result.Cancelled || failure.Kind == result.NotKept {
		p.Add(render.Paragraph(render.Warning, failure.Cause))
	} else {
		p.Add(render.Paragraph(render.Error, failure.Cause))
	}
	if failure.Evidence != "" {
		p.Gap()
		p.Add(render.Paragraph(render.Muted, failure.EvidenceTitle+":"),
			render.Hanging(render.Line{render.Space(2)}, render.Plain, failure.Evidence))
	}
	if failure.Next != "" {
		p.Gap()
		p.Add(render.Paragraph(render.Plain, failure.Next))
	}
	return p
}

// Finding returns a finding as one paragraph.
func Finding(finding result.Finding) render.Content {
	role := RoleOf(finding.Severity)
	return render.Hanging(render.Say(role, "▲ "), role, finding.Text())
}

// RoleOf returns the look of a severity.
func RoleOf(severity result.Severity) render.Role {
	if severity == result.Error {
		return render.Error
	}
	return render.Warning
}
