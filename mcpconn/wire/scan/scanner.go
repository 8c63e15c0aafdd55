package scan

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"mcploupe/persist/blobs"
	"mcploupe/result/jsondoc"
)

const (
	maxID = 256
	// headroom is how far a message may pass its limit outside its lists, so that
	// the notes, the small members and the closing brackets always fit.
	headroom = 2 << 10
)

// A Scanner copies one JSON message, fed in pieces of any size, and takes the
// blobs out on the way. It follows only strings and brackets; the copy is
// validated afterwards, so that even a malformed answer gives up its id.
type Scanner struct {
	store  *blobs.Store
	limits Limits
	began  time.Time

	out      []byte
	blobs    Blobs
	id       []byte
	isAnswer bool // it has a result or an error
	size     int64
	done     bool

	stack   []container
	tooDeep int // open levels past the limit, which are not on the stack
	str     openString

	// A part is a member of the result, or an element of a list there. One
	// that passes a limit is skipped, and a note takes its place.
	partStart, partDepth int // partDepth is 0 outside a part
	skipping             error
	skipsRest            bool // of the list, which is full
	omitted              []string
	fatal                error // a limit was passed outside any part
}

// Scan consumes chunk up to the end of the message, and returns how much that
// was. The message's first byte must be its opening brace.
func (s *Scanner) Scan(chunk []byte) int {
	at := 0
	for at < len(chunk) && !s.done {
		if s.str.open {
			at += s.scanString(chunk[at:])
			continue
		}
		switch chunk[at] {
		case '"':
			s.openString()
		case '{', '[':
			s.openContainer(chunk[at : at+1])
		case '}', ']':
			s.closeContainer(chunk[at : at+1])
		case ',', ':':
			s.separate(chunk[at : at+1])
		default:
			length := bytes.IndexAny(chunk[at:], `"{[]},:`)
			if length < 0 {
				length = len(chunk) - at
			}
			s.emitValue(chunk[at : at+length])
			at += length - 1
		}
		at++
	}
	s.size += int64(at)
	return at
}

func (s *Scanner) top() *container { return &s.stack[len(s.stack)-1] }

func (s *Scanner) openContainer(bracket []byte) {
	if len(s.stack) >= s.limits.Depth {
		s.tooDeep++
		if s.copying() {
			s.skipPart(fmt.Errorf("it nests deeper than %s levels, the limit that --max-depth sets",
				humanize.Comma(int64(s.limits.Depth))))
		}
		return
	}
	opened := container{place: envelope, isObject: bracket[0] == '{'}
	isList := false
	if len(s.stack) > 0 {
		opened.place = s.top().valuePlace()
		isList = s.top().place == resultBody && !opened.isObject && opened.place != structured
	}
	s.emit(bracket)
	s.stack = append(s.stack, opened)
	if isList && s.copying() {
		s.beginPart()
	}
}

func (s *Scanner) closeContainer(bracket []byte) {
	if s.tooDeep > 0 {
		s.tooDeep--
		return
	}
	s.settleHeld()
	s.endPart()
	s.emit(bracket)
	s.stack = s.stack[:len(s.stack)-1]
	s.done = len(s.stack) == 0
}

func (s *Scanner) separate(mark []byte) {
	if s.tooDeep > 0 || s.skipsRest && s.partDepth == len(s.stack) {
		return
	}
	top := s.top()
	top.inValue = mark[0] == ':'
	wasPart := !top.inValue && s.endPart()
	s.emit(mark)
	if s.copying() && (wasPart && !top.isObject || top.inValue && top.place == resultBody) {
		s.beginPart()
	}
}

func (s *Scanner) copying() bool { return s.skipping == nil && s.fatal == nil }

// PassedLimit says why the bytes that are now arriving are dropped, if that is because of a limit.
func (s *Scanner) PassedLimit() error {
	if b := s.str.blob; s.str.open && b != nil && b.size > b.limit {
		return b.err
	} else if spool := s.str.spool; spool != nil && spool.lost != nil {
		return spool.lost
	}
	return cmp.Or(s.skipping, s.fatal)
}

func (s *Scanner) emit(text []byte) {
	if s.makeRoom(int64(len(text))) {
		needed := len(s.out) + len(text)
		if needed > cap(s.out) { // double it: append grows by a quarter, and so would copy five times as much
			s.out = append(make([]byte, 0, min(4*int64(needed), s.limits.Message+headroom)), s.out...)
		}
		s.out = append(s.out, text...)
	}
}

// emitValue emits a piece of a scalar, and keeps it if it is the message's id.
func (s *Scanner) emitValue(text []byte) {
	if len(s.stack) == 1 && s.top().key == "id" && s.top().inValue && len(s.id) < maxID {
		s.id = append(s.id, text...)
	}
	s.emit(text)
}

// makeRoom reports whether n more bytes are to be copied.
func (s *Scanner) makeRoom(n int64) bool {
	limit, inList := s.limits.Message, s.partDepth > 0 && !s.stack[s.partDepth-1].isObject
	if !inList {
		limit += headroom
	}
	if s.copying() && int64(len(s.out))+n > limit {
		s.skipsRest = inList && limit-int64(s.partStart) < min(headroom, limit/4)
		s.skipPart(fmt.Errorf("it makes the message larger than %s, the limit that --max-message sets",
			humanize.IBytes(uint64(s.limits.Message))))
	}
	return s.copying()
}

func (s *Scanner) beginPart() { s.partStart, s.partDepth = len(s.out), len(s.stack) }

func (s *Scanner) skipPart(reason error) {
	if s.partDepth == 0 {
		s.fatal, s.out = reason, nil
		return
	}
	s.skipping, s.out = reason, s.out[:s.partStart]
}

// endPart ends the part that the innermost container holds, and reports whether there was one.
func (s *Scanner) endPart() bool {
	if s.partDepth != len(s.stack) {
		return false
	}
	reason := s.skipping
	s.partDepth, s.skipping, s.skipsRest = 0, nil, false
	if reason != nil {
		s.omitted = append(s.omitted, reason.Error())
		note := jsondoc.NewObject(jsondoc.Member{Name: "omitted", Value: jsondoc.NewString(reason.Error())})
		s.emit([]byte(note.Raw()))
	}
	return true
}

// ID returns the id, if it has been seen.
func (s *Scanner) ID() jsondoc.Value {
	id, _ := jsondoc.Parse(s.id)
	return id
}

// Abandon removes everything that the message has put on disk.
func (s *Scanner) Abandon() {
	s.blobs.Discard()
	s.str.spool.discard()
	for _, open := range s.stack {
		if open.held != nil {
			open.held.spool.discard()
		}
	}
}
