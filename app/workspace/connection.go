package workspace

import (
	"cmp"
	"time"

	"mcploupe/app"
	"mcploupe/app/profiles"
	"mcploupe/app/task"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

const connectionSlot task.Slot = "connection"

// A Connection is the state of the way to a server: connecting, connected, or failed.
type Connection struct {
	*core
	after   <-chan struct{}
	places  profiles.Places
	address string

	session *app.Session
	failure *result.Failure
	info    mcpconn.Info
}

// Session returns nil unless the server is connected.
func (c *Connection) Session() *app.Session { return c.session }

// Failure says why there is no session. It is nil while there is one, or one is on its way.
func (c *Connection) Failure() *result.Failure { return c.failure }

// Info returns what the server last said of itself, which outlives the session.
func (c *Connection) Info() mcpconn.Info { return c.info }

// IsConnecting reports whether a session is on its way.
func (c *Connection) IsConnecting() bool { return c.session == nil && c.failure == nil }

// HasConnected reports whether there has been a session.
func (c *Connection) HasConnected() bool { return c.info.Protocol != "" }

// ServerName returns what to call the server before its user.
func (c *Connection) ServerName() string {
	return cmp.Or(c.info.Title, c.info.Name, c.Client.Target().Profile.Name, c.address)
}

// Connect starts a session, in place of any there is, and watches it until it ends.
func (c *Connection) Connect() {
	c.set(nil, nil)
	c.tasks.Listen(connectionSlot, func(t *task.Task) {
		if c.after != nil {
			<-c.after
		}
		session, err := c.Client.Connect(t)
		if err == nil {
			t.Post(func() {
				c.info = session.Info()
				c.set(session, nil)
				c.noteRecent()
			})
			select {
			case <-session.Done():
				err = session.Err()
			case <-t.Done():
				return
			}
		}
		t.Post(func() { c.set(nil, result.AsFailure(err)) })
	})
}

func (c *Connection) set(session *app.Session, failure *result.Failure) {
	c.session, c.failure = session, failure
	c.emit(ConnectionChanged{})
}

// noteRecent puts the server first in the list for next time.
func (c *Connection) noteRecent() {
	config := c.Client.Config()
	if config.Target.Demo || config.NoHistory {
		return
	}
	c.tasks.Go("", func(*task.Task) {
		if err := app.Recents(config.DataDir).Note(config.Target, c.places); err != nil {
			c.Client.Log().Add(wire.Client, "The server was not added to the recent ones: "+err.Error())
		}
	})
}

// awaitSession is for a task whose session has ended. It connects again if nobody else has, and returns the
// next session.
func (c *Connection) awaitSession(t *task.Task) (*app.Session, error) {
	const pause = 100 * time.Millisecond
	t.Post(func() {
		if !c.IsConnecting() && (c.session == nil || c.session.Err() != nil) {
			c.Connect()
		}
	})
	states := make(chan Connection, 1)
	for {
		t.Post(func() { states <- *c })
		select {
		case now := <-states:
			if now.session != nil {
				return now.session, nil
			} else if now.failure != nil {
				return nil, now.failure
			}
			t.Sleep(pause)
		case <-t.Done():
			return nil, t.Err()
		}
	}
}
