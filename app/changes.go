package app

import (
	"context"
	"strings"
	"sync"

	"mcploupe/mcpconn"
)

// Changes are what a server has said is no longer as it was.
type Changes struct {
	Lists [KindCount]bool
	URIs  map[string]bool // of those that are watched
}

// A changeBox gathers changes until they are taken, so that a flood of them costs no more than one.
type changeBox struct {
	arrived chan struct{}
	mu      sync.Mutex
	changes Changes
	watched map[string]bool
}

func newChangeBox() *changeBox {
	return &changeBox{
		arrived: make(chan struct{}, 1), changes: Changes{URIs: map[string]bool{}}, watched: map[string]bool{},
	}
}

func (b *changeBox) add(change mcpconn.Change) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for kind := range KindCount {
		b.changes.Lists[kind] = b.changes.Lists[kind] || kinds[kind].list == change.List
	}
	for uri := range b.watched { // an update may name a part of what is watched
		rest, ok := strings.CutPrefix(change.URI, strings.TrimSuffix(uri, "/"))
		if ok && (rest == "" || strings.ContainsAny(rest[:1], "/#?")) {
			b.changes.URIs[uri] = true
		}
	}
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

// Changed receives a value when there are changes to take. It needs Config.IsLive.
func (s *Session) Changed() <-chan struct{} { return s.changes.arrived }

// TakeChanges returns the changes since it was last called.
func (s *Session) TakeChanges() Changes {
	b := s.changes
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.changes
	b.changes = Changes{URIs: map[string]bool{}}
	return taken
}

// Watch starts or stops following a resource's updates.
func (s *Session) Watch(ctx context.Context, uri string, on bool) error {
	s.changes.mu.Lock()
	delete(s.changes.watched, uri)
	if on {
		s.changes.watched[uri] = true
	}
	s.changes.mu.Unlock()
	return s.client.mask(s.server.Subscribe(ctx, uri, on))
}
