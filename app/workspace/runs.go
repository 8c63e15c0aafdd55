package workspace

import (
	"maps"
	"slices"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/persist/history"
)

// The oldest results are let go past either bound. Their files stay on disk.
const (
	maxKeptRuns  = 500
	maxKeptBytes = 256 << 20
)

// Runs are a server's requests. Begin and End are all that it takes to add one, so a run need not have been
// sent from here.
type Runs struct {
	*core
	latest   map[app.Key]*Run
	kept     []*Run // the history, oldest first
	active   []*Run
	finished []*Run // previews included, oldest first
	bytes    int    // of finished
}

// Begin adds a request that is under way to the history.
func (rs *Runs) Begin(exchange app.Exchange, cancel func()) *Run {
	r := rs.beginPreview(exchange, cancel)
	rs.Keep(r)
	return r
}

func (rs *Runs) beginPreview(exchange app.Exchange, cancel func()) *Run {
	r := &Run{Exchange: exchange, isPreview: true, cancel: cancel}
	rs.DropPreview(rs.latest[r.Entry.Key])
	rs.latest[r.Entry.Key] = r
	rs.active = append(rs.active, r)
	return r
}

// End gives a run its outcome. It reports false for a preview that has been dropped.
func (rs *Runs) End(r *Run, exchange app.Exchange) bool {
	if !slices.Contains(rs.active, r) {
		return false
	}
	r.Exchange, r.ending = exchange, exchange.Status()
	rs.active = without(rs.active, r)
	rs.hold(r)
	return true
}

// Keep makes a preview the user's own: it joins the history, and moving on does not cancel it.
func (rs *Runs) Keep(r *Run) {
	if !r.isPreview {
		return
	}
	r.isPreview = false
	r.maxReceived.Store(0)
	rs.kept = append(rs.kept[max(0, len(rs.kept)+1-history.MaxRecords):], r)
	rs.emit(RunKept{r})
	if !r.IsRunning() {
		rs.storeLater(r)
	}
}

func (rs *Runs) storeLater(r *Run) {
	exchange := r.Exchange
	rs.tasks.Go("", func(t *task.Task) { rs.store(t, r, exchange) })
}

// store writes an exchange to disk. It is for a task.
func (rs *Runs) store(t *task.Task, r *Run, exchange app.Exchange) {
	record, err := invoke.Keep(rs.Client, exchange)
	t.Post(func() {
		r.Record = record
		if err != nil {
			rs.warn(exchange.Entry.Name + ": " + err.Error())
		}
	})
}

// DropPreview cancels a preview that is still being read, as if it had never started. It ignores any other run.
func (rs *Runs) DropPreview(r *Run) {
	if r.IsRunning() && r.isPreview {
		r.cancel()
		rs.forget(r)
	}
}

// Supersede puts a new reading of a watched resource in an old one's place.
func (rs *Runs) Supersede(old, update *Run) {
	rs.hold(update)
	if rs.latest[update.Entry.Key] == old {
		rs.latest[update.Entry.Key] = update
	}
}

// Latest returns an entry's newest run, or nil.
func (rs *Runs) Latest(key app.Key) *Run { return rs.latest[key] }

// Kept returns the history, oldest first.
func (rs *Runs) Kept() []*Run { return rs.kept }

// NewestActive returns the newest run that is running, or nil.
func (rs *Runs) NewestActive() *Run {
	if len(rs.active) == 0 {
		return nil
	}
	return rs.active[len(rs.active)-1]
}

// IsAnyAskedFor reports whether a request is running that is more than a preview.
func (rs *Runs) IsAnyAskedFor() bool {
	return slices.ContainsFunc(rs.active, func(r *Run) bool { return !r.isPreview })
}

// LastKept returns an entry's newest run in the history, or nil. With a run, it returns the newest that had
// begun before that one and has ended.
func (rs *Runs) LastKept(key app.Key, before *Run) *Run {
	for _, r := range slices.Backward(rs.kept) {
		if r.Entry.Key == key && (before == nil || !r.IsRunning() && r.Started.Before(before.Started)) {
			return r
		}
	}
	return nil
}

func without(list []*Run, r *Run) []*Run {
	return slices.DeleteFunc(list, func(other *Run) bool { return other == r })
}

func (rs *Runs) forget(r *Run) {
	if rs.latest[r.Entry.Key] == r {
		delete(rs.latest, r.Entry.Key)
	}
	rs.kept, rs.active = without(rs.kept, r), without(rs.active, r)
}

func (rs *Runs) forgetPreviews() {
	maps.DeleteFunc(rs.latest, func(_ app.Key, r *Run) bool { return r.isPreview })
}

// hold counts a run's outcome against the bounds, and lets older ones go.
func (rs *Runs) hold(r *Run) {
	rs.finished = append(rs.finished, r)
	rs.bytes += r.Size()
	for len(rs.finished) > maxKeptRuns || rs.bytes > maxKeptBytes && len(rs.finished) > 1 {
		// Previews go first, so that browsing does not push out what the user ran.
		firstPreview := slices.IndexFunc(rs.finished[:len(rs.finished)-1], (*Run).IsPreview)
		oldest := rs.finished[max(0, firstPreview)]
		rs.finished = without(rs.finished, oldest)
		rs.bytes -= oldest.Size()
		if oldest.Record == nil {
			rs.forget(oldest)
		} else {
			oldest.Result, oldest.Failure = nil, nil
		}
	}
}
