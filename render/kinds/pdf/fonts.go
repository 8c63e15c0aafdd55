package pdf

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// missingFonts says which fonts a page needs, and neither the file nor this machine has. It is nil if there are none.
func missingFonts(engine pdfium.Pdfium, page requests.Page) error {
	// PDFium has fonts of its own for Latin letters, and a sample of the others is enough.
	const lastLatin, maxTried = 0xff, 200
	loaded, err := engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return err
	}
	text := loaded.TextPage
	count, err := engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})
	if err != nil {
		return err
	}
	missing, tried := map[string]bool{}, map[uint]bool{}
	for index := 0; index < count.Count && len(tried) < maxTried; index++ {
		char, err := engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: index})
		if err != nil || char.Unicode <= lastLatin || tried[char.Unicode] || !unicode.IsLetter(rune(char.Unicode)) {
			continue
		}
		tried[char.Unicode] = true
		if name := fontLacking(engine, text, index, char.Unicode); name != "" {
			missing[name] = true
		}
	}
	if len(missing) == 0 {
		return nil
	}
	names := strings.Join(slices.Sorted(maps.Keys(missing)), ", ")
	return fmt.Errorf("the font %.200s is not in the file, and no font on this machine has its characters", names)
}

// fontLacking returns the name of a character's font if that is not embedded and what stands in has no shape for it.
func fontLacking(engine pdfium.Pdfium, text references.FPDF_TEXTPAGE, index int, char uint) string {
	object, err := engine.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: text, Index: index})
	if err != nil {
		return ""
	}
	found, err := engine.FPDFTextObj_GetFont(&requests.FPDFTextObj_GetFont{PageObject: object.TextObject})
	if err != nil {
		return ""
	}
	embedded, err := engine.FPDFFont_GetIsEmbedded(&requests.FPDFFont_GetIsEmbedded{Font: found.Font})
	if err != nil || embedded.IsEmbedded {
		return ""
	}
	glyph := &requests.FPDFFont_GetGlyphPath{Font: found.Font, Glyph: uint32(char), FontSize: 12}
	if _, err := engine.FPDFFont_GetGlyphPath(glyph); err == nil {
		return ""
	}
	name, err := engine.FPDFFont_GetBaseFontName(&requests.FPDFFont_GetBaseFontName{Font: found.Font})
	if err != nil || name.BaseFontName == "" {
		return "with no name"
	}
	return name.BaseFontName
}
