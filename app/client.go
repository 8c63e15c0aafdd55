// Package app holds the use cases: connect, list, read and call. The screen
// and the subcommands are two front ends to it.
package app

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"time"

	"mcploupe/mcpconn"
	"mcploupe/mcpconn/wire"
	"mcploupe/persist/blobs"
	"mcploupe/persist/history"
)

// Limits bound what a server can make mcploupe hold.
type Limits struct {
	wire.Limits
	Entries int   // in one list
	Log     int64 // bytes
}

// DefaultLimits are the limits unless flags say otherwise.
var DefaultLimits = Limits{
	Limits:  wire.Limits{Blob: 4 << 30, Message: 256 << 20, Depth: 1000},
	Entries: 1_000_000,
	Log:     32 << 20,
}

// Config is everything that a Client needs to know.
type Config struct {
	Target  mcpconn.Target
	Version string
	SaveDir string // absolute
	DataDir string // for the history and saved calls
	// Key, if set, names the server's history in place of its target.
	Key              string
	NoHistory        bool
	Timeout, MaxTime time.Duration
	Limits           Limits
}

// A Client is what outlasts the connections to one server: its files, log and history.
type Client struct {
	config  Config
	store   *blobs.Store
	log     *wire.Log
	key     string
	history *history.Store

	mu      sync.Mutex // held while connecting and closing
	current *Session
}

// NewClient returns a client that is not yet connected.
func NewClient(config Config) *Client {
	key := filepath.Base(cmp.Or(config.Key, serverKey(config.Target)))
	return &Client{
		config: config, store: blobs.NewStore(config.SaveDir, config.Target.Label()), log: wire.NewLog(config.Limits.Log),
		key: key, history: history.NewStore(filepath.Join(HistoryFolder(config.DataDir), key)),
	}
}

// Target returns the server that the client is for.
func (c *Client) Target() mcpconn.Target { return c.config.Target }

// Log returns the log of all the client's connections.
func (c *Client) Log() *wire.Log { return c.log }

// SaveFolder returns where the server's files go.
func (c *Client) SaveFolder() string { return c.store.Folder() }

// A Session is one connection. It is safe for concurrent use.
type Session struct {
	conn   *mcpconn.Conn
	limits Limits
}

// Connect ends the previous session, if there is one, and starts another.
func (c *Client) Connect(ctx context.Context) (*Session, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.disconnect()
	conn, err := mcpconn.Dial(ctx, c.config.Target, mcpconn.Options{
		Version: c.config.Version, Store: c.store, Log: c.log, Limits: c.config.Limits.Limits,
		Timeout: c.config.Timeout, MaxTime: c.config.MaxTime,
	})
	if err != nil {
		return nil, err
	}
	c.current = &Session{conn, c.config.Limits}
	return c.current, nil
}

// Close ends the session and returns once the server has gone. Cancel any Connect first.
func (c *Client) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.disconnect()
	c.store.Close()
}

func (c *Client) disconnect() {
	if c.current != nil {
		c.current.conn.Close()
		c.current = nil
	}
}

// Info returns what the server says of itself.
func (s *Session) Info() mcpconn.Info { return s.conn.Info() }

// Done is closed when the connection has ended, and Err then says why.
func (s *Session) Done() <-chan struct{} { return s.conn.Done() }

// Err says why the connection ended, and is nil until it has.
func (s *Session) Err() error { return s.conn.Err() }
