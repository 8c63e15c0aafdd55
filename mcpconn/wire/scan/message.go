// Package scan turns bytes, in pieces of any size, into a JSON message and its blobs. The blobs are decoded
// to disk as they arrive, and the message has a placeholder for each.
package scan

import (
	"errors"
	"fmt"
	"time"

	"mcploupe/persist/blobs"
	"mcploupe/result/jsondoc"
)

// Limits bound what one message may cost.
type Limits struct {
	Blob    int64 // bytes in one blob, decoded
	Message int64 // bytes in one message, blobs aside
	Depth   int   // levels of JSON nesting
}

// New returns a scanner for one message, whose blobs are staged in a store.
func New(store *blobs.Store, limits Limits) *Scanner {
	return &Scanner{store: store, limits: limits, began: time.Now()}
}

// Message returns the whole message, or else says why there is none.
func (s *Scanner) Message() (jsondoc.Value, error) {
	switch {
	case s.fatal != nil:
		return jsondoc.Value{}, fmt.Errorf("the answer was dropped: %w", s.fatal)
	case !s.done:
		return jsondoc.Value{}, errors.New("the answer breaks off before its JSON ends")
	}
	whole, err := jsondoc.Parse(s.out)
	if err != nil {
		return jsondoc.Value{}, fmt.Errorf("the answer is not valid JSON: %w", err)
	}
	return whole, nil
}

// Text returns the message so far.
func (s *Scanner) Text() []byte { return s.out }

// Blobs returns the message's blobs so far.
func (s *Scanner) Blobs() Blobs { return s.blobs }

// Began returns when the message began to arrive.
func (s *Scanner) Began() time.Time { return s.began }

// Size returns how many bytes have arrived.
func (s *Scanner) Size() int64 { return s.size }

// IsDone reports whether the message has ended.
func (s *Scanner) IsDone() bool { return s.done }

// IsAnswer reports whether the message has a result or an error.
func (s *Scanner) IsAnswer() bool { return s.isAnswer }

// Omitted says, for each part that was left out, which limit it passed.
func (s *Scanner) Omitted() []string { return s.omitted }

// DropOpenBlob stops decoding the blob that is arriving, if one is.
func (s *Scanner) DropOpenBlob(reason error) {
	if s.str.open && s.str.blob != nil {
		s.str.blob.failOn(reason)
	}
}
