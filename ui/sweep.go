package ui

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"mcploupe/app"
	"mcploupe/app/sweep"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/ui/grid"
	"mcploupe/app/task"
)

const sweepSlot task.Slot = "sweep"

func (m *model) startSweep(pattern string) {
	if !m.requireConnection() {
		return
	}
	g := &m.gallery
	*g = gallery{hasRun: true, pattern: pattern, filter: g.filter, wasJudged: map[int]bool{}, grid: grid.New(m.tasks), unsaved: g.unsaved}
	client, session := m.client, m.server.session
	options := sweep.Options{Patterns: strings.Fields(pattern), Jobs: sweep.DefaultJobs, Baseline: m.Baseline}
	g.outcome = sweep.Outcome{Server: m.serverName(), Started: time.Now(), WasCompared: m.Baseline != nil}
	m.tasks.Go(sweepSlot, func(t *task.Task) {
		var mu sync.Mutex
		done := map[int]sweep.Item{}
		options.Reconnect = func(context.Context) (*app.Session, error) { return m.reconnectFor(t) }
		options.OnStart = func(items []sweep.Item) {
			t.Post(func() {
				g.outcome.Items = items
				g.refilter()
			})
		}
		options.OnItem = func(index int, item sweep.Item) {
			mu.Lock()
			defer mu.Unlock()
			if done[index] = item; len(done) > 1 {
				return
			}
			time.AfterFunc(tickInterval, func() { // one redraw for all that are done by then
				mu.Lock()
				batch := done
				done = map[int]sweep.Item{}
				mu.Unlock()
				t.Post(func() {
					for index, item := range batch {
						g.take(index, item)
					}
					g.refilter()
				})
			})
		}
		outcome, err := sweep.Run(t, client, session, options)
		t.Post(func() {
			m.tasks.Stop(sweepSlot) // a batch that is still to come is older than this
			for index, item := range outcome.Items {
				g.take(index, item)
			}
			outcome.Items = g.outcome.Items
			g.outcome = outcome
			if g.refilter(); errors.Is(err, sweep.ErrNoMatch) {
				m.say(render.Warning, "No listed resource matches "+pattern+".")
			}
		})
	})
}

// reconnectFor is for a task whose session has ended. It returns the next one.
func (m *model) reconnectFor(t *task.Task) (*app.Session, error) {
	type state struct {
		session *app.Session
		failure *result.Failure
	}
	states := make(chan state, 1)
	for isFirst := true; ; isFirst = false {
		t.Post(func() {
			if s := m.server.session; isFirst && !m.server.isConnecting() && (s == nil || s.Err() != nil) {
				m.connect()
			}
			states <- state{m.server.session, m.server.failure}
		})
		select {
		case now := <-states:
			if now.session != nil {
				return now.session, nil
			} else if now.failure != nil {
				return nil, now.failure
			}
			t.Sleep(tickInterval)
		case <-t.Done():
			return nil, t.Err()
		}
	}
}
