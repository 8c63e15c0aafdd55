package graphics

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"mcploupe/render"
)

// A Preference is the value of --graphics.
type Preference string

// Auto leaves the choice to the terminal's answers.
const Auto Preference = "auto"

// Preferences lists the valid values.
var Preferences = []Preference{Auto, "kitty", "iterm2", "sixel", "blocks", "none"}

// NeedsAnswers reports whether it is worth asking the terminal anything.
func (p Preference) NeedsAnswers() bool { return p != "blocks" && p != "none" }

// guessedCell is on the small side, so that a picture errs on the side of fitting.
var guessedCell = image.Pt(7, 14)

// Choose returns how to draw, and a sentence on why.
func (p *Probe) Choose(preference Preference) (render.Display, string) {
	protocol, reason := p.chooseProtocol(preference)
	if protocol == render.HalfBlocks && !p.HasColour {
		protocol = render.Shades
		reason = "NO_COLOR is set, or the terminal has no colours."
	}
	display := render.Display{Protocol: protocol}
	if protocol.HasPixels() {
		display.Cell = cmp.Or(p.cell(), guessedCell)
		display.InTmux = p.InTmux() && protocol == render.KittyPlaceholders
	}
	if protocol == render.Sixel {
		display.SixelSize, display.SixelColours = p.SixelSize, p.SixelColours
	}
	return display, reason
}

func (p *Probe) chooseProtocol(preference Preference) (render.Protocol, string) {
	kitty := render.KittyDirect
	// A placeholder names its picture by its colour.
	if p.HasColour && (p.InTmux() || hasPlaceholders(p.Name)) {
		kitty = render.KittyPlaceholders
	}
	if preference != Auto {
		asked := map[Preference]render.Protocol{
			"kitty": kitty, "iterm2": render.ITerm2, "sixel": render.Sixel, "blocks": render.HalfBlocks,
		}
		return asked[preference], fmt.Sprintf("--graphics %s asks for it.", preference)
	}
	known := p.known()
	switch multiplexer := p.multiplexer(); {
	case p.InTmux() && hasPlaceholders(p.Tmux.Terminal) && p.Tmux.Passthrough && p.HasColour:
		return render.KittyPlaceholders, "tmux passes pictures through to " + p.Tmux.Terminal + "."
	case p.InTmux() && hasPlaceholders(p.Tmux.Terminal):
		return render.HalfBlocks, "tmux does not pass pictures through. For real pixels, add `set -g " +
			"allow-passthrough on` to its configuration."
	case multiplexer != "":
		return render.HalfBlocks, "Through " + multiplexer + ", real pixels are not known to work with this terminal."
	case !p.Answered:
		return render.HalfBlocks, "The terminal has not answered."
	case known.isXtermJS && !p.HasSixel: // one switch turns on all of its protocols
		return render.HalfBlocks, "This terminal has its pictures turned off. In VS Code and editors built on it, " +
			"turn on the setting terminal.integrated.enableImages, and open a new terminal."
	case known.protocol == render.ITerm2:
		return render.ITerm2, "The terminal is known by name to have this protocol."
	case known.protocol == render.KittyDirect && p.HasKitty:
		return kitty, "The terminal is known by name to have this protocol, and answered its query."
	case p.HasSixel && p.cell() != image.Point{}:
		return render.Sixel, "The terminal lists sixel among its attributes."
	case p.HasKitty:
		return kitty, "The terminal answered the kitty graphics query."
	case p.HasSixel:
		return render.HalfBlocks, "The terminal has sixel, but does not tell the size of its cells."
	}
	return render.HalfBlocks, "The terminal reports no picture protocol."
}

// hasPlaceholders goes by name, since the kitty query does not tell.
func hasPlaceholders(name string) bool {
	var major, minor int
	_, err := fmt.Sscanf(name, "kitty(%d.%d", &major, &minor)
	return err == nil && (major > 0 || minor >= 28) || strings.HasPrefix(strings.ToLower(name), "ghostty")
}
