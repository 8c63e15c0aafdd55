// Package textfile reads the small files that people write.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSize = 64 << 20

// Read returns a file's text in UTF-8, whatever byte-order mark it has.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSize+1))
	if len(text) > maxSize {
		return nil, &os.PathError{Op: "read", Path: path, Err: fmt.Errorf("it is larger than %d MiB", maxSize>>20)}
	}
	return text, err
}
