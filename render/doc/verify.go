package doc

import (
	"context"
	"errors"
)

// A Verifier looks for damage in a source of its kind, and returns a Damage if it is sure of some. Any
// other error says only that it could not tell, as with a variant of the format that we do not decode.
type Verifier func(context.Context, Source, *Env, Effort) error

// Effort bounds what verifying one file may cost.
type Effort struct {
	Pixels   int64 // that are decoded at once
	Unpacked int64 // bytes that a compressed stream is followed for
	// OpensPDF has even a PDF that looks whole opened by the engine.
	OpensPDF bool
}

// Quick is little enough for every result as it arrives.
var Quick = Effort{Pixels: 4_000_000, Unpacked: 64 << 20}

// Thorough returns the effort for a check that the user has asked for.
func (e *Env) Thorough() Effort {
	return Effort{Pixels: e.MaxPixels, Unpacked: 1 << 30, OpensPDF: true}
}

// A Damage is what is wrong with a file.
type Damage string

func (d Damage) Error() string { return string(d) }

// Verify is Read for a verifier. A file that ends too soon is damaged.
func Verify(ctx context.Context, s Source, verify func(Reader) error) error {
	_, err := Read(ctx, s, func(r Reader) (struct{}, error) { return struct{}{}, verify(r) })
	if errors.Is(err, ErrTruncated) {
		return Damage(ErrTruncated.Error())
	}
	return err
}
