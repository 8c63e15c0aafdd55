package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// terminalSize returns the zero size, which means a pipe, for anything but a terminal.
func terminalSize(w io.Writer) (render.Size, bool) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return render.Size{}, false
	}
	width, height, err := term.GetSize(int(file.Fd()))
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	return render.Size{Width: width, Height: height}, true
}

// printPage writes a page: with styles, links and pictures to a terminal, and as bare text to anything else.
func printPage(ctx context.Context, w io.Writer, p page.Page) error {
	size, isTerminal := terminalSize(w)
	paint := render.Line.String
	if isTerminal {
		w, paint = colorprofile.NewWriter(w, os.Environ()), render.Neutral.Paint
	} else {
		w = bufio.NewWriter(w)
	}
	for _, item := range p {
		for _, block := range item.Content.Layout(ctx, size) {
			for i := range block.Len() {
				// A table is never cut short here, since there is no scrolling to the rest.
				if _, err := io.WriteString(w, paint(block.Line(i, 0))+"\n"); err != nil || ctx.Err() != nil {
					return outputError(ctx, err)
				}
			}
		}
	}
	if buffered, ok := w.(*bufio.Writer); ok {
		return outputError(ctx, buffered.Flush())
	}
	return nil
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

// report writes a failure to stderr. If that fails too, there is nowhere left to say so.
func report(stderr io.Writer, failure *result.Failure) {
	_ = printPage(context.Background(), stderr, page.Failure(failure))
}

func reportFindings(stderr io.Writer, findings []result.Finding) {
	var p page.Page
	for _, finding := range findings {
		if finding.URI != "" {
			finding.Message = finding.URI + ": " + finding.Message
		}
		p.Add(page.Finding(finding))
	}
	_ = printPage(context.Background(), stderr, p)
}
