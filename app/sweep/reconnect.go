package sweep

import (
	"context"
	"sync"

	"mcploupe/app"
)

// A reconnectingSession holds a session, and replaces it when it ends.
type reconnectingSession struct {
	reconnect func(context.Context) (*app.Session, error)

	mu      sync.Mutex
	session *app.Session // nil once abandoned
	dead    error        // why the server cannot be reached again
}

func (r *reconnectingSession) get(ctx context.Context) (*app.Session, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dead == nil && (r.session == nil || r.session.Err() != nil) {
		r.session, r.dead = r.reconnect(ctx)
	}
	return r.session, r.dead
}

// abandon has the next request start on a new session, unless that has happened already.
func (r *reconnectingSession) abandon(stuck *app.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.session == stuck {
		r.session = nil
	}
}

func (r *reconnectingSession) isDead() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dead != nil
}
