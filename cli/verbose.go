package cli

import (
	"io"
	"slices"
	"sync"

	"mcploupe/mcpconn/wire"
	"mcploupe/render"
)

// A logEcho prints the log as it grows: a line for each entry, and below it the message or the HTTP exchange as JSON.
type logEcho struct {
	w  io.Writer
	mu sync.Mutex
	// held are messages with blobs, which are printed once those have their files.
	held []*wire.Entry
}

func (e *logEcho) print(entry *wire.Entry) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.held = slices.DeleteFunc(e.held, func(held *wire.Entry) bool {
		isDue := held.IsSettled()
		if isDue {
			e.write(held)
		}
		return isDue
	})
	if entry.IsSettled() {
		e.write(entry)
	} else {
		e.held = append(e.held, entry)
	}
}

// flush is for when the connection has ended.
func (e *logEcho) flush() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, entry := range e.held {
		e.write(entry)
	}
}

func (e *logEcho) write(entry *wire.Entry) {
	text := render.Inert(entry.Time.Format("15:04:05.000 ") + string(entry.Source) + " " + entry.Text())
	if entry.Elapsed > 0 {
		text += " · " + render.Elapsed(entry.Elapsed)
	}
	if detail := entry.Detail(); detail.Exists() {
		text += "\n  " + render.InertJSON(detail.Raw())
	}
	_, _ = io.WriteString(e.w, text+"\n") // there is nowhere left to report that
}
