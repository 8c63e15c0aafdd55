package mcpconn

import (
	"context"
	"time"

	"mcploupe/mcpconn/oauth"
	"mcploupe/mcpconn/wire"
	"mcploupe/mcpconn/wire/scan"
	"mcploupe/persist/blobs"
	"mcploupe/result/jsondoc"
)

// Options configure a connection.
type Options struct {
	Version string // our own, for the handshake
	Store   *blobs.Store
	Log     *wire.Log
	Limits  scan.Limits
	// Timeout is how long a request may go without an answer or progress; MaxTime
	// is how long it may take in all. Zero means no limit.
	Timeout, MaxTime time.Duration

	// Authorizer, which may be nil, signs in to an HTTP server.
	Authorizer *oauth.Authorizer
	// Ask puts a server's question to the user, and returns the result to send. An error refuses the request.
	Ask func(context.Context, wire.Question) (jsondoc.Value, error)
	// Roots are the folders to tell the server of, as absolute paths.
	Roots []string
	// OnChange, if it is not nil, is told what the server has changed. It must not block.
	OnChange func(Change)
	// WantsMessages asks the server for its log messages.
	WantsMessages bool
}

// A Change is a list that has changed, or else a resource.
type Change struct {
	List List
	URI  string
}
