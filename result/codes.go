package result

import (
	"fmt"
	"slices"
)

// A Code names a kind of finding.
type Code string

// A Rule is one kind of finding.
type Rule struct {
	Code     Code
	Severity Severity
	// Meaning is for someone who does not know the protocol.
	Meaning string
}

var rules []Rule

// The table of findings. A test holds docs/checks.md to it.
var (
	BadBase64         = define("bad-base64", Error, "The file arrived garbled")
	NonstandardBase64 = define("nonstandard-base64", Warning, "Some apps will not accept this file")
	MIMEMismatch      = define("mime-mismatch", Error, "The file is not of the type that it claims")
	MIMEMissing       = define("mime-missing", Warning, "The file does not say what type it is")
	Corrupt           = define("corrupt", Error, "The file will not open properly")
	BadEncoding       = define("bad-encoding", Warning, "Some of its characters cannot be read")
	SizeMismatch      = define("size-mismatch", Warning, "The file is not of the size that it claims")
	Empty             = define("empty", Warning, "It is empty")
	OutputSchema      = define("output-schema", Error, "The data is not shaped as promised")
	Oversized         = define("oversized", Warning, "It is too large for many apps")
	UnknownContent    = define("unknown-content", Warning, "Apps will not know this kind of content")
	ReadFailed        = define("read-failed", Error, "It could not be fetched")
	CallFailed        = define("call-failed", Error, "The call failed")
	MarkedBad         = define("marked-bad", Error, "It was marked bad")
	NotChecked        = define("not-checked", Warning, "A check could not be made")
	StdoutNoise       = define("stdout-noise", Warning, "The server mixes stray text into its answers")
	CursorLoop        = define("cursor-loop", Warning, "A list never ends")
	InvalidEntry      = define("invalid-entry", Error, "A list has unusable entries")
	InvalidSchema     = define("invalid-schema", Error, "A tool is described wrongly")
	OverLimit         = define("over-limit", Error, "Something was too large, and was left out")
)

func define(code Code, severity Severity, meaning string) Code {
	rules = append(rules, Rule{code, severity, meaning})
	return code
}

// Rules returns every kind of finding.
func Rules() []Rule { return slices.Clone(rules) }

// rule also serves a code from a later release, as a stored result may have.
func (c Code) rule() Rule {
	if i := slices.IndexFunc(rules, func(r Rule) bool { return r.Code == c }); i >= 0 {
		return rules[i]
	}
	return Rule{c, Error, string(c)}
}

// Finding returns a finding of this kind, with a message.
func (c Code) Finding(format string, args ...any) Finding {
	return Finding{Code: c, Severity: c.rule().Severity, Message: fmt.Sprintf(format, args...)}
}
