package pdf

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klippa-app/go-pdfium"

	"mcploupe/render/doc"
)

// busyPool has no instance free for a minute.
type busyPool struct{ pdfium.Pool }

func (busyPool) GetInstanceWithContext(ctx context.Context) (pdfium.Pdfium, error) {
	time.Sleep(time.Minute)
	return idleInstance{}, ctx.Err()
}

type idleInstance struct{ pdfium.Pdfium }

func (idleInstance) Close() error           { return nil }
func (idleInstance) GetImplementation() any { return &struct{ Context context.Context }{} }

func TestTheTimeLimitStartsOnceTheEngineIsFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		engine.start.Do(func() {})
		engine.ready, engine.pool = make(chan struct{}), busyPool{}
		time.AfterFunc(time.Minute, func() { close(engine.ready) })

		ctx, release := doc.WithTimeLimit(t.Context())
		defer release()
		var given time.Duration
		err := withInstance(ctx, "", func(pdfium.Pdfium) error {
			begun := time.Now()
			<-ctx.Done()
			given = time.Since(begun)
			return context.Cause(ctx)
		})
		if given != 20*time.Second || fmt.Sprint(err) != "it was stopped after 20s" {
			t.Errorf("the file was given %s, and then: %v", given, err)
		}
	})
}
