package check

import (
	"context"
	"errors"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/render/preview"
	"mcploupe/result"
	"mcploupe/result/secret"
)

func partOf(attachment result.Attachment) *result.Part {
	return &result.Part{Binary: attachment.Binary, MIME: attachment.Binary.Declared}
}

// Inspect looks into each of a result's files and texts. It returns what is wrong with them, and how far it got.
func (c Checker) Inspect(ctx context.Context, r *result.Result) ([]result.Finding, result.Inspection) {
	var found []result.Finding
	all := result.Inspection{Depth: result.Decoded}
	for i := range r.Parts {
		part := &r.Parts[i]
		inPart, inspection := c.inspect(ctx, part)
		if len(inPart) > 0 && r.Source.Masked > 0 && strings.Contains(part.Text.Raw(), secret.Mask) {
			inPart = nil
			inspection = result.Unchecked("a secret in it was masked when it was stored")
		}
		for _, finding := range inPart {
			finding.URI, finding.Part = part.URI, part
			found = append(found, finding)
		}
		all = all.And(inspection)
	}
	for _, attachment := range r.Attachments {
		inFile, inspection := c.inspect(ctx, partOf(attachment))
		for _, finding := range inFile {
			finding.Message = string(attachment.Path) + ": " + finding.Message
			found = append(found, finding)
		}
		all = all.And(inspection)
	}
	return found, all
}

func (c Checker) inspect(ctx context.Context, part *result.Part) (found report, _ result.Inspection) {
	switch {
	case part.Binary != nil && part.Binary.Err != nil:
		return nil, result.Unchecked("it was not saved: " + part.Binary.Err.Error())
	case part.Binary == nil && !part.Text.Exists(): // such as a link, which is all in its JSON
		return nil, result.Inspection{Depth: result.Decoded}
	}
	depth, err := preview.Verify(ctx, part, c.Env, c.Effort)
	_, isPastLimit := errors.AsType[doc.PastLimit](err)
	_, isStopped := errors.AsType[doc.Stopped](err)
	damage, isDamaged := errors.AsType[doc.Damage](err)
	encoding, isBadlyEncoded := errors.AsType[doc.BadEncoding](err)
	switch {
	case err == nil:
		return nil, result.Inspection{Depth: depth}
	case isDamaged && part.Binary == nil:
		found.add(result.Corrupt, "It is damaged: %s. Send the whole text, or declare its true type.", damage)
		return found, result.Inspection{}
	case isDamaged:
		found.add(result.Corrupt, "It is damaged: %s. Send the whole file, and read it as bytes, not as text.", damage)
		return found, result.Inspection{}
	case isBadlyEncoded:
		found.add(result.BadEncoding, "%s", encoding)
		return found, result.Inspection{Depth: depth}
		// a quick look stays within its limits by design, so that is no finding
	case isStopped, isPastLimit && c.Effort.IsThorough:
		found = report{result.Abandoned("It was", err)}
	}
	return found, result.Unchecked(err.Error())
}
