package task

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func drain(r *Runner) {
	for !r.IsIdle() {
		done, _ := r.Next()
		r.Apply(done)
	}
}

func TestOnlyTheNewestTaskInASlotIsApplied(t *testing.T) {
	t.Parallel()
	r := NewRunner()
	defer r.Close()
	var applied []string
	r.Go("slot", func(t *Task) { t.Post(func() { applied = append(applied, "old") }) })
	onItsWay, _ := r.Next()
	r.Go("slot", func(t *Task) { t.Post(func() { applied = append(applied, "new") }) })
	r.Apply(onItsWay)
	drain(r)
	if !slices.Equal(applied, []string{"new"}) || r.Busy("slot") {
		t.Errorf("applied %v; busy: %t", applied, r.Busy("slot"))
	}
}

func TestTasksWithoutASlotDoNotStopEachOther(t *testing.T) {
	t.Parallel()
	r := NewRunner()
	defer r.Close()
	count := 0
	for range 3 {
		r.Go("", func(t *Task) { t.Post(func() { count++ }) })
	}
	drain(r)
	if count != 3 {
		t.Errorf("%d were applied", count)
	}
}

func TestAListenerAndAStoppedTaskLeaveItIdle(t *testing.T) {
	t.Parallel()
	r := NewRunner()
	defer r.Close()
	wait := func(t *Task) { <-t.Done() }
	r.Listen("listener", wait)
	r.Go("worker", wait)
	if r.IsIdle() {
		t.Error("it is idle with work to do")
	}
	r.Stop("worker")
	if !r.IsIdle() || !r.Busy("listener") {
		t.Error("the listener should run on, and not count")
	}
}

func TestAfterStartsAgainWhenItsSlotIsReused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, began := NewRunner(), time.Now()
		defer r.Close()
		var times []time.Duration
		note := func() { times = append(times, time.Since(began)) }
		r.After("slot", time.Second, note)
		time.Sleep(time.Second / 2)
		r.After("slot", time.Second, note)
		drain(r)
		if !slices.Equal(times, []time.Duration{3 * time.Second / 2}) {
			t.Errorf("it ran at %v", times)
		}
	})
}

func TestResetWaitsForTidyingButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, began, release := NewRunner(), time.Now(), make(chan struct{})
		defer r.Close()
		var hasTidied atomic.Bool
		r.Go("", func(t *Task) {
			<-t.Done()
			hasTidied.Store(true)
		})
		r.Go("", func(*Task) { <-release })
		r.Reset()()
		close(release)
		if !hasTidied.Load() || time.Since(began) != time.Second || !r.IsIdle() {
			t.Errorf("tidied: %t, after %s", hasTidied.Load(), time.Since(began))
		}
	})
}

func TestAPanicReachesTheOwner(t *testing.T) {
	t.Parallel()
	r := NewRunner()
	defer r.Close()
	defer func() {
		if report := fmt.Sprint(recover()); !strings.Contains(report, "burnt") {
			t.Errorf("got %s", report)
		}
	}()
	r.Go("", func(*Task) { panic("burnt") })
	drain(r)
}
