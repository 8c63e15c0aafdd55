package render

import "image"

// A Protocol is a way to draw pictures.
type Protocol uint8

// The protocols. Those from Sixel on draw real pixels.
const (
	NoPictures Protocol = iota
	Shades              // characters of five densities, for when there is no colour
	HalfBlocks
	Sixel
	ITerm2
	KittyDirect
	KittyPlaceholders
)

var protocolNames = [...]string{
	"none", "shades", "half blocks", "sixel", "iTerm2", "kitty, direct", "kitty, placeholders",
}

func (p Protocol) String() string {
	return protocolNames[p]
}

// HasPixels reports whether the protocol draws real pixels.
func (p Protocol) HasPixels() bool { return p >= Sixel }

// A Display is what the terminal can do with pictures.
type Display struct {
	Protocol Protocol
	Cell     image.Point // in pixels
	// InTmux is set when pictures must be passed through tmux to the terminal.
	InTmux bool
	// Sixel's limits; zero if the terminal gave none.
	SixelSize    image.Point
	SixelColours int
}
