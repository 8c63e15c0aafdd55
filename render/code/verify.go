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

// WalkXML returns a doc.Damage for elements that are not closed, or closed out of turn.
func WalkXML(text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is decoded
	decoder.Entity = map[string]string{}
	for rest, found := text, true; found; _, rest, found = strings.Cut(rest, "<!ENTITY") {
		if words := strings.Fields(rest[:min(len(rest), 100)]); len(words) > 0 {
			decoder.Entity[words[0]] = ""
		}
	}
	var err error
	for err == nil {
		_, err = decoder.Token()
	}
	fault, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case isSyntax && (strings.Contains(fault.Msg, "EOF") || strings.Contains(fault.Msg, "closed by")):
		return doc.Damage(fmt.Sprintf("its XML is broken on line %d (%.200s)", fault.Line, fault.Msg))
	}
	// Its other complaints may be about entities that another file declares.
	return fmt.Errorf("its XML could not be followed to the end (%.200w)", err)
}
