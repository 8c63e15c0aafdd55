package workspace

import (
	"cmp"
	"slices"
	"time"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/persist/history"
)

const (
	historySlot    task.Slot = "history"
	recallSlot     task.Slot = "recall"
	savedCallsSlot task.Slot = "saved calls"
)

// History is what is on disk of a server's requests: earlier runs, and saved calls.
type History struct {
	*core
	runs  *Runs
	calls []history.Call
}

// load puts the stored runs, of earlier instances and of others, before this one's.
func (h *History) load() {
	h.tasks.Go(historySlot, func(t *task.Task) {
		records, err := h.Client.History()
		stored := make([]*Run, len(records))
		for i, record := range records {
			stored[i] = storedRun(record)
		}
		t.Post(func() {
			h.runs.kept = append(stored, h.runs.kept...)
			if err != nil {
				h.warn("Some of the history is not shown: " + err.Error())
			}
		})
	})
}

func storedRun(record *history.Record) *Run {
	exchange := invoke.Stored(record.Request, "").Exchange()
	exchange.Started = record.Time.Local()
	exchange.Elapsed = time.Duration(record.ElapsedMS) * time.Millisecond
	return &Run{
		Exchange: exchange, Record: record, LeftOut: record.LeftOut, ending: cmp.Or(record.Status, app.StatusOK),
	}
}

// IsRecalling reports whether an outcome is being read.
func (h *History) IsRecalling() bool { return h.tasks.Busy(recallSlot) }

// Recall reads a run's outcome from disk, unless it is at hand, and then calls a function.
func (h *History) Recall(r *Run, then func()) {
	if r.HasOutcome() {
		then()
		return
	}
	record := r.Record
	h.tasks.Go(recallSlot, func(t *task.Task) {
		answer, failure := app.Recall(record)
		t.Post(func() {
			r.Result, r.Failure = answer, failure
			h.runs.hold(r)
			then()
		})
	})
}

// Clear forgets every run that has ended, here and on disk, and then says how that went.
func (h *History) Clear(then func(error)) {
	h.tasks.Go(historySlot, func(t *task.Task) {
		err := h.Client.ClearHistory()
		t.Post(func() {
			for _, r := range slices.Clone(h.runs.kept) {
				if err == nil && !r.IsRunning() {
					h.runs.forget(r)
				}
			}
			then(err)
		})
	})
}

// SavedCalls returns the calls that were saved for this server.
func (h *History) SavedCalls() []history.Call { return h.calls }

// IsLoadingSavedCalls reports whether they are being read.
func (h *History) IsLoadingSavedCalls() bool { return h.tasks.Busy(savedCallsSlot) }

// LoadSavedCalls reads them again.
func (h *History) LoadSavedCalls() {
	h.tasks.Go(savedCallsSlot, func(t *task.Task) {
		calls, err := h.Client.SavedCalls()
		t.Post(func() {
			h.calls = calls
			h.emit(SavedCallsLoaded{})
			if err != nil {
				h.warn("A saved call is not shown: " + err.Error())
			}
		})
	})
}
