package wire

import (
	"slices"
	"strings"
	"sync"
	"time"
)

// Source says where a log entry came from.
type Source string

// The sources.
const (
	Sent     Source = "sent"
	Received Source = "received"
	Stderr   Source = "stderr"
	Stray    Source = "stray" // output that is not JSON-RPC
	Message  Source = "message"
	Client   Source = "mcploupe"
)

const (
	// maxEntryText cuts one line short, so that a line that never ends cannot fill the log.
	maxEntryText  = 4 << 10
	entryOverhead = 64
)

// An Entry is one line of the log.
type Entry struct {
	Time   time.Time
	Source Source
	Text   string
}

// A Log holds the newest lines of what passed between mcploupe and a server.
// It outlives connections, and is safe for concurrent use.
type Log struct {
	limit   int64
	changed chan struct{}

	mu      sync.Mutex
	entries []Entry
	size    int64
}

// NewLog returns a log that holds about limit bytes.
func NewLog(limit int64) *Log { return &Log{limit: limit, changed: make(chan struct{}, 1)} }

// Add appends a line, and drops the oldest ones past the limit.
func (l *Log) Add(source Source, text string) {
	if len(text) > maxEntryText {
		text = strings.ToValidUTF8(text[:maxEntryText], "") + "…"
	}
	l.mu.Lock()
	l.entries = append(l.entries, Entry{time.Now(), source, strings.Clone(text)})
	l.size += int64(len(text) + entryOverhead)
	for l.size > l.limit && len(l.entries) > 1 {
		l.size -= int64(len(l.entries[0].Text) + entryOverhead)
		l.entries = l.entries[1:]
	}
	l.mu.Unlock()
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// Entries returns the log so far, in constant time. Later lines do not change it.
func (l *Log) Entries() []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.entries)
}

// Changed receives a value after any number of lines have been added. It serves one reader.
func (l *Log) Changed() <-chan struct{} { return l.changed }

// Tail returns the last n lines that a source wrote since a time.
func (l *Log) Tail(source Source, since time.Time, n int) string {
	var lines []string
	for _, entry := range slices.Backward(l.Entries()) {
		if len(lines) == n || entry.Time.Before(since) {
			break
		}
		if entry.Source == source {
			lines = append(lines, entry.Text)
		}
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
