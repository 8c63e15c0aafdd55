package svg

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"mcploupe/render/doc"
)

var svgElement = regexp.MustCompile(`<([\w.-]+:)?svg\b`)

// Verify implements doc.Verifier. It asks only that the elements are whole.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, _ doc.Effort) error {
	if source.Size > maxSize {
		return nil
	}
	text, err := source.ReadText(ctx, maxSize)
	if err != nil || strings.ContainsAny(text.Content, "\x00\ufffd") { // it may be compressed
		return err
	} else if !svgElement.MatchString(text.Content) {
		return doc.Damage("it has no svg element")
	}
	decoder := xml.NewDecoder(strings.NewReader(text.Content))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for err == nil {
		_, err = decoder.Token()
	}
	// Its other complaints may be about entities that the file declares for itself.
	if fault, ok := errors.AsType[*xml.SyntaxError](err); ok && (strings.Contains(fault.Msg, "EOF") || strings.Contains(fault.Msg, "closed by")) {
		return doc.Damage(fmt.Sprintf("its XML is broken on line %d (%.200s)", fault.Line, fault.Msg))
	}
	return nil
}
