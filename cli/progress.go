package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"

	"mcploupe/mcpconn"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/ui/widget"
)

// showProgress keeps one line of progress on stderr, if that is a terminal, until stop is called.
func (t *terminal) showProgress() (onProgress mcpconn.OnProgress, stop func()) {
	stderr := t.Err
	size, isTerminal := terminalSize(stderr)
	if !isTerminal || t.flags.verbose {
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
			if progress := latest.Swap(nil); progress != nil && t.prompting.TryLock() {
				wipe = "\r" + ansi.EraseEntireLine
				_, _ = io.WriteString(stderr,
					wipe+render.Say(render.Plain, progressText(*progress)).Clip(size.Width-1).String())
				t.prompting.Unlock()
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
		share = fmt.Sprintf("%s %3.0f%%", widget.Bar(progress.Share(), 20), 100*progress.Share())
	}
	if progress.Received > 0 {
		received = render.Bytes(progress.Received) + " received"
	}
	return render.Facts(progress.Status, share, progress.Message, received, progress.Dropping)
}
