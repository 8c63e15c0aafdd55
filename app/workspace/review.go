package workspace

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"mcploupe/app"
	"mcploupe/app/sweep"
	"mcploupe/app/task"
	"mcploupe/persist/baseline"
	"mcploupe/result"
)

const (
	sweepSlot task.Slot = "sweep"
	// batchTime is how long finished items are gathered, so that they make one event.
	batchTime = 100 * time.Millisecond
)

// A Review is the latest sweep, and the user's verdicts on its items.
type Review struct {
	*core
	connection *Connection
	baseline   *baseline.Baseline

	Outcome sweep.Outcome
	Tally   sweep.Tally
	// wasJudged has the items that had a verdict when they were read. It is nil before the first sweep.
	wasJudged map[int]bool
	// lastSaved is closed once the latest verdict is on disk. Each waits for the one before.
	lastSaved chan struct{}
}

// HasBegun reports whether there has been a sweep.
func (r *Review) HasBegun() bool { return r.wasJudged != nil }

// IsRunning reports whether a sweep is under way.
func (r *Review) IsRunning() bool { return r.tasks.Busy(sweepSlot) }

// Stop ends the sweep, and keeps what it has done.
func (r *Review) Stop() { r.tasks.Stop(sweepSlot) }

// WasJudged reports whether an item had a verdict when it was read.
func (r *Review) WasJudged(index int) bool { return r.wasJudged[index] }

// Start sweeps the resources that match some patterns, which have spaces between them. It needs a session.
func (r *Review) Start(patterns string) {
	r.Outcome = sweep.Outcome{Server: r.connection.ServerName(), Started: time.Now(), WasCompared: r.baseline != nil}
	r.wasJudged = map[int]bool{}
	r.changed()
	session := r.connection.Session()
	r.tasks.Go(sweepSlot, func(t *task.Task) {
		outcome, err := sweep.Run(t, r.Client, session, sweep.Options{
			Patterns:  strings.Fields(patterns),
			Jobs:      sweep.DefaultJobs,
			Baseline:  r.baseline,
			Reconnect: func(context.Context) (*app.Session, error) { return r.connection.awaitSession(t) },
			OnStart: func(items []sweep.Item) {
				t.Post(func() {
					r.Outcome.Items = items
					r.changed()
				})
			},
			OnItem: r.inBatches(t),
		})
		t.Post(func() {
			r.finish(outcome)
			if errors.Is(err, sweep.ErrNoMatch) {
				r.warn("No listed resource matches " + patterns + ".")
			}
		})
	})
}

// inBatches returns the function that takes each finished item from a sweep's goroutines.
func (r *Review) inBatches(t *task.Task) func(int, sweep.Item) {
	var mu sync.Mutex
	done := map[int]sweep.Item{}
	flush := func() {
		mu.Lock()
		batch := done
		done = map[int]sweep.Item{}
		mu.Unlock()
		t.Post(func() {
			for index, item := range batch {
				r.place(index, item)
			}
			r.changed()
		})
	}
	return func(index int, item sweep.Item) {
		mu.Lock()
		defer mu.Unlock()
		done[index] = item
		if len(done) == 1 {
			time.AfterFunc(batchTime, flush)
		}
	}
}

func (r *Review) finish(outcome sweep.Outcome) {
	r.Stop() // a batch that is still to come is older than this
	for index, item := range outcome.Items {
		r.place(index, item)
	}
	outcome.Items = r.Outcome.Items
	r.Outcome = outcome
	r.changed()
}

// place puts a finished item in its place, with any verdict that has been given since it was read.
func (r *Review) place(index int, item sweep.Item) {
	if old := r.Outcome.Items[index]; old.IsDone {
		item.Verdict = old.Verdict
	} else {
		r.wasJudged[index] = item.Verdict.Mark != ""
	}
	r.Outcome.Items[index] = item
}

func (r *Review) changed() {
	r.Tally = r.Outcome.Tally()
	r.emit(ReviewChanged{})
}

// Judge gives a verdict to all the items whose content has a SHA-256, and stores it.
func (r *Review) Judge(sum string, mark result.Mark, note string) {
	verdict := result.Verdict{Mark: mark, Note: strings.TrimSpace(note), Time: time.Now().UTC()}
	for i := range r.Outcome.Items {
		if r.Outcome.Items[i].SHA256 == sum {
			r.Outcome.Items[i].Verdict = verdict
		}
	}
	r.Tally = r.Outcome.Tally()
	earlier, saved := r.lastSaved, make(chan struct{})
	r.lastSaved = saved
	r.tasks.Go("", func(t *task.Task) {
		if earlier != nil {
			<-earlier
		}
		err := app.Verdicts(r.Client.Config().DataDir).Put(sum, verdict)
		close(saved)
		if err != nil {
			t.Post(func() { r.emit(Problem{"The verdict was not stored: " + err.Error() + ".", result.Error}) })
		}
	})
}
