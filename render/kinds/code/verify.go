package code

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/result"
)

// Verify implements doc.Verifier. XML is walked. Of any other text, only the characters are decoded.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) (result.Depth, error) {
	if strings.HasSuffix(source.MIME, "/xml") || strings.HasSuffix(source.MIME, "+xml") {
		return result.Walked, doc.VerifyText(ctx, source, effort, WalkXML)
	}
	return result.Decoded, doc.VerifyText(ctx, source, effort, func(string) error { return nil })
}

// WalkXML returns a doc.Damage for a text that is not well formed.
func WalkXML(text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is decoded
	decoder.Entity = map[string]string{}
	for rest, found := text, true; found; _, rest, found = strings.Cut(rest, "<!ENTITY") {
		if words := strings.Fields(rest[:min(len(rest), 100)]); len(words) > 0 {
			decoder.Entity[words[0]] = ""
		}
	}
	roots, err := countRoots(decoder)
	fault, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == nil && roots != 1:
		return doc.Damage(fmt.Sprintf("it is not XML, which has one element at its root and not %d", roots))
	case err == nil:
		return nil
	// A document type may declare entities in another file.
	case isSyntax && (!strings.Contains(fault.Msg, "entity") || !strings.Contains(text, "<!DOCTYPE")):
		return doc.Damage(fmt.Sprintf("its XML is broken on line %d (%.200s)", fault.Line, fault.Msg))
	}
	return fmt.Errorf("its XML could not be followed to the end (%.200w)", err)
}

// countRoots reads a document to its end.
func countRoots(decoder *xml.Decoder) (roots int, _ error) {
	for depth := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return roots, err
		}
		switch token.(type) {
		case xml.StartElement:
			if depth == 0 {
				roots++
			}
			depth++
		case xml.EndElement:
			depth--
		}
	}
}
