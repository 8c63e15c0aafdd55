// Package task runs background work, and brings its results back to the one goroutine that owns the state:
// on the screen, that of the model.
package task

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

// A Slot names a kind of work of which only the newest matters.
type Slot string

// A Runner owns all background work. Its methods are for the owner's goroutine.
type Runner struct {
	life  context.Context
	end   context.CancelFunc
	posts chan Done

	// These are for the work since the last Reset.
	era     context.Context
	endEra  context.CancelFunc
	working *sync.WaitGroup
	slots   map[Slot]*Task
	// unfinished has the tasks that keep the runner from being idle.
	unfinished map[*Task]bool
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
func (r *Runner) Go(slot Slot, work func(*Task)) { r.unfinished[r.start(slot, work)] = true }

// Listen is Go for work that mostly waits, for the server or the clock. The runner is idle in spite of it.
func (r *Runner) Listen(slot Slot, work func(*Task)) { r.start(slot, work) }

func (r *Runner) start(slot Slot, work func(*Task)) *Task {
	t := &Task{runner: r}
	t.Context, t.cancel = context.WithCancel(r.era)
	if slot != "" {
		r.Stop(slot)
		r.slots[slot] = t
	}
	r.working.Go(func() {
		defer t.Post(func() { r.finish(slot, t) })
		defer func() {
			// Bubble Tea restores the terminal only for a panic on its own goroutines.
			if fault := recover(); fault != nil {
				report := fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
				t.Post(func() { panic(report) })
			}
		}()
		work(t)
	})
	return t
}

func (r *Runner) finish(slot Slot, t *Task) {
	t.cancel()
	delete(r.slots, slot)
	delete(r.unfinished, t)
}

// IsIdle reports whether all the work that Go started is done, and its results have been applied.
func (r *Runner) IsIdle() bool { return len(r.unfinished) == 0 }

// After runs apply on the owner's goroutine after a delay, unless the slot is used again first.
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
		r.finish(slot, t)
	}
}

// Busy reports whether there is work in a slot.
func (r *Runner) Busy(slot Slot) bool { return r.slots[slot] != nil }

// Next waits for a result, and reports false once the runner is closed. Any goroutine may call it, but only
// one at a time.
func (r *Runner) Next() (Done, bool) {
	select {
	case done := <-r.posts:
		return done, true
	case <-r.life.Done():
		return Done{}, false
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
	r.working = &sync.WaitGroup{}
	r.slots = map[Slot]*Task{}
	r.unfinished = map[*Task]bool{}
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

// Post has apply run on the owner's goroutine.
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
