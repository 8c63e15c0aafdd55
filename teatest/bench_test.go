package teatest

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"mcploupe/app"
	"mcploupe/mcpconn/wire"
	"mcploupe/persist/blobs"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/render/views/table"
	"mcploupe/result"
	"mcploupe/teatest/servers/faulty"
)

const benchWidth, benchHeight = 100, 30

// firstScreen takes an answer from its bytes to a pane of lines.
func firstScreen(b *testing.B, message string) *table.Table {
	link := wire.NewLink(blobs.NewStore(b.TempDir(), "s"), app.DefaultLimits.Limits, wire.NewLog(1<<20, nil))
	exchange := link.Begin(func(result.Progress) {})
	_, _ = fmt.Fprintf(link.Stdin(nopCloser{io.Discard}),
		`{"id":1,"method":"m","params":{"_meta":{"progressToken":%q}}}`, exchange.Token)
	_, _ = io.Copy(io.Discard, link.Stdout(io.NopCloser(strings.NewReader(message))))
	reply := exchange.End()
	items := page.Result(result.Parse(reply.Result, reply.Blobs, ""), page.Options{})
	blocks := items[len(items)-1].Content.Layout(b.Context(), render.Size{Width: benchWidth, Height: benchHeight})
	grid := blocks[len(blocks)-1].(*table.Table)
	paint(grid, 0)
	return grid
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

func paint(grid *table.Table, top int) {
	for line := top; line < top+benchHeight; line++ {
		render.Dark.For(colorprofile.TrueColor).Paint(grid.LineWithCursor(line, benchWidth))
	}
}

func BenchmarkTable(b *testing.B) {
	for _, count := range []int{100, 100_000, 1_000_000} {
		message := `{"jsonrpc":"2.0","id":1,"result":{"structuredContent":{"items":` + faulty.Rows(count) + "}}}\n"
		var grid *table.Table
		b.Run(fmt.Sprint(count, "/first screen"), func(b *testing.B) {
			for b.Loop() {
				grid = firstScreen(b, message)
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(int(memory.HeapAlloc)-len(message))/1e6, "MB-held")
		})
		for _, c := range []struct {
			name  string
			query table.Query
		}{
			{"sort numbers", table.Query{SortedBy: 3}}, {"sort text", table.Query{SortedBy: 2, Descending: true}},
			{"filter", table.Query{Filter: "item 77"}},
		} {
			b.Run(fmt.Sprint(count, "/", c.name), func(b *testing.B) {
				for b.Loop() {
					grid.Ask(c.query)(b.Context())
				}
			})
		}
		b.Run(fmt.Sprint(count, "/cursor move"), func(b *testing.B) {
			for move := 0; b.Loop(); move++ {
				grid.MoveCursor(1-2*(move%2), benchWidth)
				paint(grid, move*7919%(count-benchHeight))
			}
		})
	}
}
