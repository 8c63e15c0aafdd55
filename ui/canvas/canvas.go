// Package canvas keeps real pixels right inside Bubble Tea, whose renderer
// knows only cells.
//
// The cells under a picture are blanks that carry a private tag. When the
// pictures change, so do the tags, and the renderer rewrites those cells,
// which wipes the old pixels. A wrapper around the output takes the tags out
// of each frame, and draws the pictures in any frame that had one.
package canvas

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"

	"mcploupe/render"
	"mcploupe/render/graphics"
	"mcploupe/ui/widget"
)

// keptScenes covers the frames that can be composed while one is being written.
const keptScenes = 64

// A Placement is some rows of a picture at a cell of the screen.
type Placement struct {
	Picture        *graphics.Picture
	X, Y           int
	Width          int // of the pane, from X
	FirstRow, Rows int

	id graphics.ID
}

// Moved shifts placements right and down, and returns them.
func Moved(placements []Placement, x, y int) []Placement {
	for i := range placements {
		placements[i].X += x
		placements[i].Y += y
	}
	return placements
}

// A Canvas is shared by the model, which composes frames, and the renderer, which writes them.
type Canvas struct {
	tagPrefix string // random, so that nothing else can be taken for a tag
	lastID    graphics.ID

	mu     sync.Mutex
	scene  int // the number of the latest; 0 until there has been a picture
	scenes [keptScenes][]Placement
}

// New returns a canvas with no pictures.
func New() *Canvas {
	return &Canvas{tagPrefix: "\x1b_" + "m" + rand.Text()[:8], lastID: graphics.RandomID()}
}

// Compose returns a frame's lines with the placements in them.
func (c *Canvas) Compose(lines []render.Line, placements []Placement) []render.Line {
	scene := c.enter(placements)
	if scene == 0 || len(lines) == 0 {
		return lines
	}
	tagged := func(row, cells int) render.Line {
		// The row keeps the renderer from taking one line for another and scrolling.
		return render.Line{
			render.Raw(strings.Repeat(fmt.Sprintf("%s%d.%d\x1b\\ ", c.tagPrefix, scene, row), cells), cells),
		}
	}
	// The corner is blank. Its tag tells the wrapper of a change that leaves no picture, and of a repaint.
	widget.Overlay(lines, []render.Line{tagged(0, 1)}, 0, 0)
	for _, p := range placements {
		rows := make([]render.Line, p.Rows)
		for i := range rows {
			if p.Picture.Display.Protocol == render.KittyPlaceholders {
				rows[i] = render.Line{p.Picture.Placeholders(p.id, p.FirstRow+i)}
			} else {
				rows[i] = tagged(p.Y+i, p.Width)
			}
		}
		widget.Overlay(lines, rows, p.X, p.Y)
	}
	return lines
}

// enter gives each placement its picture's id, and returns the number of the scene that they make.
func (c *Canvas) enter(placements []Placement) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	previous := c.scenes[c.scene%keptScenes]
	for i := range placements {
		known := slices.Concat(previous, placements[:i])
		at := slices.IndexFunc(known, func(p Placement) bool { return p.Picture == placements[i].Picture })
		if at >= 0 {
			placements[i].id = known[at].id
			continue
		}
		for c.lastID = c.lastID.Next(); slices.ContainsFunc(known, func(p Placement) bool {
			return p.id == c.lastID
		}); {
			c.lastID = c.lastID.Next()
		}
		placements[i].id = c.lastID
	}
	if !slices.Equal(previous, placements) {
		c.scene++
		c.scenes[c.scene%keptScenes] = placements
	}
	return c.scene
}

// placementsOf returns a scene's placements, and lets go of the pictures in earlier ones, which will never be drawn.
func (c *Canvas) placementsOf(scene int) []Placement {
	c.mu.Lock()
	defer c.mu.Unlock()
	if scene <= c.scene-keptScenes {
		return nil // a later frame is on its way
	}
	for earlier := max(c.scene-keptScenes+1, 0); earlier < scene; earlier++ {
		c.scenes[earlier%keptScenes] = nil
	}
	return c.scenes[scene%keptScenes]
}
