package wire

import (
	"bytes"
	"io"
)

const readSize = 128 << 10

// filtered is a reader whose content is made on demand by step.
type filtered struct {
	io.Closer
	// step reads some input and adds to out whatever that completes.
	step func(out *bytes.Buffer) error
	out  bytes.Buffer
	err  error
}

func (f *filtered) Read(p []byte) (int, error) {
	for f.out.Len() == 0 {
		if f.err != nil {
			return 0, f.err
		}
		f.err = f.step(&f.out)
	}
	return f.out.Read(p)
}

// appendCapped appends as much of text as one log entry can hold, and one byte to show that there was more.
func appendCapped(line, text []byte) []byte {
	return append(line, text[:min(len(text), max(0, maxEntryText+1-len(line)))]...)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
