package picture

import (
	"bufio"
	"encoding/binary"
	"io"

	"mcploupe/render/doc"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// pngPixels reads a PNG without the optional chunks that have no bearing on
// its pixels. Browsers forgive a damaged colour profile or comment, and so
// such files are about; image/png refuses the whole picture for one.
type pngPixels struct {
	source *bufio.Reader
	left   int64 // of the chunk being passed on
}

func newPNGPixels(r doc.Reader) io.Reader {
	return &pngPixels{bufio.NewReaderSize(r, 64<<10), int64(len(pngSignature))}
}

func (p *pngPixels) Read(buffer []byte) (int, error) {
	for p.left == 0 {
		header, err := p.source.Peek(8)
		if err != nil {
			return 0, err
		}
		const framing = 12 // length, name and checksum
		size, name := framing+int64(binary.BigEndian.Uint32(header)), string(header[4:])
		if isOptional := name[0] >= 'a'; !isOptional || name == "tRNS" {
			p.left = size
		} else if _, err := io.CopyN(io.Discard, p.source, size); err != nil {
			return 0, err
		}
	}
	n, err := p.source.Read(buffer[:min(int64(len(buffer)), p.left)])
	p.left -= int64(n)
	return n, err
}
