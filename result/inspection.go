package result

import "strings"

// A Depth is how closely something was looked at.
type Depth string

// The depths, least first. The zero Depth means that it was not looked at, or not to its end.
const (
	Walked  Depth = "walked"
	Decoded Depth = "decoded"
)

// An Inspection is how far a check got into some content. It has a Depth, or else a Reason, or for damaged
// content neither.
type Inspection struct {
	Depth  Depth
	Reason string
}

// Unchecked returns the inspection of what was not looked at. The reason is a clause, such as "it is encrypted".
func Unchecked(reason string) Inspection { return Inspection{Reason: strings.TrimSuffix(reason, ".")} }

// IsUnchecked reports whether nothing can be said for the content.
func (i Inspection) IsUnchecked() bool { return i.Reason != "" }

// And returns the inspection of two contents together, which is the lesser.
func (i Inspection) And(other Inspection) Inspection {
	if !i.IsUnchecked() && (other.Depth == "" || i.Depth == Decoded) {
		return other
	}
	return i
}

// Sentence says how it was checked, or why not. It is empty for the zero value.
func (i Inspection) Sentence() string {
	switch {
	case i.IsUnchecked():
		return "Not checked: " + i.Reason + "."
	case i.Depth == Walked:
		return "Its structure was walked to the end."
	case i.Depth == Decoded:
		return "It was decoded."
	}
	return ""
}
