package preview

import (
	"context"
	"fmt"

	"mcploupe/render/doc"
)

// guarded runs a decoder so that it costs only its own preview: a panic is an
// error, and so is running long. One that ignores its context is left behind.
func guarded[T any](ctx context.Context, work func(context.Context) (T, error)) (T, error) {
	ctx, release := doc.WithTimeLimit(ctx)
	defer release()
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- outcome{err: doc.Stopped(fmt.Sprintf("the decoder failed on it (%v)", fault))}
			}
		}()
		value, err := work(ctx)
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		if ctx.Err() == nil {
			return o.value, o.err
		}
	case <-ctx.Done():
	}
	var none T
	return none, context.Cause(ctx)
}
