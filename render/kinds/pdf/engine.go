package pdf

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"sync"

	"github.com/adrg/xdg"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"mcploupe/render/doc"
)

// maxMemoryPages bounds one document's memory to 1 GiB.
const maxMemoryPages = 1 << 30 / (64 << 10)

// engine is PDFium, compiled from WebAssembly when the first PDF is shown.
var engine struct {
	start sync.Once
	ready chan struct{}
	pool  pdfium.Pool
	err   error
}

func compiledIn(cacheDir string) string { return filepath.Join(cacheDir, "pdf-engine") }

// Note returns what to say while the first PDF on this machine is awaited, and after that "".
func Note(cacheDir string) string {
	compiled, _ := filepath.Glob(filepath.Join(compiledIn(cacheDir), "*", "*"))
	if cacheDir != "" && len(compiled) > 0 {
		return ""
	}
	return "Compiling the PDF engine. This takes a few seconds, once on each machine."
}

func startEngine(cacheDir string) (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxMemoryPages).
		WithCloseOnContextDone(true) // so that a page that never ends can be stopped
	if cacheDir != "" && os.MkdirAll(cacheDir, 0o700) == nil { // without a cache it is only slower
		if cache, err := wazero.NewCompilationCacheWithDir(compiledIn(cacheDir)); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		RuntimeConfig: config,
		FSConfig:      wazero.NewFSConfig().WithFSMount(newFontDisk(xdg.FontDirs), "/"), // not the whole disk
		Stdout:        io.Discard,
		Stderr:        io.Discard,
		MaxTotal:      2,
	})
}

// awaitInstance returns a fresh copy of the engine, once that is compiled and other files have left room.
func awaitInstance(ctx context.Context, cacheDir string) (pdfium.Pdfium, error) {
	resume := doc.SuspendTimeLimit(ctx)
	defer resume()
	engine.start.Do(func() {
		engine.ready = make(chan struct{})
		go func() { // it goes on if the user moves away, for the next PDF's sake
			defer close(engine.ready)
			engine.pool, engine.err = startEngine(cacheDir)
		}()
	})
	select {
	case <-engine.ready:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if engine.err != nil {
		return nil, fmt.Errorf("the PDF engine did not start (deleting %s may help): %w", compiledIn(cacheDir),
			engine.err)
	}
	return engine.pool.GetInstanceWithContext(ctx)
}

// withInstance runs use on a fresh copy of the engine, and stops it if ctx ends.
func withInstance(ctx context.Context, cacheDir string, use func(pdfium.Pdfium) error) error {
	instance, err := awaitInstance(ctx, cacheDir)
	if err != nil {
		return err
	}
	defer func() { _ = instance.Close() }()
	// The instance's Kill would close its font files from another goroutine, while it is using them. The
	// context of its calls stops it safely, but is a field of a type that cannot be imported.
	reflect.ValueOf(instance.GetImplementation()).Elem().FieldByName("Context").Set(reflect.ValueOf(ctx))
	return use(instance)
}
