// Package check finds what is wrong with a result that could still be shown.
package check

import (
	"strings"

	"mcploupe/result"
)

// Result returns the findings for a result.
func Result(r *result.Result) []result.Finding {
	findings := Omitted(r.Source.Omitted)
	for i := range r.Parts {
		part := &r.Parts[i]
		if finding, found := binary(part.Binary); found {
			finding.URI, finding.Part = part.URI, part
			findings = append(findings, finding)
		}
	}
	for _, attachment := range r.Attachments {
		if finding, found := binary(attachment.Binary); found {
			finding.Message = string(attachment.Path) + ": " + finding.Message
			findings = append(findings, finding)
		}
	}
	return findings
}

func binary(b *result.Binary) (result.Finding, bool) {
	const advice = "Send standard base64, padded and on one line."
	switch {
	case b == nil:
	case b.IsBadBase64:
		return result.Finding{Code: "bad-base64", Severity: result.Error, Message: "The blob cannot be decoded. " + advice}, true
	case len(b.Quirks) > 0:
		message := "The base64 is " + strings.Join(b.Quirks, " and ") + ", which strict clients refuse. " + advice
		return result.Finding{Code: "nonstandard-base64", Severity: result.Warning, Message: message}, true
	}
	return result.Finding{}, false
}

// Omitted returns a finding for each part that passed a limit.
func Omitted(reasons []string) []result.Finding {
	var findings []result.Finding
	for _, reason := range reasons {
		findings = append(findings, result.Finding{Code: result.OverLimit, Severity: result.Error, Message: "A part was left out: " + reason + "."})
	}
	return findings
}
