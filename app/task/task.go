// Package task runs the screen's background work, and brings its results back
// to the goroutine that owns the model.
package task

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

// A Slot names a kind of work of which only the newest matters.
type Slot string

// A Runner owns all background work. Its methods are for the model's goroutine.
type Runner struct {
	life  context.Context
	end   context.CancelFunc
	posts chan Done

	// These are for the work since the last Reset.
	era     context.Context
	endEra  context.CancelFunc
	working *sync.WaitGroup
	slots   map[Slot]*Task
}

// A Task is one piece of work. As a context, it ends when the task is superseded or stopped.
type Task struct {
	context.Context
	cancel context.CancelFunc
	runner *Runner
}

// Done is the message that carries a task's result. Pass it to Runner.Apply.
type Done struct {
	task  *Task
	apply func()
}

// NewRunner returns a runner with nothing to do.
func NewRunner() *Runner {
	r := &Runner{posts: make(chan Done), endEra: func() {}, working: &sync.WaitGroup{}}
	r.life, r.end = context.WithCancel(context.Background())
	r.Reset()
	return r
}

// Go starts work in a slot, and stops whatever was there. Work in the slot "" stands alone.
func (r *Runner) Go(slot Slot, work func(*Task)) {
	t := &Task{runner: r}
	t.Context, t.cancel = context.WithCancel(r.era)
	if slot != "" {
		r.Stop(slot)
		r.slots[slot] = t
	}
	r.working.Go(func() {
		defer t.Post(func() {
			if slot != "" {
				delete(r.slots, slot)
			}
			t.cancel()
		})
		defer func() {
			// Bubble Tea restores the terminal only for a panic on its own goroutines.
			if fault := recover(); fault != nil {
				report := fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
				t.Post(func() { panic(report) })
			}
		}()
		work(t)
	})
}

// After runs apply on the model's goroutine after a delay, unless the slot is used again first.
func (r *Runner) After(slot Slot, delay time.Duration, apply func()) {
	r.Go(slot, func(t *Task) {
		if t.Sleep(delay) {
			t.Post(apply)
		}
	})
}

// Stop cancels the work in a slot. Nothing that it has posted will be applied.
func (r *Runner) Stop(slot Slot) {
	if t := r.slots[slot]; t != nil {
		t.cancel()
		delete(r.slots, slot)
	}
}

// Busy reports whether there is work in a slot.
func (r *Runner) Busy(slot Slot) bool { return r.slots[slot] != nil }

// Next is the command that waits for a result. Keep exactly one outstanding.
func (r *Runner) Next() tea.Msg {
	select {
	case done := <-r.posts:
		return done
	case <-r.life.Done():
		return nil
	}
}

// Apply runs a result, unless its task has been superseded meanwhile.
func (r *Runner) Apply(done Done) {
	if done.task.Err() == nil {
		done.apply()
	}
}

// Reset stops all work so far. The function that it returns gives that work a moment to tidy up.
func (r *Runner) Reset() (await func()) {
	stopped := r.working
	r.endEra()
	r.era, r.endEra = context.WithCancel(r.life)
	r.working, r.slots = &sync.WaitGroup{}, map[Slot]*Task{}
	return func() {
		ended := make(chan struct{})
		go func() {
			stopped.Wait()
			close(ended)
		}()
		select {
		case <-ended:
		case <-time.After(time.Second): // a decoder that cannot be interrupted must not hold up quitting
		}
	}
}

// Close stops all work for good, and gives it a moment to tidy up.
func (r *Runner) Close() {
	r.end()
	r.Reset()()
}

// Post has apply run on the model's goroutine.
func (t *Task) Post(apply func()) {
	select {
	case t.runner.posts <- Done{t, apply}:
	case <-t.Done():
	}
}

// Sleep waits, and reports whether the task is still wanted.
func (t *Task) Sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-t.Done():
		return false
	}
}
