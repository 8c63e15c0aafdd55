// Package picture previews raster images, and has the viewer that every kind with a picture uses.
package picture

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"mcploupe/render"
	"mcploupe/render/doc"
)

// A format is how one type of file is read.
type format struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// inspect reads what the decoder does not tell. It may be nil.
	inspect func(doc.Reader) metadata
	// stream returns what to give the decoder.
	stream func(doc.Reader) io.Reader
}

type metadata struct {
	frames   int
	isCut    bool // in a later frame
	lacksEnd bool
	// isNegative is set for a fax whose zero is black, which the decoder takes for white all the same.
	isNegative  bool
	orientation orientation
	// canvas is an animation's whole area, around a first frame that may be smaller.
	canvas image.Rectangle
}

func buffered(r doc.Reader) io.Reader { return bufio.NewReaderSize(r, 64<<10) }

var formats = map[string]format{
	"image/png":  {png.DecodeConfig, png.Decode, inspectPNG, newPNGPixels},
	"image/apng": {png.DecodeConfig, png.Decode, inspectPNG, newPNGPixels},
	"image/jpeg": {jpeg.DecodeConfig, jpeg.Decode, inspectJPEG, buffered},
	"image/gif":  {gif.DecodeConfig, gif.Decode, inspectGIF, buffered},
	"image/webp": {webp.DecodeConfig, decodeWebP, inspectWebP, firstWebPFrame},
	"image/bmp":  {bmp.DecodeConfig, bmp.Decode, nil, buffered},
	// Unbuffered, the decoder can seek, and need not hold the file.
	"image/tiff": {tiff.DecodeConfig, tiff.Decode, inspectTIFF, func(r doc.Reader) io.Reader { return r }},
}

// Handles reports whether Open can read a MIME type.
func Handles(mime string) bool { return formats[mime].decode != nil }

// Open implements doc.Opener.
func Open(ctx context.Context, source doc.Source, env *doc.Env) (*doc.Document, error) {
	draw := func(ctx context.Context, _ int, _ image.Point) (*Bitmap, error) {
		return load(ctx, source, env, env.MaxPixels)
	}
	bitmap, err := draw(ctx, 0, image.Point{})
	if err != nil {
		return nil, err
	}
	facts := []string{Dimensions(bitmap.size())}
	if bitmap.frames > 1 {
		facts = append(facts, render.Count(bitmap.frames, "frame")+", the first shown")
	}
	if bitmap.orientation > upright {
		facts = append(facts, "turned as its EXIF says")
	}
	return &doc.Document{
		Facts: facts,
		Views: []doc.View{{Name: "Picture", Content: NewViewer(Subject{ID: source.ID(), Draw: draw}, env)}},
	}, nil
}

func load(ctx context.Context, source doc.Source, env *doc.Env, maxPixels int64) (*Bitmap, error) {
	return doc.Cached(&env.Cache, "image "+source.ID(), func() (*Bitmap, error) {
		return doc.Read(ctx, source, func(r doc.Reader) (*Bitmap, error) {
			return decode(r, formats[source.MIME], min(maxPixels, env.MaxPixels))
		})
	})
}

// Dimensions formats a size in pixels.
func Dimensions(size image.Point) string { return fmt.Sprintf("%d×%d", size.X, size.Y) }

func decode(r doc.Reader, f format, maxPixels int64) (*Bitmap, error) {
	rewound := func() doc.Reader {
		_, _ = r.Seek(0, io.SeekStart) // cannot fail
		return r
	}
	config, err := f.config(f.stream(r))
	switch {
	case err != nil && isShortOfData(err):
		return nil, doc.ErrTruncated
	case err != nil:
		return nil, err
	case config.Width <= 0 || config.Height <= 0:
		return nil, errors.New("the image has no pixels")
	}
	if err := checkSize(image.Pt(config.Width, config.Height), maxPixels); err != nil {
		return nil, err
	}
	bitmap := &Bitmap{}
	bitmap.Image, err = f.decode(f.stream(rewound()))
	if err != nil {
		if at, _ := r.Seek(0, io.SeekCurrent); at == r.Size() && isShortOfData(err) {
			err = doc.ErrTruncated
		}
		return nil, err
	}
	if bitmap.Image.Bounds().Empty() {
		return nil, errors.New("the image has no pixels")
	}
	bitmap.canvas = image.Rect(0, 0, config.Width, config.Height)
	if f.inspect != nil {
		found := f.inspect(rewound())
		found.canvas = cmp.Or(found.canvas, bitmap.canvas)
		bitmap.metadata = found
	}
	if grey, isGrey := bitmap.Image.(*image.Gray); isGrey && bitmap.isNegative {
		invert(grey)
	}
	if first := bitmap.Image; bitmap.canvas != first.Bounds() {
		if err := checkSize(bitmap.canvas.Size(), maxPixels); err != nil {
			return nil, err
		}
		whole := image.NewRGBA(bitmap.canvas)
		draw.Draw(whole, first.Bounds(), first, first.Bounds().Min, draw.Src)
		bitmap.Image = whole
	}
	return bitmap, nil
}

func checkSize(size image.Point, maxPixels int64) error {
	if float64(size.X)*float64(size.Y) > float64(maxPixels) {
		const format = "%s is more than %s pixels, the limit that --max-pixels sets"
		return doc.PastLimit(fmt.Sprintf(format, Dimensions(size), render.Comma(int(maxPixels))))
	}
	return nil
}

// isShortOfData knows the words that decoders have for running out of input.
func isShortOfData(err error) bool {
	return errors.Is(err, png.FormatError("not enough pixel data")) ||
		errors.Is(err, jpeg.FormatError("short Huffman data")) ||
		strings.Contains(err.Error(), "unexpected EOF") || strings.Contains(err.Error(), "not enough image data")
}
