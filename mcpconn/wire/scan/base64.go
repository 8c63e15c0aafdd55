package scan

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mcploupe/result/jsondoc"
)

// errBadBase64 is wrapped by the error of a blob that cannot be decoded.
var errBadBase64 = errors.New("it is not base64")

const (
	// DecodeBatch is how much text is gathered before it is decoded.
	DecodeBatch   = 64 << 10
	maxDataHeader = 512
)

// A decoder turns the inside of a JSON string, escapes and all, into the
// bytes that its base64 spells. It also reads the URL-safe, unpadded, wrapped
// and data:-prefixed forms, and notes them as quirks.
type decoder struct {
	out     io.Writer
	pending []byte // input not yet decoded
	clean   int    // how much of pending has been normalised
	decoded []byte // reused between batches
	started bool
	padding int
	quirks  []string
	mime    string // from a data: prefix
}

func (d *decoder) Write(p []byte) (int, error) {
	d.pending = append(d.pending, p...)
	if len(d.pending) < DecodeBatch {
		return len(p), nil
	}
	return len(p), d.flush()
}

// Close decodes the last bytes.
func (d *decoder) Close() error {
	if err := d.flush(); err != nil {
		return err
	}
	last, err := base64.RawStdEncoding.DecodeString(string(d.pending))
	if err != nil {
		return fmt.Errorf("%w: it ends in the middle of a byte", errBadBase64)
	}
	if want := (4 - len(d.pending)) % 4; d.padding < want {
		d.note("unpadded")
	} else if d.padding > want {
		d.note("padded too much")
	}
	_, err = d.out.Write(last)
	return err
}

// flush decodes every whole group of four that is pending.
func (d *decoder) flush() error {
	if !d.started {
		d.started = true
		if mime, length := dataHeader(d.pending); length > 0 {
			d.mime, d.pending = mime, d.pending[length:]
			d.note("prefixed with data:")
		}
	}
	whole := len(d.pending) &^ 3
	if d.padding > 0 || whole < DecodeBatch/2 || !d.decode(whole) {
		if err := d.normalise(); err != nil {
			return err
		}
		whole = d.clean &^ 3
		d.decode(whole)
	}
	d.pending = append(d.pending[:0], d.pending[whole:]...)
	d.clean = max(d.clean-whole, 0)
	_, err := d.out.Write(d.decoded)
	return err
}

// decode reports whether the first n pending bytes were plain standard base64.
func (d *decoder) decode(n int) bool {
	var err error
	d.decoded, err = base64.StdEncoding.AppendDecode(d.decoded[:0], d.pending[:n])
	return err == nil && len(d.decoded) == n/4*3
}

// normalise rewrites pending to the standard alphabet with no padding. An
// escape that is cut short is left for the next batch.
func (d *decoder) normalise() error {
	clean, rest := d.pending[:d.clean], d.pending[d.clean:]
	for len(rest) > 0 {
		c, length := rune(rest[0]), 1
		if c == '\\' {
			c, length = unescape(rest)
			if length == 0 {
				break
			}
		}
		rest = rest[length:]
		switch c {
		case '\r', '\n':
			d.note("wrapped")
			continue
		case '=':
			d.padding++
			continue
		case '-':
			c = '+'
			d.note("URL-safe")
		case '_':
			c = '/'
			d.note("URL-safe")
		}
		switch {
		case c >= 0x80:
			return fmt.Errorf("%w: it contains a character outside ASCII", errBadBase64)
		case !inAlphabet[c]:
			return fmt.Errorf("%w: it contains %q", errBadBase64, c)
		case d.padding > 0:
			return fmt.Errorf("%w: it goes on after its padding", errBadBase64)
		}
		clean = append(clean, byte(c))
	}
	d.pending = append(clean, rest...)
	d.clean = len(clean)
	return nil
}

var inAlphabet = func() (table [0x80]bool) {
	for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" {
		table[c] = true
	}
	return table
}()

// unescape reads the JSON escape that opens text. Its length is 0 if it is cut short.
func unescape(text []byte) (c rune, length int) {
	if len(text) < 2 || text[1] == 'u' && len(text) < 6 {
		return 0, 0
	}
	switch text[1] {
	case 'u':
		code, _ := strconv.ParseUint(string(text[2:6]), 16, 16) // 0, which is not base64, if malformed
		return rune(code), 6
	case 'n':
		return '\n', 2
	case 'r':
		return '\r', 2
	case '/':
		return '/', 2
	}
	return '\\', 2
}

func (d *decoder) note(quirk string) {
	if !slices.Contains(d.quirks, quirk) {
		d.quirks = append(d.quirks, quirk)
	}
}

// dataHeader returns the type in a leading "data:TYPE;base64," and the
// header's length, which is 0 if there is none.
func dataHeader(text []byte) (mime string, length int) {
	if !bytes.HasPrefix(text, []byte(dataScheme)) {
		return "", 0
	}
	header, _, found := bytes.Cut(text[:min(len(text), maxDataHeader)], []byte(","))
	parsed, _ := jsondoc.Parse(slices.Concat([]byte(`"`), header[len(dataScheme):], []byte(`"`)))
	mime, isBase64 := strings.CutSuffix(parsed.Str(), ";base64")
	if !found || !isBase64 {
		return "", 0
	}
	return mime, len(header) + 1
}
