package result

import "mcploupe/result/jsondoc"

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// OverLimit is the code of a finding which says that something was left out.
const OverLimit = "over-limit"

// A Finding is something wrong with what a server sent.
type Finding struct {
	Code     string
	Severity Severity
	URI      string
	Message  string
	// Part is the part concerned, or nil when the finding is about the whole.
	Part *Part
}

// IsOverLimit reports whether the finding says that something was left out.
func (f Finding) IsOverLimit() bool { return f.Code == OverLimit }

// WithFindings returns the object with the findings, if any, under "findings".
func WithFindings(object jsondoc.Value, findings []Finding) jsondoc.Value {
	if own := object.Get("findings"); own.Exists() {
		object = object.With("findings", jsondoc.Value{}).With(serverPrefix+"findings", own)
	}
	if len(findings) == 0 {
		return object
	}
	list := make([]jsondoc.Value, len(findings))
	for i, f := range findings {
		members := []jsondoc.Member{text("code", f.Code), text("severity", string(f.Severity))}
		if f.URI != "" {
			members = append(members, text("uri", f.URI))
		}
		list[i] = jsondoc.NewObject(append(members, text("message", f.Message))...)
	}
	return object.With("findings", jsondoc.NewArray(list...))
}

func text(name, value string) jsondoc.Member {
	return jsondoc.Member{Name: name, Value: jsondoc.NewString(value)}
}
