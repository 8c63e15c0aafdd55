package workspace

import (
	"sync/atomic"

	"mcploupe/app"
	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Run is one request and its outcome. An answer is written to its run and nowhere else, so however late
// it is, it cannot land on another item.
type Run struct {
	app.Exchange
	// IsForced is set if the arguments were sent although they may break their schema.
	IsForced bool
	// LeftOut lists the arguments that the history did not keep.
	LeftOut []jsondoc.Path
	// Record is set once the run is in the history on disk. Its outcome can then be let go, and recalled.
	Record *history.Record
	// Session is the one that it was sent on. It is nil for a run that was read from disk.
	Session *app.Session

	ending    string // "" while it is running
	isPreview bool
	cancel    func()
	progress  atomic.Pointer[result.Progress]
	// maxReceived is how much of the answer may arrive before the read is stopped, or 0 for all of it.
	maxReceived atomic.Int64
	// wasTooLarge is set if it was stopped there.
	wasTooLarge atomic.Bool
}

// Finished returns a run for an exchange that is over, and that the user did not ask for.
func Finished(exchange app.Exchange, session *app.Session) *Run {
	return &Run{Exchange: exchange, Session: session, ending: exchange.Status(), isPreview: true}
}

// IsRunning is false for a nil run.
func (r *Run) IsRunning() bool { return r != nil && r.ending == "" }

// HasOutcome reports whether the result or failure is at hand. It is false for a nil run.
func (r *Run) HasOutcome() bool { return r != nil && (r.Result != nil || r.Failure != nil) }

// Ending returns the status that the run ended with, even if its outcome has been let go.
func (r *Run) Ending() string { return r.ending }

// IsPreview reports whether the run was started without the user's asking.
func (r *Run) IsPreview() bool { return r.isPreview }

// Cancel stops a run that is running.
func (r *Run) Cancel() { r.cancel() }

// Subject returns the name or URI that the request was sent for, or "" if its template cannot be filled in.
func (r *Run) Subject() string {
	subject, _ := app.Request{Entry: r.Entry, Arguments: r.Arguments}.Subject()
	return subject
}

// Progress returns the latest that is known.
func (r *Run) Progress() result.Progress {
	if latest := r.progress.Load(); latest != nil {
		return *latest
	}
	return result.Progress{}
}

// NoteProgress may be called from any goroutine.
func (r *Run) NoteProgress(progress result.Progress) {
	r.progress.Store(&progress)
	if limit := r.maxReceived.Load(); limit > 0 && progress.IsOwn && progress.Received > limit {
		r.wasTooLarge.Store(true)
		r.cancel()
	}
}

// Worst returns the highest severity among the first findings, so that its cost does not grow with them.
func (r *Run) Worst() result.Severity {
	if r.Result == nil {
		return ""
	}
	return result.Worst(r.Result.Findings[:min(len(r.Result.Findings), 100)])
}

// Size returns the bytes of the result's JSON.
func (r *Run) Size() int {
	if r.Result == nil {
		return 0
	}
	return len(r.Result.JSON.Raw())
}
