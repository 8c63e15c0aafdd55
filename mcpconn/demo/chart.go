package demo

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"github.com/dustin/go-humanize"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type chart struct {
	title string
	dark  bool
	bars  []bar
}

type bar struct {
	label string
	value int
}

var barColours = []color.RGBA{{46, 139, 115, 255}, {222, 146, 66, 255}, {92, 132, 196, 255}, {190, 92, 92, 255}}

func (c chart) png() ([]byte, error) {
	const width, height, margin, baseline, tallest = 900, 500, 50, 430, 290
	paper, ink := color.RGBA{251, 247, 238, 255}, color.RGBA{40, 44, 48, 255}
	if c.dark {
		paper, ink = ink, paper
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 30, DPI: 72})
	if err != nil {
		return nil, err
	}

	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	fill := func(area image.Rectangle, colour color.Color) {
		draw.Draw(canvas, area, image.NewUniform(colour), image.Point{}, draw.Src)
	}
	pen := font.Drawer{Dst: canvas, Src: image.NewUniform(ink), Face: face}
	centre := func(text string, x, y int) {
		pen.Dot = fixed.P(x-pen.MeasureString(text).Round()/2, y)
		pen.DrawString(text)
	}

	fill(canvas.Bounds(), paper)
	centre(c.title, width/2, 60)
	largest := 1
	for _, b := range c.bars {
		largest = max(largest, b.value)
	}
	for i, b := range c.bars {
		slot := (width - 2*margin) / len(c.bars)
		middle, top := margin+slot*i+slot/2, baseline-tallest*b.value/largest
		fill(image.Rect(middle-slot/3, top, middle+slot/3, baseline), barColours[i%len(barColours)])
		centre(humanize.Comma(int64(b.value)), middle, top-12)
		centre(b.label, middle, baseline+42)
	}
	fill(image.Rect(margin, baseline, width-margin, baseline+3), ink)

	var file bytes.Buffer
	err = png.Encode(&file, canvas)
	return file.Bytes(), err
}
