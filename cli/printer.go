package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"mcploupe/render"
	"mcploupe/render/graphics"
	"mcploupe/render/kinds/picture"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A printer writes pages and JSON in the format that the flags ask for.
type printer struct {
	Out, Err io.Writer
	flags    *flags
	theme    *render.Theme // nil unless the settings name one
}

// terminalSize returns the zero size, which means a pipe, for anything but a terminal.
func terminalSize(w io.Writer) (render.Size, bool) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(file.Fd()) {
		return render.Size{}, false
	}
	width, height, err := term.GetSize(file.Fd())
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	return render.Size{Width: width, Height: height}, true
}

// printPage writes a page: with styles, links and pictures to a terminal, and as bare text to anything else.
func (p *printer) printPage(ctx context.Context, w io.Writer, display render.Display, content page.Page) error {
	size, isTerminal := terminalSize(w)
	size.Display = display
	out := bufio.NewWriter(w)
	text, paint := io.Writer(out), render.Line.String
	if isTerminal {
		colours := graphics.Colours(w)
		text = &colorprofile.Writer{Forward: out, Profile: colours}
		paint = cmp.Or(p.theme, render.Neutral).For(colours).Paint
	}
	for _, item := range content {
		if isTerminal {
			_ = out.Flush() // before anything slow; an error stays for the last Flush
		}
		for _, block := range item.Content.Layout(ctx, size) {
			if shown, ok := block.(*picture.Block); ok && shown.Pixels != nil {
				_, _ = out.WriteString(shown.Pixels.Inline())
				continue
			}
			for line := range linesOf(block, size.Width) {
				if _, err := io.WriteString(text, paint(line)+"\n"); err != nil || ctx.Err() != nil {
					return outputError(ctx, err)
				}
			}
		}
	}
	return outputError(ctx, out.Flush())
}

// linesOf never cuts a table short, since there is no scrolling to the rest.
func linesOf(block render.Block, width int) iter.Seq[render.Line] {
	if grid, ok := block.(*table.Table); ok && width > 0 {
		return grid.Wrapped(width)
	}
	return func(yield func(render.Line) bool) {
		for i := range block.Len() {
			if !yield(block.Line(i, 0)) {
				return
			}
		}
	}
}

// probe asks the terminal about pictures, if the output is one and the flags leave anything open.
func (p *printer) probe(ctx context.Context) *graphics.Probe {
	probe := &graphics.Probe{Getenv: os.Getenv, HasColour: graphics.Colours(p.Out) >= colorprofile.ANSI}
	if _, isTerminal := terminalSize(p.Out); isTerminal && p.flags.graphics.NeedsAnswers() {
		probe.Ask(ctx)
	}
	return probe
}

func printJSON(ctx context.Context, w io.Writer, value jsondoc.Value) error {
	out := bufio.NewWriter(w)
	for line := range value.Lines() {
		if _, err := out.WriteString(render.InertJSON(line.String()) + "\n"); err != nil || ctx.Err() != nil {
			return outputError(ctx, err)
		}
	}
	return outputError(ctx, out.Flush())
}

func outputError(ctx context.Context, err error) error {
	if err == nil {
		return ctx.Err()
	}
	return fmt.Errorf("%w (%w)", &result.Failure{Cause: "The output could not be written: " + err.Error()}, err)
}

// tell writes a page to stderr. If that fails, there is nowhere left to say so.
func (p *printer) tell(content page.Page) {
	_ = p.printPage(context.Background(), p.Err, render.Display{}, content)
}

func (p *printer) warn(text string) {
	p.tell(page.Page{{Content: render.Paragraph(render.Warning, text)}})
}

func (p *printer) reportFindings(findings []result.Finding) {
	var content page.Page
	for _, finding := range findings {
		if finding.URI != "" {
			finding.Message = finding.URI + ": " + finding.Message
		}
		content.Add(page.Finding(finding))
	}
	p.tell(content)
}

// print writes the JSON or the plain page, as the flags ask.
func (p *printer) print(ctx context.Context, json jsondoc.Value, plain page.Page, findings []result.Finding) error {
	if p.flags.format == jsonFormat {
		return printJSON(ctx, p.Out, result.WithFindings(json, findings))
	}
	defer p.reportFindings(findings)
	if p.flags.format.isTable() {
		return p.printTables(ctx, plain)
	}
	var display render.Display
	if slices.ContainsFunc(plain, func(item page.Item) bool { return item.Preview != nil }) {
		display, _ = p.probe(ctx).Choose(p.flags.graphics.Preference)
	}
	return p.printPage(ctx, p.Out, display, plain)
}

// confirm says what a command has done.
func (p *printer) confirm(cmd *cobra.Command, text string) error {
	plain := page.Page{{Content: render.Paragraph(render.Plain, text)}}
	return p.print(cmd.Context(), jsondoc.NewFacts("message", text), plain, nil)
}
