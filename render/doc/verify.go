package doc

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mcploupe/result"
)

// A Verifier looks for damage in a source of its kind, and says how closely it has looked. Its error is a Damage
// if it is sure of some. Any other says why it could not tell, as with a variant of the format that we do not decode.
type Verifier func(context.Context, Source, *Env, Effort) (result.Depth, error)

// Effort bounds what verifying one file may cost.
type Effort struct {
	Pixels   int64 // that are decoded at once
	Unpacked int64 // bytes that a compressed stream is followed for
	Text     int64 // bytes of a file that are read as text
	// IsThorough is set for a check that the user has asked for, which also opens each file as its preview does.
	IsThorough bool
}

// MaxWholeText is the largest file that is read whole as text or as a table.
const MaxWholeText = 128 << 20

// Quick is little enough for every result as it arrives.
var Quick = Effort{Pixels: 4_000_000, Unpacked: 64 << 20, Text: 8 << 20}

// Thorough returns the effort for a check that the user has asked for.
func (e *Env) Thorough() Effort {
	return Effort{Pixels: e.MaxPixels, Unpacked: 1 << 30, Text: MaxWholeText, IsThorough: true}
}

// A Damage is what is wrong with a file.
type Damage string

func (d Damage) Error() string { return string(d) }

// A BadEncoding says that a text has bytes which its charset does not.
type BadEncoding string

func (b BadEncoding) Error() string { return string(b) }

// A PastLimit says that a file is more than an Effort allows for.
type PastLimit string

func (p PastLimit) Error() string { return string(p) }

// A Stopped says that a decoder ran out of time, or failed.
type Stopped string

func (s Stopped) Error() string { return string(s) }

// Verify is Read for a verifier. A file that ends too soon is damaged.
func Verify(ctx context.Context, s Source, verify func(Reader) (result.Depth, error)) (result.Depth, error) {
	depth, err := Read(ctx, s, verify)
	if errors.Is(err, ErrTruncated) {
		return "", Damage(ErrTruncated.Error())
	}
	return depth, err
}

// VerifyText decodes a whole source as text, and then has verify look at that.
func VerifyText(ctx context.Context, s Source, effort Effort, verify func(text string) error) error {
	if s.Path != "" && s.Size > effort.Text {
		return PastLimit(fmt.Sprintf("it is a text of more than %d MiB", effort.Text>>20))
	}
	text, err := s.ReadText(ctx, effort.Text)
	if err != nil {
		return err
	}
	return cmp.Or(verify(text.Content), text.BadEncoding)
}
