package graphics

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"mcploupe/render"
)

// A Picture is pixels made ready for one display. It is immutable. The pixels
// themselves are always sent, never a path, so that it works over SSH.
type Picture struct {
	Columns, Rows int
	Display       render.Display

	pixels  *image.RGBA
	isPhoto bool
	// whole is the encoded picture: a sequence, or for kitty the base64 of its data.
	whole   string
	indexed *image.Paletted // for sixel
}

// Room returns the most pixels that a picture may have in a number of cells.
func Room(size render.Size) image.Point {
	d := size.Display
	room := image.Pt(min(size.Width, maxPlaceholderCells)*d.Cell.X, min(size.Height, maxPlaceholderCells)*d.Cell.Y)
	if d.SixelSize.X > 0 && d.SixelSize.Y > 0 {
		room = image.Pt(min(room.X, d.SixelSize.X), min(room.Y, d.SixelSize.Y))
	}
	if d.Protocol == render.Sixel {
		room.Y = max(room.Y-room.Y%bandHeight, 1)
	}
	return room
}

// Encode prepares opaque pixels, no larger than Room, for a display that has pixels.
func Encode(pixels *image.RGBA, display render.Display, fromJPEG bool) *Picture {
	size := pixels.Rect.Size()
	if display.Protocol == render.Sixel {
		size.Y = bandHeight * ceilDiv(size.Y, bandHeight)
	}
	p := &Picture{
		Columns: ceilDiv(size.X, display.Cell.X),
		Rows:    ceilDiv(size.Y, display.Cell.Y),
		Display: display,
		pixels:  pixels,
	}
	p.isPhoto = fromJPEG || isPhotograph(pixels)
	switch display.Protocol {
	case render.Sixel:
		p.indexed = quantise(pixels, display.SixelColours)
		p.whole = sixel(p.indexed)
	case render.ITerm2:
		p.whole = p.iTerm2(pixels, p.Rows)
	default:
		p.whole = p.kittyData()
	}
	return p
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Bytes returns about how much memory the picture holds.
func (p *Picture) Bytes() int { return len(p.pixels.Pix)*5/4 + len(p.whole) }

// Paint returns the sixel or iTerm2 sequence that draws some of the picture's rows at the cursor.
func (p *Picture) Paint(firstRow, rows int) string {
	if rows == p.Rows {
		return p.whole
	}
	height := rows * p.Display.Cell.Y
	if p.Display.Protocol == render.Sixel {
		height -= height % bandHeight // a last band would spill into the row below
	}
	area := image.Rect(0, 0, p.pixels.Rect.Dx(), height).Add(image.Pt(0, firstRow*p.Display.Cell.Y)).
		Intersect(p.pixels.Rect)
	switch {
	case area.Empty():
		return ""
	case p.Display.Protocol == render.Sixel:
		return sixel(p.indexed.SubImage(area).(*image.Paletted))
	}
	return p.iTerm2(p.pixels.SubImage(area), rows)
}

// iTerm2 sends a photograph as JPEG, which is quick and small, and a drawing as PNG, which stays crisp.
//
// The picture is told to fill its cells exactly. Left to keep its proportions, it spills out of them in xterm.js,
// whose cells are not whole pixels. JPEG has no clear padding, so it is used only where none is missed.
func (p *Picture) iTerm2(area image.Image, rows int) string {
	const minFilled = 0.98
	size := area.Bounds().Size()
	filled := min(float64(size.X)/float64(p.Columns*p.Display.Cell.X), float64(size.Y)/float64(rows*p.Display.Cell.Y))
	var file bytes.Buffer
	if p.isPhoto && filled >= minFilled {
		_ = jpeg.Encode(&file, area, &jpeg.Options{Quality: 92}) // writing to memory cannot fail
	} else {
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, p.padded(area, rows))
	}
	return fmt.Sprintf("\x1b]1337;File=inline=1;size=%d;width=%d;height=%d;preserveAspectRatio=0:%s\a",
		file.Len(), p.Columns, rows, base64.StdEncoding.EncodeToString(file.Bytes()))
}

// padded fills out rows of the picture to whole cells, so that the terminal need not stretch it.
func (p *Picture) padded(area image.Image, rows int) *image.RGBA {
	padded := image.NewRGBA(image.Rect(0, 0, p.Columns*p.Display.Cell.X, rows*p.Display.Cell.Y))
	draw.Draw(padded, padded.Rect, area, area.Bounds().Min, draw.Src)
	return padded
}

// isPhotograph reports whether many pixels differ from those to their left and above.
func isPhotograph(pixels *image.RGBA) bool {
	same := 0
	for i := pixels.Stride; i < len(pixels.Pix); i += 4 {
		pixel := [4]byte(pixels.Pix[i:])
		if pixel == [4]byte(pixels.Pix[i-4:]) || pixel == [4]byte(pixels.Pix[i-pixels.Stride:]) {
			same++
		}
	}
	return same < len(pixels.Pix)/4*7/10
}
