package preview

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"
)

// pdfOf returns a file whose objects are numbered from 1. The first is the catalogue.
func pdfOf(objects ...string) []byte {
	text, index := "%PDF-1.7\n", "0000000000 65535 f \n"
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(text))
		text += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const end = "xref\n0 %[1]d\n%[2]strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n"
	return []byte(text + fmt.Sprintf(end, len(objects)+1, index, len(text)))
}

func hasInk(t *testing.T, content []byte) bool {
	t.Helper()
	document, err := Document(t.Context(), filePart(t, "application/pdf", content), newEnv())
	if err != nil {
		t.Fatal(err)
	}
	page, err := Still(t.Context(), document, image.Pt(200, 200))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Min(page.Pix) < 100
}

func TestAFilledFormIsDrawnAndInTheText(t *testing.T) {
	form := pdfOf(
		"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]/NeedAppearances true/DR<</Font<</Helv 5 0 R>>>>>>>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>", "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 60]/Annots[4 0 R]>>",
		"<</Type/Annot/Subtype/Widget/FT/Tx/T(city)/V(Oslo)/Rect[10 10 190 50]/F 4/DA(/Helv 30 Tf 0 g)>>",
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
	)
	if !hasInk(t, form) {
		t.Error("the field is blank")
	}
	p := ofFile(t, "application/pdf", form)
	shows(t, p, "1 page")
	p.SwitchView(1)
	shows(t, p, "city: Oslo")
}

func TestTextIsDrawnOrItsMissingFontIsNamed(t *testing.T) {
	const words = "BT /F 40 Tf 10 10 Td <4E2D6587> Tj ET"
	chinese := pdfOf(
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 60]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
		fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(words), words),
		"<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"+
			"/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)"+
			"/Supplement 0>>>>]>>",
	)
	_, err := Verify(t.Context(), filePart(t, "application/pdf", chinese), newEnv(), newEnv().Thorough())
	// Which it is depends on the machine's fonts.
	switch isDrawn := hasInk(t, chinese); {
	case isDrawn && err != nil, !isDrawn && err == nil:
		t.Errorf("it is drawn: %t, but the check says %v", isDrawn, err)
	case isDrawn:
		shows(t, ofFile(t, "application/pdf", chinese), "!STSong")
	case expectsChineseFont:
		t.Error("the system's font was not used")
	default:
		shows(t, ofFile(t, "application/pdf", chinese), "the font STSong-Light is not in the file")
	}
}

// expectsChineseFont is set under the tag helpers, where one is installed.
var expectsChineseFont bool

func TestAPageThatNeverEndsIsStopped(t *testing.T) {
	// Each of a hundred thousand fills covers the page with a pattern of single points.
	stream := func(entries, content string) string {
		return fmt.Sprintf("<<%s/Length %d>>stream\n%s\nendstream", entries, len(content), content)
	}
	endless := pdfOf(
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 900 900]/Contents 4 0 R/Resources<</Pattern<</P 5 0 R>>>>>>",
		stream("", "/Pattern cs /P scn "+strings.Repeat("0 0 900 900 re f ", 100_000)),
		stream("/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 1 1]/XStep 1/YStep 1/Resources<<>>", "0 0 1 1 re f"),
	)
	document, err := Document(t.Context(), filePart(t, "application/pdf", endless), newEnv())
	if err != nil {
		t.Fatal(err)
	}
	for range 3 { // more than there are instances, so each must have been given back
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		_, err = Still(ctx, document, image.Pt(900, 900))
		cancel()
		if err == nil {
			t.Fatal("it was drawn")
		}
	}
	if _, err := Document(t.Context(), filePart(t, "application/pdf", endless), newEnv()); err != nil {
		t.Errorf("after that, the engine says: %v", err)
	}
}
