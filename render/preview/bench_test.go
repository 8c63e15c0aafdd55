package preview

import (
	"bytes"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"testing"

	"mcploupe/render"
	"mcploupe/render/doc"
)

// window is a pane of 900×680 pixels.
func window(protocol render.Protocol) render.Size {
	return render.Size{Width: 100, Height: 44, Display: render.Display{Protocol: protocol, Cell: image.Pt(9, 17)}}
}

// BenchmarkPhoto goes from a 12-megapixel JPEG file to what is written to the terminal.
func BenchmarkPhoto(b *testing.B) {
	small, _ := jpeg.Decode(bytes.NewReader(demoFile(b, "hillside.jpg")))
	large, random := image.NewRGBA(image.Rect(0, 0, 4000, 3000)), rand.New(rand.NewPCG(1, 0))
	for i := 0; i < len(large.Pix); i += 4 {
		r, g, bl, _ := small.At(i/4%4000/5, i/4/4000/5).RGBA()
		grain := uint32(random.IntN(6))
		copy(large.Pix[i:],
			[]uint8{uint8(min(r>>8+grain, 255)), uint8(min(g>>8+grain, 255)), uint8(min(bl>>8+grain, 255)), 0xff})
	}
	photo := written(b, func(w io.Writer) error { return jpeg.Encode(w, large, &jpeg.Options{Quality: 85}) })
	part := filePart(b, "image/jpeg", photo)

	b.Run("decode alone", func(b *testing.B) {
		for b.Loop() {
			_, _ = jpeg.Decode(bytes.NewReader(photo))
		}
	})
	for _, protocol := range []render.Protocol{render.HalfBlocks, render.Sixel, render.ITerm2, render.KittyDirect} {
		b.Run(protocol.String(), func(b *testing.B) {
			for b.Loop() {
				OfFile(part, Options{Env: newEnv()}).Layout(b.Context(), window(protocol))
			}
		})
	}
	b.Run("again", func(b *testing.B) {
		options := Options{Env: newEnv()}
		OfFile(part, options).Layout(b.Context(), window(render.Sixel))
		for b.Loop() {
			OfFile(part, options).Layout(b.Context(), window(render.Sixel))
		}
	})
}

// BenchmarkPDFPage opens a PDF and draws a page, with the engine already running.
func BenchmarkPDFPage(b *testing.B) {
	part := filePart(b, "application/pdf", demoFile(b, "invoice.pdf"))
	draw := func() {
		OfFile(part, Options{Env: &doc.Env{}}).Layout(b.Context(), window(render.Sixel))
	}
	draw()
	for b.Loop() {
		draw()
	}
}
