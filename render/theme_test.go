package render

import (
	"image/color"
	"math"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// xterm has that terminal's sixteen colours.
var xterm = [16]string{
	"#000000", "#cd0000", "#00cd00", "#cdcd00", "#0000ee", "#cd00cd", "#00cdcd", "#e5e5e5",
	"#7f7f7f", "#ff0000", "#00ff00", "#ffff00", "#5c5cff", "#ff00ff", "#00ffff", "#ffffff",
}

// contrast is the ratio of WCAG 2.
func contrast(a, b color.Color) float64 {
	luminance := func(c color.Color) (sum float64) {
		if basic, ok := c.(ansi.BasicColor); ok {
			c = lipgloss.Color(xterm[basic])
		}
		r, g, b, _ := c.RGBA()
		for i, level := range []uint32{r, g, b} {
			linear := math.Pow((float64(level)/0xffff+0.055)/1.055, 2.4)
			sum += []float64{0.2126, 0.7152, 0.0722}[i] * linear
		}
		return sum + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func TestEveryRoleCanBeRead(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name       string
		theme      *Theme
		background color.Color
		least      float64
	}{
		{"dark", Dark, color.Black, 4.5}, {"light", Light, color.White, 4.5},
		{"neutral on black", Neutral, color.Black, 3.5}, {"neutral on white", Neutral, color.White, 3.5},
	} {
		for _, profile := range []colorprofile.Profile{
			colorprofile.ANSI, colorprofile.ANSI256, colorprofile.TrueColor,
		} {
			plain, selected := c.theme.palette.styles(profile)
			for i, style := range append(plain[:], selected[:]...) {
				role, background, least := Role(i)%roleCount, c.background, c.least
				if _, isUnset := style.GetBackground().(lipgloss.NoColor); !isUnset {
					background = style.GetBackground()
				}
				if role == Muted && profile == colorprofile.ANSI { // there is one grey
					least = min(least, 3.9)
				}
				_, isOwnColour := style.GetForeground().(lipgloss.NoColor)
				if got := contrast(style.GetForeground(), background); role != Border && !isOwnColour && got < least {
					t.Errorf("%s, %s: role %d has a contrast of %.1f", c.name, profile, role, got)
				}
			}
		}
	}
}
