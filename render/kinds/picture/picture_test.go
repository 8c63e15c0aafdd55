package picture

import (
	"context"
	"image"
	"image/color"
	"testing"

	"mcploupe/render"
	"mcploupe/render/doc"
)

// numbered has the pixels 1 to 6, in two rows of three.
func numbered() *image.Gray {
	return &image.Gray{Pix: []uint8{1, 2, 3, 4, 5, 6}, Stride: 3, Rect: image.Rect(0, 0, 3, 2)}
}

func digits(picture *image.RGBA) (text string) {
	for i := 0; i < len(picture.Pix); i += 4 {
		text += string('0' + picture.Pix[i])
	}
	return text
}

func TestEveryOrientation(t *testing.T) {
	for o, want := range map[orientation]string{
		1: "123456", 2: "321654", 3: "654321", 4: "456123", 5: "142536", 6: "415263", 7: "635241", 8: "362514",
	} {
		b := &Bitmap{Image: numbered(), metadata: metadata{orientation: o}}
		if got := digits(b.crop(image.Rectangle{Max: b.size()}, b.size())); got != want {
			t.Errorf("orientation %d: %s, want %s", o, got, want)
		}
		if got := digits(b.crop(image.Rect(0, 0, 2, 1), image.Pt(2, 1))); got != want[:2] {
			t.Errorf("orientation %d: its corner is %s, want %s", o, got, want[:2])
		}
	}
}

func TestAJPEGShrinksToTheSameColoursByEitherPath(t *testing.T) {
	photo := image.NewYCbCr(image.Rect(0, 0, 101, 61), image.YCbCrSubsampleRatio420)
	for y := range 61 {
		for x := range 101 {
			photo.Y[photo.YOffset(x, y)] = uint8(80 + x)
			photo.Cb[photo.COffset(x, y)] = uint8(100 + y/2)
			photo.Cr[photo.COffset(x, y)] = uint8(140 - x/4)
		}
	}
	area, size := image.Rect(3, 5, 101, 61), image.Pt(12, 7)
	quick, general := scale(photo, area, size), scale(struct{ image.Image }{photo}, area, size)
	for i := range quick.Pix {
		if difference := int(quick.Pix[i]) - int(general.Pix[i]); difference < -3 || difference > 3 {
			t.Fatalf("byte %d is %d, and %d by the general path", i, quick.Pix[i], general.Pix[i])
		}
	}
}

func view(source image.Image) *Viewer {
	return NewViewer(Subject{
		Draw: func(context.Context, int, image.Point) (*Bitmap, error) { return &Bitmap{Image: source}, nil },
	}, &doc.Env{})
}

func pixels(t *testing.T, v *Viewer, width, height int) *image.RGBA {
	blocks := v.Layout(t.Context(),
		render.Size{Width: width, Height: height, Display: render.Display{Protocol: render.HalfBlocks}})
	return blocks[len(blocks)-1].(*Block).halves
}

func TestSizes(t *testing.T) {
	for _, c := range [][2]image.Point{
		{{400, 100}, {40, 10}}, {{100, 400}, {10, 40}}, {{3, 2}, {39, 26}}, {{30, 30}, {30, 30}}, {{9000, 1}, {40, 1}},
	} {
		if got := pixels(t, view(image.NewGray(image.Rectangle{Max: c[0]})), 40, 20).Rect.Size(); got != c[1] {
			t.Errorf("%v is shown at %v, want %v", c[0], got, c[1])
		}
	}
}

func TestZoomAndPan(t *testing.T) {
	v := view(&image.Gray{Pix: []uint8{1, 2, 3, 4, 5, 6, 7, 8}, Stride: 8, Rect: image.Rect(0, 0, 8, 1)})
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "12345678"},
		{func() { v.Zoom(1) }, "33445566"},
		{func() { v.Pan(99, 0) }, "55667788"},
		{func() { v.Pan(-1, 0) }, "44556677"},
		{func() { v.Zoom(-5) }, "12345678"},
	} {
		step.change()
		if digits(pixels(t, v, 8, 5))[:8] != step.want {
			t.Fatalf("got %s, want %s", digits(pixels(t, v, 8, 5)), step.want)
		}
	}
}

func TestTransparencyShowsAChequerboard(t *testing.T) {
	shown := pixels(t, view(image.NewNRGBA(image.Rect(0, 0, 8, 8))), 8, 4)
	a, b := shown.RGBAAt(0, 0), shown.RGBAAt(2, 0)
	if a == b || a != shown.RGBAAt(2, 2) || a == (color.RGBA{A: 0xff}) || a.A != 0xff {
		t.Errorf("%v beside %v", a, b)
	}
}
