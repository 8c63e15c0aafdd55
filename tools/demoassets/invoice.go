package main

import (
	"fmt"
	"strings"
)

// A drawing is the drawing commands of one A5 page.
type drawing struct{ strings.Builder }

const (
	green = "0.12 0.37 0.31"
	cream = "0.96 0.91 0.80"
	ink   = "0.13 0.13 0.13"
)

func (s *drawing) box(colour string, x, y, width, height int) {
	fmt.Fprintf(s, "%s rg %d %d %d %d re f\n", colour, x, y, width, height)
}

func (s *drawing) text(colour, font string, size, x, y int, text string) {
	fmt.Fprintf(s, "BT %s rg /%s %d Tf %d %d Td (%s) Tj ET\n", colour, font, size, x, y, text)
}

func newDrawing(title string) *drawing {
	s := &drawing{}
	s.box(green, 0, 505, 420, 90)
	s.text(cream, "Bold", 24, 36, 548, "Juniper Roasters")
	s.text(cream, "Plain", 13, 36, 526, title)
	return s
}

// invoice is a two-page PDF.
func invoice() ([]byte, error) {
	front := newDrawing("Invoice 2026-0418")
	front.text(ink, "Bold", 12, 36, 465, "Harbour Street Cafe")
	front.text(ink, "Plain", 11, 36, 448, "Account 42. Delivered 14 September 2026.")
	for i, row := range [][3]string{
		{"Coffee", "Bags", "EUR"},
		{"Morning Post, 1 kg", "4", "86.00"},
		{"Yirgacheffe, 250 g", "3", "29.40"},
		{"Huila, 250 g", "3", "26.70"},
		{"Delivery", "", "8.40"},
		{"Total", "", "150.50"},
	} {
		font, y := "Plain", 395-30*i
		if row[0] == "Coffee" || row[0] == "Total" {
			font = "Bold"
			front.box(cream, 30, y-9, 360, 26)
		}
		for column, x := range []int{36, 260, 335} {
			front.text(ink, font, 12, x, y, row[column])
		}
	}
	back := newDrawing("Terms")
	for i, line := range []string{
		"Payment is due within 30 days.", "Coffee ships within two days of roasting.",
		"Keep the bags sealed, cool and dry.",
	} {
		back.text(ink, "Plain", 12, 36, 465-22*i, line)
	}
	return pdf("Invoice 2026-0418", front, back), nil
}

func pdf(title string, drawings ...*drawing) []byte {
	const fonts = "/Plain<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Bold<</Type/Font/Subtype/Type1/BaseFont/" +
		"Helvetica-Bold>>"
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Title(" + title + ")>>"}
	var pages []string
	for _, s := range drawings {
		objects = append(objects, fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", s.Len(), s))
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 595]/Resources<</Font<<%s>>>>/Contents %d 0 R>>",
				fonts, len(objects)))
		pages = append(pages, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), strings.Join(pages, " "))

	file := []byte("%PDF-1.4\n")
	index := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<</Size %d/Root 1 0 R/Info 3 0 R>>\nstartxref\n%d\n%%%%EOF\n", index,
		len(objects)+1, len(file))
}
