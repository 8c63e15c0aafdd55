package ui

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"mcploupe/app"
	"mcploupe/persist/history"
	"mcploupe/persist/recording"
	"mcploupe/render"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/app/task"
)

const (
	// The oldest results are let go past either bound. Their files stay on disk.
	maxKeptRuns  = 500
	maxKeptBytes = 256 << 20
)

// A run is one request and its outcome. An answer is written to its run and
// nowhere else, so however late it is, it cannot land on another item.
type run struct {
	app.Exchange
	// status is "" while it is running.
	status    string
	isPreview bool // read because the cursor rested on it
	// isUnchecked is set if the arguments were sent although they break their schema.
	isUnchecked bool
	// isValidated is set for arguments that no form has checked, which are then checked as they are sent.
	isValidated bool
	// record is set once the run is in the history on disk. Its outcome can then be let go, and recalled.
	record *history.Record
	// leftOut lists the arguments that the history did not keep.
	leftOut []jsondoc.Path
	// step, in a replay, is the recorded answer that it stands for.
	step     *recording.Step
	isChosen bool // for a report

	session  *app.Session
	cancel   context.CancelFunc
	progress atomic.Pointer[result.Progress]
	// maxReceived is how much of the answer may arrive before the read is stopped, or 0 for all of it.
	maxReceived atomic.Int64
	// wasTooLarge is set if it was stopped there.
	wasTooLarge atomic.Bool
}

func (r *run) isRunning() bool { return r != nil && r.status == "" }

func (r *run) hasOutcome() bool { return r != nil && (r.Result != nil || r.Failure != nil) }

func (r *run) request() app.Request {
	return app.Request{Entry: r.Entry, Arguments: r.Arguments, Step: r.step, IsValidated: r.isValidated}
}

// noteProgress is called from the connection's goroutine.
func (r *run) noteProgress(progress result.Progress) {
	r.progress.Store(&progress)
	if limit := r.maxReceived.Load(); limit > 0 && progress.IsOwn && progress.Received > limit {
		r.wasTooLarge.Store(true)
		r.cancel()
	}
}

func (r *run) worst() result.Severity {
	if r.Result == nil {
		return ""
	}
	return result.Worst(r.Result.Findings[:min(len(r.Result.Findings), 100)])
}

func (r *run) size() int {
	if r.Result == nil {
		return 0
	}
	return len(r.Result.JSON.Raw())
}

// mark is the run's state in one cell.
func (r *run) mark() render.Line {
	switch {
	case r.isRunning():
		return render.Say(render.Accent, spinner())
	case r.status == app.StatusCancelled:
		return render.Say(render.Muted, "–")
	case r.status == app.StatusFailed:
		return render.Say(render.Error, "✕")
	case r.worst() != "":
		return render.Say(page.RoleOf(result.Finding{Severity: r.worst()}), "▲")
	}
	return render.Say(render.Good, "✓")
}

type runs struct {
	latest   map[app.Key]*run
	history  []*run // what the user asked for, oldest first
	active   []*run
	finished []*run // previews included, oldest first
	marked   *run   // to compare with
	bytes    int    // of finished
}

func (rs *runs) newest(n int) *run { return rs.history[len(rs.history)-1-n] }

// isAnyAskedFor reports whether a request is running that is more than a preview.
func (rs *runs) isAnyAskedFor() bool {
	return slices.ContainsFunc(rs.active, func(r *run) bool { return !r.isPreview })
}

func without(list []*run, r *run) []*run {
	return slices.DeleteFunc(list, func(other *run) bool { return other == r })
}

func (rs *runs) forget(r *run) {
	if rs.latest[r.Entry.Key] == r {
		delete(rs.latest, r.Entry.Key)
	}
	rs.history, rs.active = without(rs.history, r), without(rs.active, r)
}

func (rs *runs) forgetPreviews() {
	maps.DeleteFunc(rs.latest, func(_ app.Key, r *run) bool { return r.isPreview })
}

