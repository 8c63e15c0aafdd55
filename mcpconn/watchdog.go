package mcpconn

import (
	"context"
	"fmt"
	"time"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

// A watchdog ends a request that has gone quiet or run too long, or whose connection has ended.
type watchdog struct {
	patience time.Duration
	quiet    *time.Timer
	cleanups []func() bool
	cancel   context.CancelCauseFunc
}

// guard returns a context for one request. failureOf says why it ended.
func (c *Conn) guard(ctx context.Context, subject string) (context.Context, *watchdog) {
	ctx, cancel := context.WithCancelCause(ctx)
	w := &watchdog{patience: c.options.Timeout, cancel: cancel}
	w.cleanups = append(w.cleanups, context.AfterFunc(c.life, func() { cancel(c.Err()) }))

	began := time.Now()
	expire := func(after time.Duration, format, next string) *time.Timer {
		timer := time.AfterFunc(after, func() {
			failure := &result.Failure{Kind: result.TimedOut, Cause: fmt.Sprintf(format, subject, after), Next: next}
			cancel(withLastWords(failure, c.options.Log, began))
		})
		w.cleanups = append(w.cleanups, timer.Stop)
		return timer
	}
	if w.patience > 0 {
		w.quiet = expire(w.patience, "Timed out: %s got no answer or progress for %s.", "If the server is just slow, raise --timeout.")
	}
	if c.options.MaxTime > 0 {
		expire(c.options.MaxTime, "Timed out: %s was still running after %s.", "To wait longer, raise --max-time.")
	}
	return ctx, w
}

// feed restarts the timeout.
func (w *watchdog) feed() {
	if w.quiet != nil {
		w.quiet.Reset(w.patience)
	}
}

func (w *watchdog) stop() {
	for _, cleanup := range w.cleanups {
		cleanup()
	}
	w.cancel(nil)
}

// withLastWords adds the end of what the server wrote since a time, outside the protocol.
func withLastWords(failure *result.Failure, log *wire.Log, since time.Time) *result.Failure {
	const lines = 20
	if failure.Evidence = log.Tail(wire.Stderr, since, lines); failure.Evidence != "" {
		failure.EvidenceTitle = "The end of its stderr"
	} else if failure.Evidence = log.Tail(wire.Stray, since, lines); failure.Evidence != "" {
		failure.EvidenceTitle = "Its output that was not JSON-RPC"
	}
	return failure
}
