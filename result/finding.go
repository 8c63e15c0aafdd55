package result

import "mcploupe/result/jsondoc"

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Abandoned returns the finding for a check that was given up. Its subject starts a sentence.
func Abandoned(subject string, reason error) Finding {
	return NotChecked.Finding("%s not checked: %v.", subject, reason)
}

// A Finding is something wrong with what a server sent.
type Finding struct {
	Code     Code
	Severity Severity
	URI      string
	Message  string
	// Part is the part concerned, or nil when the finding is about the whole.
	Part *Part
	// Path is set when the finding is about a place in the structured content.
	Path jsondoc.Path
}

// About returns the finding with the URI or name of what it is about.
func (f Finding) About(uri string) Finding {
	f.URI = uri
	return f
}

// Meaning returns the finding in plain words.
func (f Finding) Meaning() string { return f.Code.rule().Meaning }

// Text returns the finding's code and message.
func (f Finding) Text() string { return string(f.Code) + ": " + f.Message }

// IsOverLimit reports whether the finding says that something was left out.
func (f Finding) IsOverLimit() bool { return f.Code == OverLimit }

// IsReadFailure reports whether the finding says that something gave no result.
func (f Finding) IsReadFailure() bool { return f.Code == ReadFailed }

// WithFindings returns the object with the findings, if any, under "findings".
func WithFindings(object jsondoc.Value, findings []Finding) jsondoc.Value {
	if own := object.Get("findings"); own.Exists() {
		object = object.With("findings", jsondoc.Value{}).With(serverPrefix+"findings", own)
	}
	if len(findings) == 0 {
		return object
	}
	return object.With("findings", FindingsJSON(findings))
}

// FindingsJSON returns findings as a list.
func FindingsJSON(findings []Finding) jsondoc.Value {
	list := make([]jsondoc.Value, len(findings))
	for i, f := range findings {
		list[i] = jsondoc.NewFacts("code", string(f.Code), "severity", string(f.Severity), "uri", f.URI, "path",
			string(f.Path), "message", f.Message)
	}
	return jsondoc.NewArray(list...)
}

// Worst returns the highest severity among findings, or "" if there are none.
func Worst(findings []Finding) (worst Severity) {
	for _, f := range findings {
		if worst != Error {
			worst = f.Severity
		}
	}
	return worst
}
