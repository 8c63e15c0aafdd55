package picture

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image/jpeg"
	"image/png"
	"io"
	"regexp"
	"strings"

	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/lazy"
)

var signatures = map[string]func() *regexp.Regexp{
	"image/gif": lazy.Regexp(`^GIF8`), "image/webp": lazy.Regexp(`(?s)^RIFF.{0,4}WEBP`),
	"image/bmp": lazy.Regexp(`^(BM|BA|CI|CP|IC|PT)`), "image/tiff": lazy.Regexp(`^(II|MM)`),
}

// Verify implements doc.Verifier.
func Verify(ctx context.Context, source doc.Source, env *doc.Env, effort doc.Effort) (result.Depth, error) {
	return doc.Verify(ctx, source, func(r doc.Reader) (result.Depth, error) {
		if signature := signatures[source.MIME]; signature != nil && !signature().Match(bytesAt(r, 0, 16)) {
			return "", doc.Damage("it does not start as " + source.MIME + " must")
		}
		if source.MIME == "image/png" || source.MIME == "image/apng" {
			return verifyPNG(r, effort.Unpacked)
		}
		if err := walk(r, source.MIME); err != nil {
			return "", err
		}
		bitmap, err := load(ctx, source, env, effort.Pixels)
		// The other decoders also refuse files that are merely unusual, in the same words as damaged ones.
		_, isJPEGFault := errors.AsType[jpeg.FormatError](err)
		switch {
		case isJPEGFault, err != nil && source.MIME == "image/gif" && strings.Contains(err.Error(), "lzw:"):
			return "", doc.Damage("it does not decode (" + err.Error() + ")")
		case err != nil:
			return "", err
		case bitmap.frames > 1 && source.MIME == "image/tiff":
			return "", fmt.Errorf("only the first of its %d pages was decoded", bitmap.frames)
		case bitmap.lacksEnd:
			return "", errors.New("it has no end marker, so later frames may be missing")
		case bitmap.frames > 1:
			return result.Walked, nil
		}
		return result.Decoded, nil
	})
}

// walk finds a file that ends too soon, where decoding its first frame would not.
func walk(r doc.Reader, mime string) error {
	switch mime {
	case "image/webp":
		declared := int64(binary.LittleEndian.Uint32(bytesAt(r, 4, 4))) + 8
		if declared > r.Size()+1 { // some writers leave out the last padding
			return io.ErrUnexpectedEOF
		}
	case "image/gif":
		if inspectGIF(r).isCut {
			return io.ErrUnexpectedEOF
		}
	case "image/jpeg":
		return findJPEGEnd(r)
	}
	return nil
}

// findJPEGEnd follows the markers to the end of the image, without decoding.
func findJPEGEnd(r doc.Reader) error {
	const startOfImage, endOfImage, firstRestart = 0xd8, 0xd9, 0xd0
	if !bytes.Equal(bytesAt(r, 0, 2), []byte{0xff, startOfImage}) {
		return doc.Damage("it does not start as image/jpeg must")
	}
	for in := bufio.NewReaderSize(io.NewSectionReader(r, 2, r.Size()), 64<<10); ; {
		if _, err := in.ReadSlice(0xff); errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return err
		}
		next, err := in.Peek(3)
		switch {
		case len(next) > 0 && next[0] == endOfImage:
			return nil
		case err != nil:
			return err
			// a segment, which may hold a thumbnail
		case next[0] >= 0xc0 && next[0] != 0xff && (next[0] < firstRestart || next[0] > startOfImage):
			_, _ = in.Discard(1 + int(binary.BigEndian.Uint16(next[1:]))) // the next read finds any end
		}
	}
}

// pngData reads the content of a PNG's IDAT chunks, and ends at IEND.
type pngData struct {
	source *bufio.Reader
	name   string
	left   int64
	sum    uint32
}

func (p *pngData) Read(buffer []byte) (int, error) {
	for p.left == 0 || p.name != "IDAT" {
		if err := p.nextChunk(); err != nil {
			return 0, err
		}
	}
	n, err := io.ReadFull(p.source, buffer[:min(int64(len(buffer)), p.left)])
	p.left, p.sum = p.left-int64(n), crc32.Update(p.sum, crc32.IEEETable, buffer[:n])
	if err != nil {
		return n, doc.ErrTruncated
	}
	return n, nil
}

// nextChunk checks only the sums of pixels. Browsers forgive the others, and the header's has been checked.
func (p *pngData) nextChunk() error {
	if p.name == "IEND" {
		return io.EOF
	}
	var frame [12]byte // this chunk's sum, and the next one's length and name
	_, skipErr := io.CopyN(io.Discard, p.source, p.left)
	if _, err := io.ReadFull(p.source, frame[:]); err != nil || skipErr != nil {
		return doc.ErrTruncated
	}
	if p.name == "IDAT" && binary.BigEndian.Uint32(frame[:]) != p.sum {
		return doc.Damage("its pixels do not match their checksum")
	}
	p.name = string(frame[8:])
	p.left = int64(binary.BigEndian.Uint32(frame[4:]))
	p.sum = crc32.ChecksumIEEE(frame[8:])
	return nil
}

// verifyPNG unpacks the pixels without keeping them, so that a picture of any size takes no memory.
func verifyPNG(r doc.Reader, maxUnpacked int64) (result.Depth, error) {
	if string(bytesAt(r, 12, 4)) == "CgBI" {
		return "", errors.New("it is Apple's own variant of PNG")
	}
	config, err := png.DecodeConfig(newPNGPixels(r))
	if _, isFault := errors.AsType[png.FormatError](err); isFault {
		return "", doc.Damage("it does not decode (" + err.Error() + ")")
	} else if err != nil {
		return "", err
	}
	header := bytesAt(r, 16, 13)
	channels := map[byte]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[header[9]]
	rowSize := 1 + (int64(config.Width)*channels*int64(header[8])+7)/8
	isInterlaced := header[12] == 1
	data := &pngData{source: bufio.NewReaderSize(io.NewSectionReader(r, 16, r.Size()), 64<<10), name: "IHDR", left: 13}
	depth := result.Walked
	if float64(rowSize)*float64(config.Height) <= float64(maxUnpacked) {
		if inspectPNG(r).frames <= 1 {
			depth = result.Decoded
		}
		err = readPNGRows(data, rowSize, config.Height, isInterlaced)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, data)
	}
	return depth, err
}

func readPNGRows(data *pngData, rowSize int64, rows int, isInterlaced bool) error {
	const lastFilter = 4
	stream, err := zlib.NewReader(data)
	if err == nil {
		pixels := bufio.NewReader(stream)
		for row := 0; row < rows && err == nil; row++ { // interlacing only adds bytes
			var filter byte
			filter, err = pixels.ReadByte()
			if err == nil && filter > lastFilter && !isInterlaced {
				return doc.Damage("a row of its pixels has no valid filter")
			} else if err == nil {
				_, err = pixels.Discard(int(rowSize) - 1)
			}
		}
		if err == nil {
			// read on, so that the checksum is verified
			_, err = io.CopyN(io.Discard, pixels, rowSize*int64(rows)+1<<10)
			if errors.Is(err, io.EOF) {
				return nil
			}
		}
	}
	if _, isDamage := errors.AsType[doc.Damage](err); err == nil || isDamage || errors.Is(err, doc.ErrTruncated) {
		return err
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return doc.Damage("it has fewer pixels than its header says")
	}
	return doc.Damage("its pixels do not unpack (" + err.Error() + ")")
}
