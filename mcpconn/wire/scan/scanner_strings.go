package scan

import (
	"bytes"
	"errors"
	"slices"
)

const dataScheme = "data:"

// An openString is the string being read. Its bytes go to blob or spool if one
// is set, and otherwise into the copy.
type openString struct {
	open    bool
	escaped bool // the last piece ended in an unfinished escape
	isKey   bool
	start   int    // of its opening quote in the copy
	head    []byte // its first bytes, for matching keywords
	blob    *blob
	spool   *spool
	// maybeDataURI is set until enough has arrived to tell.
	maybeDataURI bool
}

// A heldString is a member that is put into the copy when its object closes,
// since "type" and "mimeType" may come after it.
type heldString struct {
	key   string
	at    int
	spool *spool
}

func (s *Scanner) openString() {
	top := s.top()
	s.str = openString{open: true, isKey: top.isObject && !top.inValue, start: len(s.out), head: s.str.head[:0]}
	isValue := !s.str.isKey && s.copying()
	switch {
	case isValue && top.isBinary(top.key):
		s.str.blob = newBlob(s.store, s.limits.Blob)
		s.emit(s.blobs.add(s.str.blob))
	case isValue && top.mayBeBinary(top.key) && top.held == nil:
		s.str.spool = &spool{store: s.store, limits: s.limits}
		top.held = &heldString{top.key, len(s.out), s.str.spool}
	default:
		s.str.maybeDataURI = isValue && top.valuePlace() == structured
		s.emitValue([]byte{'"'})
	}
}

// scanString consumes chunk up to the string's closing quote, and returns how much that was.
func (s *Scanner) scanString(chunk []byte) int {
	length, closed := s.str.findEnd(chunk)
	piece := chunk[:length]
	s.str.head = append(s.str.head, piece[:min(len(piece), maxKeyword+1-len(s.str.head))]...)
	if s.str.maybeDataURI && len(s.str.head) >= len(dataScheme) {
		s.str.maybeDataURI = false
		if bytes.HasPrefix(s.str.head, []byte(dataScheme)) && s.copying() {
			s.str.spool = &spool{store: s.store, limits: s.limits}
			s.str.spool.add(s.out[s.str.start+1:])
			s.out = s.out[:s.str.start]
		}
	}
	switch {
	case s.str.blob != nil:
		_, _ = s.str.blob.Write(piece)
	case s.str.spool != nil:
		s.str.spool.add(piece)
	default:
		s.emitValue(piece)
	}
	if !closed {
		return length
	}
	s.closeString()
	return length + 1
}

// findEnd returns how much of chunk is inside the string, and whether the closing quote follows.
func (o *openString) findEnd(chunk []byte) (length int, closed bool) {
	from := 0
	if o.escaped {
		from = 1
	}
	for {
		quote := bytes.IndexByte(chunk[from:], '"')
		if quote < 0 {
			o.escaped = endsInEscape(chunk[from:])
			return len(chunk), false
		}
		if !endsInEscape(chunk[from : from+quote]) {
			return from + quote, true
		}
		from += quote + 1
	}
}

func endsInEscape(text []byte) bool {
	return (len(text)-len(bytes.TrimRight(text, `\`)))%2 == 1
}

func (s *Scanner) closeString() {
	top, spooled := s.top(), s.str.spool
	s.str.open, s.str.spool = false, nil
	switch {
	case s.str.blob != nil:
		s.str.blob.finish()
	case spooled == nil:
		s.emitValue([]byte{'"'})
	case top.held == nil || top.held.spool != spooled:
		s.settle(spooled, len(s.out), false, false)
	}
	switch {
	case s.tooDeep > 0:
	case s.str.isKey:
		top.key = keyword(s.str.head)
		s.isAnswer = s.isAnswer || len(s.stack) == 1 && (top.key == "result" || top.key == "error")
	case top.key == "type":
		top.blockType = keyword(s.str.head)
	case top.key == "uri":
		top.hasURI = true
	case top.key == "mimeType":
		top.hasMIME = true
	}
}

func (s *Scanner) settleHeld() {
	top := s.top()
	if held := top.held; held != nil {
		s.settle(held.spool, held.at, top.isBinary(held.key), top.looksBinary(held.key))
	}
}

// settle puts a spooled string into the copy at an offset. It becomes a blob
// if it must be one, or if it looks like one and does decode. Otherwise it
// stays exactly as it was sent.
func (s *Scanner) settle(text *spool, at int, mustBeBlob, looksLikeBlob bool) {
	defer text.discard()
	if !s.copying() {
		return
	}
	text.finish()
	if mustBeBlob || looksLikeBlob && text.isPlausibleBlob() || text.isDataURI {
		b := newBlob(s.store, s.limits.Blob)
		b.isDataURI = !mustBeBlob && !looksLikeBlob
		b.failOn(text.writeTo(b))
		b.finish()
		if mustBeBlob || !errors.Is(b.err, errBadBase64) {
			s.insert(at, s.blobs.add(b))
			return
		}
	}
	if !s.makeRoom(text.size()) {
		return
	}
	quoted, err := text.quoted()
	if err != nil {
		s.skipPart(err)
		return
	}
	s.insert(at, quoted)
}

func (s *Scanner) insert(at int, text []byte) {
	if s.makeRoom(int64(len(text))) {
		s.out = slices.Insert(s.out, at, text...)
	}
}
