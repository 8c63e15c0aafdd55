// Package picture decodes raster images and fits them to the terminal.
package picture

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // each registers its decoder
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"

	_ "golang.org/x/image/bmp" // and so do these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"mcploupe/render"
)

// Decode reads an image file, unless its header declares more than maxPixels.
func Decode(ctx context.Context, path string, maxPixels int64) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	config, _, err := image.DecodeConfig(reader(ctx, file))
	if err != nil {
		return nil, explain(err)
	}
	if int64(config.Width)*int64(config.Height) > maxPixels {
		return nil, fmt.Errorf("%d×%d is more than %s pixels, the limit that --max-pixels sets", config.Width, config.Height, render.Comma(int(maxPixels)))
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(reader(ctx, file))
	if err == nil && decoded.Bounds().Empty() {
		err = errors.New("the image has no pixels")
	}
	return decoded, explain(err)
}

func reader(ctx context.Context, file io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(interruptible{ctx, file}, 64<<10)
	if start, _ := buffered.Peek(len(pngSignature)); string(start) == pngSignature {
		return newPNGPixels(buffered)
	}
	return buffered
}

func explain(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errors.New("the file ends before the image does")
	case errors.Is(err, image.ErrFormat):
		return errors.New("the bytes are not an image of that type")
	}
	return err
}

// interruptible stops a decoder, by failing its next read, when the context ends.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.reader.Read(p)
}
