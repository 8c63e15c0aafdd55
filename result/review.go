package result

import "time"

// A Verdict is what the user thought of some content. The zero value is none.
type Verdict struct {
	Mark Mark
	Note string
	Time time.Time
}

// A Mark is good or bad.
type Mark string

// The marks.
const (
	Good Mark = "good"
	Bad  Mark = "bad"
)

// ChangeKind says how something compares with a baseline.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Changed ChangeKind = "changed"
)

// A Change is one way in which a server departs from a baseline.
type Change struct {
	Kind ChangeKind
	// Subject is a resource, template, tool, prompt or call, and ID its URI or name.
	Subject, ID string
	Summary     string
	// Diff is the lines of a text or of JSON that differ, each starting with -, +, a space, or @ for a gap.
	Diff []string
	// For files. Difference, and the Share of pixels that it marks, are for pictures.
	Before, After, Difference *File
	Share                     float64
}

// ChangeFileLabels name a change's Files.
var ChangeFileLabels = [...]string{"Before", "After", "Difference"}

// Files returns the change's files in the order in which they are shown. Any may be nil.
func (c Change) Files() []*File { return []*File{c.Before, c.After, c.Difference} }
