// Package hexdump shows a file's bytes, reading one window of it at a time.
package hexdump

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"mcploupe/render"
)

const windowSize = 16 << 10

// A Dump is the hex view of a file, or of its start.
type Dump struct {
	path    string
	size    int64
	perLine int64

	mu          sync.Mutex
	window      []byte
	windowStart int64
}

// Of returns the view of a whole file.
func Of(path string, size int64) render.Content {
	return render.LayoutFunc(func(room render.Size) render.Block { return newDump(path, size, room) })
}

// Head returns the view of the first few lines of a file.
func Head(path string, size int64, lines int) render.Content {
	return render.LayoutFunc(func(room render.Size) render.Block {
		dump := newDump(path, size, room)
		var head render.Lines
		for i := range min(lines, dump.Len()) {
			head = append(head, dump.Line(i, room.Width))
		}
		if rest := size - int64(len(head))*dump.perLine; rest > 0 {
			head = append(head, render.Say(render.Muted, "… "+render.Bytes(rest)+" more"))
		}
		return head
	})
}

func newDump(path string, size int64, room render.Size) *Dump {
	d := &Dump{path: path, size: size, perLine: 16}
	// A line is the offset, three cells for each byte, and one more for its character.
	for d.perLine > 4 && room.Width > 0 && 11+4*d.perLine > int64(room.Width) {
		d.perLine /= 2
	}
	return d
}

// Len implements render.Block.
func (d *Dump) Len() int { return int((d.size + d.perLine - 1) / d.perLine) }

// LineOf returns the line that has the byte at an offset.
func (d *Dump) LineOf(offset int64) int { return int(offset / d.perLine) }

// Line implements render.Block.
func (d *Dump) Line(i, _ int) render.Line {
	offset := int64(i) * d.perLine
	line := render.Say(render.Muted, fmt.Sprintf("%08x  ", offset))
	content, err := d.read(offset)
	if err != nil {
		return append(line, render.Text(render.Error, err.Error()))
	}
	var characters strings.Builder
	for _, b := range content {
		role, character := render.Plain, b
		if b < ' ' || b > '~' {
			role, character = render.Number, '.'
		}
		if b == 0 {
			role = render.Muted
		}
		line = append(line, render.Text(role, fmt.Sprintf("%02x ", b)))
		characters.WriteByte(character)
	}
	return append(line, render.Space(3*(int(d.perLine)-len(content))+1), render.Text(render.Key, characters.String()))
}

// read returns the bytes of the line at offset.
func (d *Dump) read(offset int64) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if start := offset - offset%windowSize; d.window == nil || start != d.windowStart {
		file, err := os.Open(d.path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		window := make([]byte, windowSize)
		n, err := file.ReadAt(window, start)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		d.window, d.windowStart = window[:n], start
	}
	rest := d.window[min(offset-d.windowStart, int64(len(d.window))):]
	return rest[:min(d.perLine, int64(len(rest)))], nil
}
