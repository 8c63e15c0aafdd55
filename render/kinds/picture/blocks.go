package picture

import (
	"image"
	"image/color"

	"mcploupe/render"
	"mcploupe/render/graphics"
)

// A Block is a laid-out picture. Its lines are characters, which stand in for
// the pixels wherever those cannot be drawn.
type Block struct {
	// Pixels is nil unless the display has them.
	Pixels *graphics.Picture

	halves   *image.RGBA // two to a cell
	isShaded bool
	// inView is the share of the picture's width and height that is shown.
	inView  [2]float64
	warning string
}

// Bytes implements doc.Sized.
func (b *Block) Bytes() int {
	if b.Pixels == nil {
		return len(b.halves.Pix)
	}
	return len(b.halves.Pix) + b.Pixels.Bytes()
}

// Len implements render.Block.
func (b *Block) Len() int { return (b.halves.Rect.Dy() + 1) / 2 }

// Line implements render.Block.
func (b *Block) Line(row, _ int) render.Line {
	line := make(render.Line, b.halves.Rect.Dx())
	for x := range line {
		upper := b.halves.RGBAAt(x, 2*row)
		lower := b.halves.RGBAAt(x, 2*row+1) // transparent below an odd height
		if b.isShaded {
			line[x] = render.Text(render.Plain, shade(upper))
		} else {
			line[x] = render.Coloured("▀", upper, lower)
		}
	}
	return line
}

func shade(c color.RGBA) string {
	shades := []string{" ", "░", "▒", "▓", "█"}
	return shades[int(color.GrayModel.Convert(c).(color.Gray).Y)*len(shades)/256]
}
