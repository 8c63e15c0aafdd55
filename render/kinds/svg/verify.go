package svg

import (
	"context"
	"errors"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/render/kinds/code"
	"mcploupe/result"
	"mcploupe/result/lazy"
)

var svgElement = lazy.Regexp(`<([\w.-]+:)?svg\b`)

// Verify implements doc.Verifier. It asks only that the elements are whole.
func Verify(ctx context.Context, source doc.Source, _ *doc.Env, effort doc.Effort) (result.Depth, error) {
	return result.Walked, doc.VerifyText(ctx, source, effort, func(text string) error {
		switch {
		case strings.Contains(text, "\x00"):
			return errors.New("it is not text, and may be compressed")
		case !svgElement().MatchString(text):
			return doc.Damage("it has no svg element")
		}
		return code.WalkXML(text)
	})
}
