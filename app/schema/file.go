package schema

import (
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcploupe/render"
)

// maxFile is the largest file that an argument can be loaded from.
const maxFile = 64 << 20

// encoding returns how the schema wants bytes written, or nil if it wants text.
func (s *Schema) encoding() *base64.Encoding {
	switch asked := []string{s.keywords.Get("contentEncoding").Str(), s.keywords.Get("format").Str()}; {
	case slices.Contains(asked, "base64url"):
		return base64.URLEncoding
	case slices.Contains(asked, "base64"), slices.Contains(asked, "byte"):
		return base64.StdEncoding
	}
	return nil
}

// ReadFile returns a file as a string for the schema: as base64 if it asks for that, and otherwise as text.
func (s *Schema) ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	switch encoding := s.encoding(); {
	case err != nil:
		return "", err
	case len(content) > maxFile:
		return "", fmt.Errorf("%s is larger than %s", path, render.Bytes(maxFile))
	case encoding != nil:
		return encoding.EncodeToString(content), nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.Valid(text) {
		return "", fmt.Errorf("%s is not UTF-8 text, and the schema does not ask for base64", path)
	}
	return string(text), nil
}
