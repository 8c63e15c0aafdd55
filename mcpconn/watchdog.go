package mcpconn

import (
	"context"
	"fmt"
	"sync"
	"time"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

// A clock knows when a connection was held up by the user or by a rate limit, which is no timeout.
// Questions of the earlier era do not say which request they are for, so a pause is for all.
type clock struct {
	mu      sync.Mutex
	pauses  int
	resumed time.Time
}

func (c *clock) pause() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pauses++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.pauses, c.resumed = c.pauses-1, time.Now()
	}
}

// remaining returns how much of a time is left if it is counted from the end of the latest pause.
func (c *clock) remaining(patience time.Duration) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses > 0 {
		return patience
	}
	return time.Until(c.resumed.Add(patience))
}

// A watchdog ends a request that has gone quiet or run too long, or whose connection has ended.
type watchdog struct {
	patience time.Duration
	cancel   context.CancelCauseFunc
	cleanups []func() bool

	mu    sync.Mutex
	quiet *time.Timer // nil without patience, and once stopped
}

// guard returns a context for one request. failureOf says why it ended.
func (c *Conn) guard(ctx context.Context, subject string, patience time.Duration) (context.Context, *watchdog) {
	ctx, cancel := context.WithCancelCause(ctx)
	w := &watchdog{patience: patience, cancel: cancel}
	w.cleanups = append(w.cleanups, context.AfterFunc(c.life, func() { cancel(c.Err()) }))

	began := time.Now()
	expire := func(after time.Duration, format, next string) {
		cancel(withLastWords(&result.Failure{
			Kind: result.TimedOut, Cause: fmt.Sprintf(format, subject, after), Next: next,
		}, c.options.Log, began))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if patience > 0 {
		w.quiet = time.AfterFunc(patience, func() {
			if left := c.clock.remaining(patience); left > 0 {
				w.allow(left - patience)
			} else {
				expire(patience, "Timed out: %s got no answer or progress for %s.",
					"If the server is just slow, raise --timeout.")
			}
		})
	}
	if limit := c.options.MaxTime; limit > 0 {
		w.cleanups = append(w.cleanups, time.AfterFunc(limit, func() {
			expire(limit, "Timed out: %s was still running after %s.", "To wait longer, raise --max-time.")
		}).Stop)
	}
	return ctx, w
}

// allow restarts the timeout, with some time more.
func (w *watchdog) allow(more time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.quiet != nil {
		w.quiet.Reset(w.patience + more)
	}
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.quiet != nil {
		w.quiet.Stop()
		w.quiet = nil
	}
	for _, cleanup := range w.cleanups {
		cleanup()
	}
	w.cancel(nil)
}

// withLastWords adds the end of what the server wrote since a time, outside the protocol.
func withLastWords(failure *result.Failure, log *wire.Log, since time.Time) *result.Failure {
	const lines = 20
	if stderr := log.Tail(wire.Stderr, since, lines); stderr != "" {
		failure.EvidenceTitle, failure.Evidence = "The end of its stderr", stderr
	} else if stray := log.Tail(wire.Stray, since, lines); stray != "" {
		failure.EvidenceTitle = "Its output that was not JSON-RPC"
		failure.Evidence = stray
	}
	return failure
}
