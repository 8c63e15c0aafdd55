package history

import (
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// Checked is what was found out about a result.
type Checked struct {
	Findings      []storedFinding `json:"findings,omitempty"`
	KeepsToSchema bool            `json:"keepsToSchema,omitempty"`
	Marked        []jsondoc.Path  `json:"marked,omitempty"`
}

type storedFinding struct {
	Code     result.Code     `json:"code"`
	Severity result.Severity `json:"severity"`
	URI      string          `json:"uri,omitempty"`
	Message  string          `json:"message"`
	Path     jsondoc.Path    `json:"path,omitempty"`
	Part     *int            `json:"part,omitempty"`
}

// CheckedOf returns a result's findings, each text passed through mask.
func CheckedOf(r *result.Result, mask func(string) string) Checked {
	indexes := map[*result.Part]*int{}
	for i := range r.Parts {
		indexes[&r.Parts[i]] = &i
	}
	checked := Checked{KeepsToSchema: r.KeepsToSchema, Marked: r.Marked}
	for _, f := range r.Findings {
		checked.Findings = append(checked.Findings,
			storedFinding{f.Code, f.Severity, mask(f.URI), mask(f.Message), f.Path, indexes[f.Part]})
	}
	return checked
}

// Restore gives a result that has been parsed again its findings.
func (c Checked) Restore(r *result.Result) {
	r.KeepsToSchema, r.Marked = c.KeepsToSchema, c.Marked
	for _, f := range c.Findings {
		finding := result.Finding{Code: f.Code, Severity: f.Severity, URI: f.URI, Message: f.Message, Path: f.Path}
		if f.Part != nil && *f.Part >= 0 && *f.Part < len(r.Parts) {
			finding.Part = &r.Parts[*f.Part]
		}
		r.Findings = append(r.Findings, finding)
	}
}
