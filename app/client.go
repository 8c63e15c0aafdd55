// Package app holds the use cases: connect, list, read and call. The screen
// and the subcommands are two front ends to it.
package app

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"mcploupe/app/check"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/oauth"
	"mcploupe/mcpconn/wire"
	"mcploupe/mcpconn/wire/scan"
	"mcploupe/persist/blobs"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/persist/recording"
	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/secret"
)

// Limits bound what a server can make mcploupe hold.
type Limits struct {
	scan.Limits
	Entries int   // in one list
	Log     int64 // bytes
}

// DefaultLimits are the limits unless flags say otherwise.
var DefaultLimits = Limits{
	Limits:  scan.Limits{Blob: 4 << 30, Message: 256 << 20, Depth: 1000},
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
	// Previews is shared with the checks, which decode the same files.
	Previews *doc.Env
	// Recorder, if it is not nil, gets the lists and results.
	Recorder *recording.Writer

	// Ask, if it is nil, keeps the server from asking anything.
	Ask Asker
	// IsUnattended says that Ask declines everything, so that signing in need not be tried.
	IsUnattended bool
	// SignsInAnew sets the stored sign-in aside.
	SignsInAnew bool
	Roots       []string // absolute
	// IsLive follows the server's changes and asks for its log messages.
	IsLive bool
	// Echo, if it is not nil, gets each entry of the log, and also asks for the server's log messages.
	Echo func(*wire.Entry)
}

// A Client is what outlasts the connections to one server: its files, log and history.
type Client struct {
	config  Config
	store   *blobs.Store
	log     *wire.Log
	key     string
	history *history.Store

	credentials  *secret.Set
	recorded     *secret.Set       // Secrets, counting for the recording
	authorizer   *oauth.Authorizer // nil unless the target can sign in
	waiting      atomic.Int32      // questions
	recordingErr atomic.Pointer[error]
	// unrecordedFiles has the names of those that hold secrets.
	unrecordedFiles sync.Map

	mu      sync.Mutex // held while connecting and closing
	current *Session
}

// NewClient returns a client that is not yet connected.
func NewClient(config Config) *Client {
	key := filepath.Base(cmp.Or(config.Key, serverKey(config.Target)))
	target := config.Target
	config.NoHistory = config.NoHistory || target.Replay != "" // a replay writes nothing but its files
	config.Previews = cmp.Or(config.Previews, &doc.Env{MaxPixels: doc.Quick.Pixels})
	c := &Client{
		config: config, store: blobs.NewStore(config.SaveDir, target.Label()), credentials: target.Credentials(),
		key: key, history: history.NewStore(folders.Join(HistoryFolder(config.DataDir), key)),
	}
	c.log = wire.NewLog(config.Limits.Log, c.credentials)
	c.log.Echo, c.store.Mask, c.recorded = config.Echo, c.Secrets().ForNames().Text, c.Secrets().Counting()
	if target.CanSignIn() {
		signIn := oauth.Config{
			Settings:     target.OAuth,
			Server:       target.URL,
			Vault:        Secrets(config.DataDir),
			Secrets:      c.credentials,
			IgnoreStored: config.SignsInAnew,
			Note:         func(text string) { c.log.Add(wire.Client, text) },
		}
		if config.Ask != nil && !config.IsUnattended {
			signIn.Prompt = c.promptSignIn
		}
		c.authorizer = oauth.New(signIn)
	}
	return c
}

// SignedIn returns who issued the token in use, if there is one, and where it is stored, if it is.
func (c *Client) SignedIn() (issuer, place string) {
	if c.authorizer == nil {
		return "", ""
	}
	return c.authorizer.Status()
}

// mask takes the credentials out of an error.
func (c *Client) mask(err error) error {
	if err == nil {
		return nil
	}
	return c.credentials.Failure(result.AsFailure(err))
}

// Key returns what tells the server from all others.
func (c *Client) Key() string { return c.key }

// Target returns the server that the client is for.
func (c *Client) Target() mcpconn.Target { return c.config.Target }

// Log returns the log of all the client's connections.
func (c *Client) Log() *wire.Log { return c.log }

// Secrets returns all that must be masked in what is handed to others: credentials, and secret arguments.
func (c *Client) Secrets() *secret.Set { return c.log.Secrets }

// Store returns where the server's files are saved.
func (c *Client) Store() *blobs.Store { return c.store }

// Config returns the client's settings.
func (c *Client) Config() Config { return c.config }

// SaveFolder returns where the server's files go.
func (c *Client) SaveFolder() string { return c.store.Folder() }

// Findings returns what is wrong with the server apart from any one answer.
func (c *Client) Findings() []result.Finding {
	if lines, first := c.log.Strays(); lines > 0 && len(c.config.Target.Command) > 0 {
		return []result.Finding{check.Noise(lines, first)}
	}
	return nil
}

// Connect ends the previous session, if there is one, and starts another.
func (c *Client) Connect(ctx context.Context) (*Session, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.disconnect()
	changes := newChangeBox()
	if c.config.Target.Replay != "" {
		recorded, err := openReplay(c)
		if err != nil {
			return nil, err
		}
		c.current = &Session{c, recorded, changes}
		return c.current, nil
	}
	options := mcpconn.Options{
		Version: c.config.Version, Store: c.store, Log: c.log, Limits: c.config.Limits.Limits,
		Timeout: c.config.Timeout, MaxTime: c.config.MaxTime,
		Authorizer: c.authorizer, Roots: c.config.Roots, WantsMessages: c.config.IsLive || c.config.Echo != nil,
	}
	if c.config.Ask != nil {
		options.Ask = c.ask
	}
	if c.config.IsLive {
		options.OnChange = changes.add
	}
	conn, err := mcpconn.Dial(ctx, c.config.Target, options)
	if err != nil {
		return nil, c.mask(err)
	}
	if err := c.beginRecording(conn.Info()); err != nil {
		conn.Close()
		return nil, err
	}
	c.current = &Session{c, live{conn, c}, changes}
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
		c.current.server.Close()
		c.current = nil
	}
}
