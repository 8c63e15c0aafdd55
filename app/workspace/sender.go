package workspace

import (
	"context"
	"time"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/app/task"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Sender starts runs on the current session, which there must be.
type Sender struct {
	*core
	connection *Connection
	runs       *Runs
}

// A PreviewLimit stops a preview once that many bytes have arrived, with a failure. The zero limit is none.
type PreviewLimit struct {
	Bytes   int64
	Failure *result.Failure
}

// Start sends a call that the user asked for.
func (s *Sender) Start(call invoke.Call) *Run {
	stopped, stop := context.WithCancel(context.Background())
	r := s.runs.Begin(startedNow(call), stop)
	s.send(stopped, r, call, nil)
	return r
}

// Preview reads a resource that the user has not asked for. It joins the history only if it is kept.
func (s *Sender) Preview(entry *app.Entry, limit PreviewLimit) *Run {
	stopped, stop := context.WithCancel(context.Background())
	call := invoke.Of(entry, jsondoc.Value{})
	r := s.runs.beginPreview(startedNow(call), stop)
	r.maxReceived.Store(limit.Bytes)
	s.send(stopped, r, call, limit.Failure)
	return r
}

func startedNow(call invoke.Call) app.Exchange {
	exchange := call.Exchange()
	exchange.Started = time.Now()
	return exchange
}

func (s *Sender) send(stopped context.Context, r *Run, call invoke.Call, tooLarge *result.Failure) {
	r.Session = s.connection.Session()
	beganAsPreview := r.isPreview
	s.tasks.Go("", func(t *task.Task) {
		defer r.cancel()
		defer context.AfterFunc(t, r.cancel)()
		exchange := invoke.Send(stopped, r.Session, call, r.NoteProgress)
		if exchange.Failure != nil && r.wasTooLarge.Load() {
			exchange.Failure = tooLarge
		}
		t.Post(func() {
			hasEnded := s.runs.End(r, exchange)
			if hasEnded && beganAsPreview && !r.isPreview {
				s.runs.storeLater(r)
			}
		})
		if beganAsPreview {
			invoke.KeepInRecording(s.Client, exchange)
		} else { // even if the user has quit meanwhile, since the tool ran
			s.runs.store(t, r, exchange)
		}
	})
}
