package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"mcploupe/render/doc"
)

// The inspectors run on files that have decoded. They stop at anything odd,
// and return what they have found so far.

// bytesAt returns n bytes, which are zero past the end.
func bytesAt(r io.ReaderAt, offset int64, n int) []byte {
	content := make([]byte, n)
	_, _ = r.ReadAt(content, offset)
	return content
}

func inspectTIFF(r doc.Reader) metadata { return readTIFF(r.SectionReader) }

// readTIFF reads the structure that TIFF files and EXIF blocks share.
func readTIFF(r *io.SectionReader) metadata {
	const entrySize, orientationTag, maxDirectories = 12, 0x112, 10_000
	var order binary.ByteOrder = binary.LittleEndian
	if bytesAt(r, 0, 1)[0] == 'M' {
		order = binary.BigEndian
	}
	const compressionTag, group3, group4, photometricTag, blackIsZero = 0x103, 3, 4, 0x106, 1
	var found metadata
	var isFax, hasBlackAsZero bool
	seen := map[int64]bool{0: true}
	for at := int64(order.Uint32(bytesAt(r, 4, 4))); !seen[at] && len(seen) <= maxDirectories; found.frames++ {
		seen[at] = true
		count := int64(order.Uint16(bytesAt(r, at, 2)))
		for i := int64(0); i < count && found.frames == 0; i++ {
			entry := bytesAt(r, at+2+i*entrySize, entrySize)
			switch tag, value := order.Uint16(entry), order.Uint16(entry[8:]); {
			case tag == orientationTag && value <= 8:
				found.orientation = orientation(value)
			case tag == compressionTag:
				isFax = value == group3 || value == group4
			case tag == photometricTag:
				hasBlackAsZero = value == blackIsZero
			}
		}
		found.isNegative = isFax && hasBlackAsZero
		at = int64(order.Uint32(bytesAt(r, at+2+count*entrySize, 4)))
	}
	return found
}

const exifHeader = "Exif\x00\x00"

// exifOrientation reads an EXIF block, which may or may not have its header.
func exifOrientation(r io.ReaderAt, start, size int64) orientation {
	if string(bytesAt(r, start, len(exifHeader))) == exifHeader {
		start, size = start+int64(len(exifHeader)), size-int64(len(exifHeader))
	}
	return readTIFF(io.NewSectionReader(r, start, max(size, 0))).orientation
}

func inspectJPEG(r doc.Reader) metadata {
	const app1, startOfScan = 0xe1, 0xda
	for at := int64(2); ; {
		segment := bytesAt(r, at, 4+len(exifHeader))
		size := int64(binary.BigEndian.Uint16(segment[2:]))
		switch {
		case segment[0] != 0xff || segment[1] == startOfScan:
			return metadata{}
		case segment[1] == app1 && string(segment[4:]) == exifHeader:
			return metadata{orientation: exifOrientation(r, at+4, size-2)}
		}
		at += 2 + size
	}
}

func inspectPNG(r doc.Reader) (found metadata) {
	for at := int64(len(pngSignature)); at < r.Size(); {
		chunk := bytesAt(r, at, 12)
		size := int64(binary.BigEndian.Uint32(chunk))
		switch string(chunk[4:8]) {
		case "acTL":
			found.frames = int(binary.BigEndian.Uint32(chunk[8:]))
		case "eXIf":
			found.orientation = exifOrientation(r, at+8, size)
		case "IDAT":
			return found
		}
		at += 12 + size
	}
	return found
}

// inspectGIF counts the frames without decoding them.
func inspectGIF(r doc.Reader) (found metadata) {
	in := bufio.NewReader(io.NewSectionReader(r, 0, r.Size()))
	// skipHeader skips n bytes, and the colour table that the flags among them announce.
	skipHeader := func(n, flagsAt int) {
		if header, err := in.Peek(n); err == nil && header[flagsAt]&0x80 != 0 {
			n += 3 * (2 << (header[flagsAt] & 7))
		}
		_, _ = in.Discard(n)
	}
	skipHeader(13, 10)
	for {
		switch introducer, _ := in.ReadByte(); introducer {
		case ',':
			found.frames++
			skipHeader(9, 8)
		case '!':
		default:
			found.lacksEnd = introducer != ';'
			return found
		}
		_, _ = in.ReadByte() // the code size, or the extension's label
		size, err := in.ReadByte()
		for ; size > 0; size, err = in.ReadByte() {
			_, _ = in.Discard(int(size))
		}
		found.isCut = err != nil
	}
}

// eachWebPChunk calls visit until it returns false.
func eachWebPChunk(r doc.Reader, visit func(name string, start, size int64) bool) {
	for at := int64(12); at+8 <= r.Size(); {
		header := bytesAt(r, at, 8)
		size := int64(binary.LittleEndian.Uint32(header[4:]))
		if header[0] == 0 || !visit(string(header[:4]), at+8, size) {
			return
		}
		at += 8 + size + size%2
	}
}

func inspectWebP(r doc.Reader) (found metadata) {
	pair := func(b []byte) image.Point {
		return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
	}
	var canvas image.Point
	eachWebPChunk(r, func(name string, start, size int64) bool {
		switch name {
		case "VP8X":
			canvas = pair(bytesAt(r, start+4, 6)).Add(image.Pt(1, 1))
		case "ANMF":
			found.frames++
			if found.frames == 1 {
				found.canvas = image.Rectangle{Max: canvas}.Sub(pair(bytesAt(r, start, 6)).Mul(2))
			}
		case "EXIF":
			found.orientation = exifOrientation(r, start, size)
		}
		return true
	})
	return found
}

// firstWebPFrame turns an animation, which the decoder refuses, into a still of its first frame.
func firstWebPFrame(r doc.Reader) io.Reader {
	const frameHeader, hasAlpha = 16, 0x10
	still := buffered(r)
	eachWebPChunk(r, func(name string, start, size int64) bool {
		if name != "ANMF" || size < frameHeader {
			return true
		}
		frame, flags := bytesAt(r, start, frameHeader+4), byte(0)
		if string(frame[frameHeader:]) == "ALPH" {
			flags = hasAlpha
		}
		header := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+18+size-frameHeader))
		// the frame's size
		header = append(append(append(header, "WEBPVP8X\x0a\x00\x00\x00"...), flags, 0, 0, 0), frame[6:12]...)
		still = io.MultiReader(bytes.NewReader(header), io.NewSectionReader(r, start+frameHeader, size-frameHeader))
		return false
	})
	return still
}
