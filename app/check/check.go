// Package check finds what is wrong with what a server sends. A correct server must get no
// error, so a fault is reported only if it is certain. A check that is given up is reported as that.
package check

import (
	"cmp"
	"context"
	"strings"

	"mcploupe/persist/blobs"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// maxCommonMessage is the size past which the TypeScript SDK and Gemini CLI disconnect.
const maxCommonMessage = 10 << 20

// A Subject is what a result was asked of.
type Subject struct {
	IsTool bool
	// URI is that of a resource. Definition is the entry as it is listed, if it is.
	URI        string
	Definition jsondoc.Value
	Schemas    Schemas // of a tool
}

// A Checker checks results.
type Checker struct {
	Env    *doc.Env
	Effort doc.Effort
}

type report []result.Finding

func (r *report) add(code result.Code, format string, args ...any) *result.Finding {
	*r = append(*r, code.Finding(format, args...))
	return &(*r)[len(*r)-1]
}

// Check sets a result's findings.
func (c Checker) Check(ctx context.Context, r *result.Result, subject Subject) {
	found := report(Omitted(r.Source.Omitted))
	if size := r.Source.MessageSize; size > maxCommonMessage {
		found.add(result.Oversized, "The message is %s, and common clients disconnect on one over 10 MiB. Send a "+
			"resource link, or split the content.", render.Bytes(size))
	}
	if len(r.Parts) == 0 && !r.Structured.Exists() && !r.IsError && len(r.Source.Omitted) == 0 &&
		(!subject.IsTool || r.JSON.Get("content").Kind() != jsondoc.Array) {
		found.add(result.Empty, "The result has no content. Send some, or answer with an error.")
	}
	if subject.IsTool {
		found = append(found, Tool(ctx, subject.Definition, subject.Schemas)...)
		found = append(found, output(ctx, r, subject)...)
	}
	for i := range r.Parts {
		part, listed := &r.Parts[i], jsondoc.Value{}
		if part.URI == subject.URI && len(r.Parts) == 1 {
			listed = subject.Definition
		}
		if r.Source.Masked > 0 && part.Text.Exists() { // masking a secret has changed the text's size
			listed = listed.Without("size")
		}
		for _, finding := range partFindings(part, listed, len(r.Source.Omitted) > 0) {
			finding.URI, finding.Part = part.URI, part
			found = append(found, finding)
		}
	}
	for _, attachment := range r.Attachments {
		for _, finding := range blobFindings(partOf(attachment)) {
			finding.Message = string(attachment.Path) + ": " + finding.Message
			found = append(found, finding)
		}
	}
	inContent, inspection := c.Inspect(ctx, r)
	found = append(found, inContent...)
	r.Inspection = inspection
	for i := range found {
		found[i].URI = cmp.Or(found[i].URI, subject.URI)
	}
	r.Findings = found
}

// partFindings checks one part. listed is what the list of resources says of it, if anything.
func partFindings(part *result.Part, listed jsondoc.Value, someWereOmitted bool) report {
	found := blobFindings(part)
	file, size := part.File(), int64(-1)
	if file != nil {
		size = file.Size
	} else if part.Text.Exists() && part.Binary == nil &&
		(listed.Get("size").Exists() || part.Fields.Get("size").Exists()) {
		size = int64(len(part.Text.Str()))
	}
	declared := cmp.Or(part.Fields.Get("size"), listed.Get("size"))
	switch hasSize := declared.Kind() == jsondoc.Number; {
	case someWereOmitted && part.Fields.Get("omitted").Exists(), part.Kind == result.Link:
	case part.Kind == result.Unknown:
		found.add(result.UnknownContent, "The protocol has no content of type %s, and strict clients refuse the "+
			"whole result. Use text, image, audio, resource or resource_link.",
			cmp.Or(part.Fields.Get("type").Excerpt(100), "(none)"))
	case part.Binary == nil && !part.Text.Exists():
		found.add(result.Empty, "This part has neither text nor bytes. Send one of them as a string.")
	case hasSize && size >= 0 && declared.Float() != float64(size):
		found.add(result.SizeMismatch,
			"Its size is declared as %s, but it has %s bytes. Declare the size before base64, or leave it out.",
			declared.Excerpt(30), render.Comma(int(size)))
	case file != nil && size == 0 && blobs.NeedsSignature(cmp.Or(part.MIME, listed.Get("mimeType").Str())):
		found.add(result.Empty,
			"The blob has no bytes, so it is no file of its type. Send the file, or answer with an error.")
	case file != nil && size == 0 && !hasSize:
		found.add(result.Empty, "The blob has no bytes. If it is meant to be empty, declare a size of 0.")
	}
	switch listedAs := listed.Get("mimeType").Str(); {
	case file != nil && part.MIME == "" && listedAs == "":
		found.add(result.MIMEMissing,
			"The binary content has no type. Declare its mimeType; by its bytes it is %s.", file.MIME)
	case file != nil && !file.IsMislabelled && blobs.Contradicts(file, listedAs):
		found.add(result.MIMEMismatch, "It is listed as %s, but it is %s. List it as that, or send the right bytes.",
			listedAs, file.MIME)
	case part.Binary == nil && len(part.Text.Raw()) > len(`""`) && blobs.NeedsSignature(cmp.Or(part.MIME, listedAs)):
		found.add(result.MIMEMismatch,
			"It is declared as %s, but is sent as text. Send its bytes as base64 under blob.", cmp.Or(part.MIME,
				listedAs))
	}
	return found
}

// blobFindings checks a part's base64, and the type of what it decodes to.
func blobFindings(part *result.Part) (found report) {
	const advice = "Send standard base64, padded and on one line."
	switch b := part.Binary; {
	case b == nil:
	case b.IsBadBase64:
		found.add(result.BadBase64, "The blob cannot be decoded. "+advice)
	case len(b.Quirks) > 0:
		found.add(result.NonstandardBase64, "The base64 is %s, which strict clients refuse. "+advice,
			strings.Join(b.Quirks, " and "))
	}
	if file := part.File(); file != nil && file.IsMislabelled {
		found.add(result.MIMEMismatch,
			"It is declared as %s, but its bytes are %s. Declare that, or send the right bytes.", part.MIME, file.MIME)
	}
	return found
}

// Omitted returns a finding for each part that passed a limit.
func Omitted(reasons []string) []result.Finding {
	var found report
	for _, reason := range reasons {
		found.add(result.OverLimit, "A part was left out: %s.", reason)
	}
	return found
}

// Noise returns the finding for lines on a server's stdout that are not JSON-RPC.
func Noise(lines int, first string) result.Finding {
	return result.StdoutNoise.Finding("The server wrote %s to stdout that is not JSON-RPC, which ends the connection "+
		"of strict clients. Log to stderr. It began: %.200s",
		render.Count(lines, "line"), first)
}

// ReadFailed returns the finding for something that is listed but gives no result.
func ReadFailed(uri string, failure *result.Failure) result.Finding {
	return result.ReadFailed.Finding("%s Make it work, or stop listing it.", failure.Cause).About(uri)
}

// CallFailed returns the finding for a saved call that was not sent, or that the tool answered with an error.
func CallFailed(label, cause string) result.Finding {
	message := render.Shortened(strings.Join(strings.Fields(cause), " "), 500)
	return result.CallFailed.Finding("%s", message).About(label)
}
