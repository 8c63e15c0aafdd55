package mcpconn

import (
	"context"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/demo"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

// builtin runs the demo server in this process, behind the same filter as any other.
type builtin struct {
	link     *wire.Link
	requests *io.PipeWriter
	answers  *io.PipeReader
	stop     context.CancelFunc
}

func startDemo(link *wire.Link) *builtin {
	serverIn, requests := io.Pipe()
	answers, serverOut := io.Pipe()
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		serverOut.CloseWithError(demo.NewServer().Run(ctx, &mcp.IOTransport{Reader: serverIn, Writer: serverOut}))
	}()
	return &builtin{link, requests, answers, stop}
}

func (b *builtin) transport() mcp.Transport {
	return &mcp.IOTransport{Reader: b.link.Stdout(b.answers), Writer: b.link.Stdin(b.requests), MaxLineLength: -1}
}

func (b *builtin) diagnose(err error) *result.Failure {
	return &result.Failure{Kind: result.Disconnected, Cause: fmt.Sprintf("The demo server stopped: %v.", err)}
}

func (b *builtin) shutDown(closeSession func()) {
	b.stop()
	_, _ = b.requests.Close(), b.answers.Close()
	closeSession()
}
