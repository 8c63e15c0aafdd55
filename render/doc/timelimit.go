package doc

import (
	"context"
	"time"
)

// timeLimit is how long a decoder may take.
const timeLimit = 20 * time.Second

type timerKey struct{}

// WithTimeLimit returns a context that ends when a decoder has had its time.
func WithTimeLimit(ctx context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(timeLimit, func() { cancel(Stopped("it was stopped after " + timeLimit.String())) })
	return context.WithValue(ctx, timerKey{}, timer), func() {
		timer.Stop()
		cancel(nil)
	}
}

// SuspendTimeLimit is for a wait that is no fault of the file's. The decoder has its whole time again from resume.
func SuspendTimeLimit(ctx context.Context) (resume func()) {
	if timer, ok := ctx.Value(timerKey{}).(*time.Timer); ok && timer.Stop() {
		return func() { timer.Reset(timeLimit) }
	}
	return func() {}
}