func (rs *runs) finish(r *run) {
	rs.active, rs.finished, rs.bytes = without(rs.active, r), append(rs.finished, r), rs.bytes+r.size()
	for len(rs.finished) > maxKeptRuns || rs.bytes > maxKeptBytes && len(rs.finished) > 1 {
		// Previews go first, so that browsing does not push out what the user ran.
		oldest := rs.finished[max(0, slices.IndexFunc(rs.finished[:len(rs.finished)-1], func(r *run) bool { return r.isPreview }))]
		rs.finished, rs.bytes = without(rs.finished, oldest), rs.bytes-oldest.size()
		if oldest.record == nil {
			rs.forget(oldest)
		} else {
			oldest.Result, oldest.Failure = nil, nil
		}
	}
}

// start sends a request on the current connection.
func (m *model) start(entry *app.Entry, arguments jsondoc.Value, isPreview bool) *run {
	return m.launch(&run{Exchange: app.Exchange{Entry: entry, Arguments: arguments}}, isPreview)
}

func (m *model) launch(r *run, isPreview bool) *run {
	stopped, stop := context.WithCancel(context.Background())
	r.Started, r.isPreview, r.session, r.cancel = time.Now(), true, m.server.session, stop
	m.dropPreview(m.runs.latest[r.Entry.Key])
	m.runs.latest[r.Entry.Key], m.runs.active = r, append(m.runs.active, r)
	if !isPreview {
		m.keep(r)
	}
	exchange, request, client := r.Exchange, r.request(), m.client
	tooLarge := &result.Failure{
		Kind: result.Cancelled, Cause: "The preview stopped at 8 MiB.", Next: "Press " + m.Keymap.key("open") + " to read all of it.",
	}
	m.tasks.Go("", func(t *task.Task) {
		defer stop()
		defer context.AfterFunc(t, stop)()
		var err error
		exchange.Result, err = r.session.Do(stopped, request, r.noteProgress)
		if err != nil && r.wasTooLarge.Load() {
			err = tooLarge
		}
		if err != nil {
			exchange.Failure = result.AsFailure(err)
		}
		exchange.Elapsed = time.Since(exchange.Started)
		t.Post(func() {
			if slices.Contains(m.runs.active, r) { // or it is a dropped preview
				r.Exchange, r.status = exchange, exchange.Status()
				m.runs.finish(r)
				if isPreview && !r.isPreview {
					m.remember(r)
				}
			}
		})
		if !isPreview { // even if the user has quit meanwhile, since the tool ran
			m.store(t, client, r, exchange)
		} else {
			client.Record(exchange, true)
		}
	})
	return r
}

// keep makes a run the user's own: it joins the history, and moving on does not cancel it.
func (m *model) keep(r *run) {
	if !r.isPreview {
		return
	}
	r.isPreview = false
	r.maxReceived.Store(0)
	if len(m.runs.history) > 0 && m.sidebar.section == historySection {
		window := m.sidebar.window()
		window.Resize(len(m.runs.history)+1, window.Height())
		window.Move(1)
	} else {
		m.sidebar.windows[historySection].MoveTo(0)
	}
	m.runs.history = append(m.runs.history[max(0, len(m.runs.history)+1-history.MaxRecords):], r)
	if !r.isRunning() {
		m.remember(r)
	}
}

// dropPreview cancels a preview that is still being read, as if it had never started.
func (m *model) dropPreview(r *run) {
	if r.isRunning() && r.isPreview {
		r.cancel()
		m.runs.forget(r)
	}
}

// cancellable returns the request that ctrl+c would cancel: the one in view, or else the newest.
func (m *model) cancellable() *run {
	if r := m.detail.top().run; r.isRunning() {
		return r
	}
	if len(m.runs.active) > 0 {
		return m.runs.active[len(m.runs.active)-1]
	}
	return nil
}
