package cli

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"mcploupe/persist/folders"
	"mcploupe/render"
	"mcploupe/render/doc"
	"mcploupe/render/graphics"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result/jsondoc"
)

// doctorCommand describes the terminal and the helper programs.
type doctorCommand struct {
	*shared
}

func newDoctorCommand(s *shared) *cobra.Command {
	c := &doctorCommand{shared: s}
	return &cobra.Command{
		Use: "doctor", Short: "Show how pictures are drawn in this terminal, and why", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.doctor(cmd.Context()) },
	}
}

func (c *doctorCommand) doctor(ctx context.Context) error {
	probe := c.printer.probe(ctx)
	display, reason := probe.Choose(c.graphics.Preference)
	_, isTerminal := terminalSize(c.printer.Out)
	if !isTerminal {
		display, reason = render.Display{}, "The output is not a terminal."
	}
	sections := []jsondoc.Member{
		{
			Name: "Pictures",
			Value: jsondoc.NewFacts("method", display.Protocol.String(), "why", reason, "cell",
				dimensions(display.Cell)),
		},
		{Name: "Terminal", Value: c.terminalFacts(probe)},
		{
			Name: "Helpers",
			Value: jsondoc.NewFacts("SVG", helper("only shapes, without text", "resvg", "rsvg-convert"), "video",
				helper("no frame or duration", "ffmpeg")),
		},
		{
			Name:  "Files",
			Value: jsondoc.NewFacts("settings", settingsFile(), "data", folders.Data(), "cache", c.previews().CacheDir),
		},
	}
	if c.format == jsonFormat {
		return printJSON(ctx, c.printer.Out, jsondoc.NewObject(sections...))
	}
	var p page.Page
	for _, section := range sections {
		p.Section(section.Name)
		p.Add(table.Of(section.Value))
	}
	if display.Protocol != render.NoPictures {
		p.Section("Test picture")
		p.Add(render.Paragraph(render.Muted,
			"A round white ring on red, green, blue and yellow. If it is wrong, try --graphics."),
			testPicture{c.previews()})
	}
	return c.printer.printPage(ctx, c.printer.Out, display, p)
}

func (c *doctorCommand) terminalFacts(probe *graphics.Probe) jsondoc.Value {
	pairs := []string{
		"TERM", os.Getenv("TERM"), "TERM_PROGRAM", os.Getenv("TERM_PROGRAM"), "colours",
		graphics.Colours(c.printer.Out).String(),
		"answered", yesOrNo(probe.Answered), "name", probe.Name, "kitty graphics", yesOrNo(probe.HasKitty), "sixel",
		yesOrNo(probe.HasSixel),
		"largest sixel", dimensions(probe.SixelSize), "cell, as reported", dimensions(probe.ReportedCell),
		"cell, from the window", dimensions(probe.WindowCell),
	}
	if probe.InTmux() {
		pairs = append(pairs, "around tmux", cmp.Or(probe.Tmux.Terminal, "unknown"), "tmux passthrough",
			yesOrNo(probe.Tmux.Passthrough))
	}
	return jsondoc.NewFacts(pairs...)
}

func yesOrNo(is bool) string {
	if is {
		return "yes"
	}
	return "no"
}

func dimensions(size image.Point) string {
	if size.X == 0 {
		return ""
	}
	return picture.Dimensions(size)
}

func helper(without string, programs ...string) string {
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path
		}
	}
	return programs[0] + " is not on PATH, so " + without
}

// testPicture shows at a glance whether colours, proportions and resolution are right.
type testPicture struct{ env *doc.Env }

func (t testPicture) Layout(ctx context.Context, size render.Size) []render.Block {
	const side = 240
	quarters := []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}
	card := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			card.SetRGBA(x, y, quarters[2*(2*y/side)+2*x/side])
			if distance := (x-side/2)*(x-side/2) + (y-side/2)*(y-side/2); distance > 80*80 && distance < 95*95 {
				card.Set(x, y, color.White)
			}
		}
	}
	size.Height = min(size.Height-1, 8)
	return picture.NewViewer(picture.Subject{Draw: func(context.Context, int, image.Point) (*picture.Bitmap, error) {
		return &picture.Bitmap{Image: card}, nil
	}}, t.env).Layout(ctx, size)
}
