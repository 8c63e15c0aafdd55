package result

import (
	"errors"

	"mcploupe/result/jsondoc"
)

// FailureKind says why there is no result.
type FailureKind uint8

// The kinds of failure.
const (
	// Refused means that the server answered, with an error or with something unusable.
	Refused FailureKind = iota
	// Disconnected means that there is no connection, or that it broke.
	Disconnected
	TimedOut
	Cancelled
	// NotSent means that the request's arguments break its schema.
	NotSent
	// Throttled means that the server has had too many requests (HTTP 429).
	Throttled
	// NotKept means that there was a result, which the history does not have, or a recording cannot pick out.
	NotKept
)

// A Failure is a request or connection that gave no result, explained for the user.
type Failure struct {
	Kind  FailureKind
	Cause string
	// Next is what the user can do about it, if anything.
	Next string
	// Evidence is the server's own words, such as the end of its stderr.
	Evidence      string
	EvidenceTitle string
	// Answer is the JSON-RPC error object, if the server sent one.
	Answer jsondoc.Value
	// ResultSum is the Sum of a result that was NotKept, if that is known.
	ResultSum string
}

func (f *Failure) Error() string { return f.Cause }

// AsFailure returns err as a Failure, wrapping it if it is not one.
func AsFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return &Failure{Cause: err.Error()}
}

// Progress is the state of a running request.
type Progress struct {
	Done, Total float64 // Total is 0 when the server gave none
	Message     string
	// Status is that of the task which the request runs as, if it does.
	Status   string
	Received int64 // bytes of the answer so far
	// IsOwn is set if those bytes are known to be of this request's answer, and not of one ahead of it.
	IsOwn bool
	// Dropping names the limit that those bytes have passed, while they do.
	Dropping string
}

// Share returns how much is done, from 0 to 1. It needs a Total.
func (p Progress) Share() float64 { return max(0, min(p.Done/p.Total, 1)) }
