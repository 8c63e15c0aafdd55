package graphics

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"

	"mcploupe/render"
)

const (
	kittyChunk = 4096
	// maxPlaceholderCells is how many rows or columns the protocol's marks can number.
	maxPlaceholderCells = 297
	// A placeholder carries an id's low byte as an indexed colour. These survive being downsampled.
	firstColour, colours = 16, 200
)

// An ID names a picture that a kitty terminal holds.
type ID uint32

// RandomID returns an id that is unlikely to be another program's, or to be in the scrollback.
// It is below 2³¹, since Konsole reads it as a signed number.
func RandomID() ID { return ID(1+rand.IntN(127))<<24 | ID(firstColour+rand.IntN(colours)) }

// Next returns the id after this one.
func (id ID) Next() ID { return id&^0xff | (firstColour + (id&0xff-firstColour+1)%colours) }

func (p *Picture) kittyData() string {
	level := zlib.BestSpeed
	if p.isPhoto {
		level = zlib.HuffmanOnly // a search for repeats would gain little
	}
	var data bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&data, level) // writing to memory cannot fail
	_, _ = compressor.Write(p.padded(p.pixels, p.Rows).Pix)
	_ = compressor.Close()
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

// command returns one graphics command, which asks for no answer.
func command(display render.Display, keys, data string) string {
	sequence := "\x1b_Gq=2," + keys + ";" + data + "\x1b\\"
	if display.InTmux {
		return ansi.TmuxPassthrough(sequence)
	}
	return sequence
}

// Upload returns the sequence that gives the terminal the picture, for Place or Placeholders to show.
func (p *Picture) Upload(id ID) string {
	keys := fmt.Sprintf("i=%d,f=32,o=z,s=%d,v=%d,", id, p.Columns*p.Display.Cell.X, p.Rows*p.Display.Cell.Y)
	if p.Display.Protocol == render.KittyPlaceholders {
		keys += fmt.Sprintf("a=T,U=1,c=%d,r=%d,", p.Columns, p.Rows)
	} else {
		keys += "a=t,"
	}
	var sequence strings.Builder
	for rest := p.whole; rest != ""; keys = "" {
		chunk := rest[:min(len(rest), kittyChunk)]
		rest = rest[len(chunk):]
		sequence.WriteString(command(p.Display, fmt.Sprintf("%sm=%d", keys, min(len(rest), 1)), chunk))
	}
	return sequence.String()
}

// Place returns the sequence that shows some rows of an uploaded picture at the cursor.
func (p *Picture) Place(id ID, firstRow, rows int) string {
	cell := p.Display.Cell
	return command(p.Display, fmt.Sprintf("a=p,i=%d,C=1,x=0,y=%d,w=%d,h=%d,c=%d,r=%d", id, firstRow*cell.Y,
		p.Columns*cell.X, rows*cell.Y, p.Columns, rows), "")
}

// Unplace returns the sequence that takes a picture off the screen, but keeps it uploaded.
func (p *Picture) Unplace(id ID) string {
	return command(p.Display, fmt.Sprintf("a=d,d=i,i=%d", id), "")
}

// Delete returns the sequence that makes the terminal forget a picture.
func (p *Picture) Delete(id ID) string {
	return command(p.Display, fmt.Sprintf("a=d,d=I,i=%d", id), "")
}

// Placeholders returns the cells that show one row of an uploaded picture.
func (p *Picture) Placeholders(id ID, row int) render.Span {
	var cells strings.Builder
	fmt.Fprintf(&cells, "\x1b[38;5;%dm", id&0xff)
	for column := range p.Columns {
		cells.WriteString(string([]rune{
			kitty.Placeholder, kitty.Diacritic(row), kitty.Diacritic(column), kitty.Diacritic(int(id >> 24)),
		}))
	}
	return render.Raw(cells.String()+ansi.ResetStyle, p.Columns)
}

// Inline returns output that draws the whole picture from the start of a line, and ends below it.
func (p *Picture) Inline() string {
	id := RandomID()
	if p.Display.Protocol == render.KittyPlaceholders {
		output := p.Upload(id)
		for row := range p.Rows {
			output += render.Neutral.For(colorprofile.TrueColor).Paint(render.Line{p.Placeholders(id, row)}) + "\n"
		}
		return output
	}
	drawing := p.whole
	if p.Display.Protocol == render.KittyDirect {
		// These are the screen's steps, so that a terminal which fails there does not pass in doctor.
		drawing = p.Upload(id) + p.Unplace(id) + p.Place(id, 0, p.Rows)
	}
	// Terminals differ on where a picture leaves the cursor, so the room is made first.
	return strings.Repeat("\n", p.Rows) + ansi.CursorUp(p.Rows) + ansi.SaveCursor + drawing + ansi.RestoreCursor +
		ansi.CursorDown(p.Rows)
}
