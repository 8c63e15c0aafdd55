package cli

import (
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"

	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/result"
)

// showProgress keeps one line of progress on stderr, if that is a terminal, until stop is called.
func (c *command) showProgress() (onProgress mcpconn.OnProgress, stop func()) {
	stderr := c.Err
	size, isTerminal := terminalSize(stderr)
	if !isTerminal || c.verbose {
		return nil, func() {}
	}
	var latest atomic.Pointer[result.Progress]
	stopped, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		wipe := ""
		for {
			select {
			case <-stopped:
				_, _ = io.WriteString(stderr, wipe)
				return
			case <-time.After(200 * time.Millisecond):
			}
			if progress := latest.Swap(nil); progress != nil && c.prompting.TryLock() {
				wipe = "\r" + ansi.EraseEntireLine
				_, _ = io.WriteString(stderr, wipe+render.Say(render.Plain, progressText(*progress)).Clip(size.Width-1).String())
				c.prompting.Unlock()
			}
		}
	}()
	return func(progress result.Progress) { latest.Store(&progress) }, func() {
		close(stopped)
		<-cleared
	}
}

func progressText(progress result.Progress) string {
	var share, received string
	if progress.Total > 0 {
		const width = 20
		filled := int(width * progress.Share())
		share = fmt.Sprintf("%s%s %3.0f%%", strings.Repeat("━", filled), strings.Repeat("─", width-filled), 100*progress.Share())
	}
	if progress.Received > 0 {
		received = render.Bytes(progress.Received) + " received"
	}
	return render.Facts(progress.Status, share, progress.Message, received, progress.Dropping)
}
