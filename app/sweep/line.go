package sweep

import (
	"context"
	"sync"

	"mcploupe/app"
)

// A line is the sweep's session, which it replaces when that ends.
type line struct {
	reconnect func(context.Context) (*app.Session, error)

	mu      sync.Mutex
	session *app.Session // nil once abandoned
	dead    error        // why the server cannot be reached again
}

func (l *line) get(ctx context.Context) (*app.Session, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.dead == nil && (l.session == nil || l.session.Err() != nil) {
		l.session, l.dead = l.reconnect(ctx)
	}
	return l.session, l.dead
}

// abandon has the next request start on a new session, unless that has happened already.
func (l *line) abandon(stuck *app.Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.session == stuck {
		l.session = nil
	}
}

func (l *line) isDead() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.dead != nil
}
