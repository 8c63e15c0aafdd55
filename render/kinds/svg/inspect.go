package svg

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"slices"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/result/lazy"
)

var (
	// The text is already decoded, so an encoding that it declares would now mislead.
	xmlDeclaration = lazy.Regexp(`^\s*<\?xml\s[^>]*>`)
	// plainEntity is how drawing programs abbreviate a namespace or a style.
	plainEntity = lazy.Regexp(`<!ENTITY\s+([\w.-]+)\s+"([^"<&%]*)"\s*>`)
	// CSS may spell url or import with escapes, so a backslash counts too.
	cssReference = lazy.Regexp(`(?i)url\(\s*["']?\s*([^"')]*)|@import|\\`)
	rasterData   = lazy.Regexp(`^data:image/(png|jpe?g|gif|webp)[^,]*;base64,`)
	missingPart  = lazy.Regexp(`(?i)(?:No match for|Failed to|is not a|Skipped).*`)
)

// parse returns a document's tokens, with its entities replaced.
func parse(text string) ([]xml.Token, error) {
	decoder := xml.NewDecoder(strings.NewReader(xmlDeclaration().ReplaceAllString(text, "")))
	decoder.Entity = map[string]string{}
	entities := plainEntity().FindAllStringSubmatch(text, -1)
	for _, entity := range entities {
		if len(entity[2]) <= 1000 {
			decoder.Entity[entity[1]] = entity[2]
		}
	}
	if strings.Count(text, "<!ENTITY") > len(decoder.Entity) || len(entities) > 0 && strings.Count(text, "&") > 10_000 {
		return nil, errors.New("it has entities that could pull in other files, or grow without bound")
	}
	var tokens []xml.Token
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return tokens, nil
		} else if err != nil {
			return nil, err
		}
		tokens = append(tokens, xml.CopyToken(token))
	}
}

// checkSelfContained refuses an SVG that depends on anything outside itself. A
// renderer would either read that, or leave a hole.
func checkSelfContained(tokens []xml.Token) error {
	var open []string
	for _, token := range tokens {
		var err error
		switch token := token.(type) {
		case xml.StartElement:
			err = checkElement(token, open)
			open = append(open, token.Name.Local)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1] == "style" {
				err = checkCSS(string(token))
			}
		case xml.ProcInst:
			if token.Target == "xml-stylesheet" {
				err = errors.New("it refers to a style sheet, and previews read nothing else")
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkElement(element xml.StartElement, open []string) error {
	switch name := element.Name.Local; {
	case len(open) == 0 && name != "svg":
		return fmt.Errorf("its root is <%s>, not <svg>", name)
	case name == "foreignObject" && open[len(open)-1] != "switch":
		return errors.New("it embeds HTML, which only a browser can draw")
	case name == "script":
		return errors.New("it has a script, which may draw parts of it")
	}
	for _, attribute := range element.Attr {
		var err error
		switch name := attribute.Name.Local; {
		case name == "href" && element.Name.Local != "a", name == "base":
			err = checkReference(attribute.Value)
		case attribute.Name.Space == "" && !slices.Contains([]string{"href", "id"}, name) &&
			!strings.HasPrefix(name, "data-") && !strings.HasPrefix(name, "aria-"):
			err = checkCSS(attribute.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkCSS(css string) error {
	for _, match := range cssReference().FindAllStringSubmatch(css, -1) {
		if !strings.HasPrefix(strings.ToLower(match[0]), "url") {
			return errors.New("its styles may refer to other files, and previews read nothing else")
		}
		if err := checkReference(match[1]); err != nil {
			return err
		}
	}
	return nil
}

func checkReference(reference string) error {
	reference = strings.TrimSpace(reference)
	switch {
	case rasterData().MatchString(reference):
		return checkEmbedded(reference)
	case strings.HasPrefix(reference, "#"), strings.HasPrefix(reference, "data:"):
		return nil
	}
	return fmt.Errorf("it refers to %.80q, and previews read nothing else", reference)
}

// checkEmbedded refuses a picture that a renderer would skip without a word.
func checkEmbedded(uri string) error {
	_, encoded, _ := strings.Cut(uri, ",")
	content, err := base64.RawStdEncoding.DecodeString(
		strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "="))
	var size image.Config
	if err == nil {
		size, _, err = image.DecodeConfig(bytes.NewReader(content))
	}
	if err == nil && size.Width*size.Height <= maxCheckedPixels {
		_, _, err = image.Decode(bytes.NewReader(content))
	}
	if _, isUnsupported := errors.AsType[jpeg.UnsupportedError](err); isUnsupported {
		return fmt.Errorf("a picture inside it cannot be decoded: %w", err)
	} else if err != nil {
		return doc.Damage("a picture inside it is damaged: " + err.Error())
	}
	return nil
}
