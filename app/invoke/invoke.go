// Package invoke is the one way from what a user asks for to an exchange with a server. It looks the entry
// up, types and validates the arguments, sends the request, and keeps what came of it. The screen, the
// subcommands and the sweep all go through it.
package invoke

import (
	"context"
	"time"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/history"
	"mcploupe/persist/recording"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A Call is a request and how to send it.
type Call struct {
	app.Request
	// Label is the name of the saved call that it comes from, if it does.
	Label string
	// LeftOut lists the places in the arguments that were not stored, and hold a mask.
	LeftOut []jsondoc.Path
	// SkipsValidation sends the arguments as they are: the user wants that, or a form has validated them.
	SkipsValidation bool
}

// Of returns the call of an entry with some arguments, which are missing for a resource.
func Of(entry *app.Entry, arguments jsondoc.Value) Call {
	return Call{Request: app.Request{Entry: entry, Arguments: arguments}}
}

// Stored returns the call of a stored request. Its entry has no definition until it has been looked up.
func Stored(request history.Request, label string) Call {
	call := Of(app.EntryOf(request), request.Arguments)
	call.Label, call.LeftOut = label, request.LeftOut
	return call
}

// Replayed returns the call that gets the answer of one step of a recording.
func Replayed(step *recording.Step) Call {
	call := Stored(step.Request, step.Label)
	call.Step, call.LeftOut, call.SkipsValidation = step, nil, true
	return call
}

// Exchange returns the call as an exchange that has no outcome yet.
func (c Call) Exchange() app.Exchange {
	return app.Exchange{Entry: c.Entry, Arguments: c.Arguments, Label: c.Label}
}

// Send validates a call and sends it. onProgress may be nil. The exchange has a result or a failure.
func Send(ctx context.Context, session *app.Session, call Call, onProgress mcpconn.OnProgress) app.Exchange {
	exchange := call.Exchange()
	exchange.Started = time.Now()
	doubts, err := call.validate(ctx)
	if err == nil {
		exchange.Result, err = session.Do(ctx, call.Request, onProgress)
	}
	exchange.Elapsed = time.Since(exchange.Started)
	if err != nil {
		exchange.Failure = result.AsFailure(err)
		return exchange
	}
	exchange.Result.Findings = append(doubts, exchange.Result.Findings...)
	return exchange
}

// Keep adds an exchange that the user asked for to the recording and the history, without its secrets.
// The record is nil if the history does not take it.
func Keep(client *app.Client, exchange app.Exchange) (*history.Record, error) {
	client.Record(exchange, false)
	return client.AddToHistory(exchange)
}

// KeepInRecording adds an exchange of a preview or a sweep to the recording alone. Unless it is of a saved
// call it is incidental there: it can be replayed, but is no step of a presentation.
func KeepInRecording(client *app.Client, exchange app.Exchange) {
	client.Record(exchange, exchange.Label == "")
}
