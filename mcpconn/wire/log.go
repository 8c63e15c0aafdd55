package wire

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

const (
	// maxEntryText cuts one line short, so that a line that never ends cannot fill the log.
	maxEntryText  = 4 << 10
	entryOverhead = 256
	// One message may take up this part of the log.
	largestShare = 4
)

// A Log holds the newest of what passed between mcploupe and a server.
// It outlives connections, and is safe for concurrent use.
type Log struct {
	// Secrets are masked in whatever is read from the log, even in entries from before they were known.
	Secrets *secret.Set
	// Echo, if it is set before the log is used, is called with each entry, on the goroutine that adds it.
	Echo func(*Entry)

	limit   int64
	changed chan struct{}

	mu         sync.Mutex
	entries    []*Entry
	size       int64
	dropped    int64 // since entries was last copied
	added      int
	strays     int
	firstStray *Entry
}

// NewLog returns a log that holds about limit bytes, and masks the credentials, which may be nil.
func NewLog(limit int64, credentials *secret.Set) *Log {
	return &Log{Secrets: credentials.Extend(), limit: limit, changed: make(chan struct{}, 1)}
}

// Add appends a line.
func (l *Log) Add(source Source, text string) { l.add(&Entry{Source: source, text: text}) }

// add appends an entry, and drops the oldest ones past the limit.
func (l *Log) add(entry *Entry) {
	if len(entry.text) > maxEntryText {
		entry.text = strings.ToValidUTF8(l.Secrets.Text(entry.text), "")
		entry.text = strings.ToValidUTF8(entry.text[:min(len(entry.text), maxEntryText)], "") + "…"
	}
	if int64(len(entry.message.Raw())) > l.limit/largestShare {
		entry.message = jsondoc.NewString("The message is too large for the log. To keep such ones, raise --max-log.")
		entry.blobs = nil
	}
	entry.text, entry.secrets = strings.Clone(entry.text), l.Secrets
	entry.blobs.OnSaved(func(file *result.File) { l.add(&Entry{Source: Saved, text: file.Path, File: file}) })
	l.mu.Lock()
	entry.Time, entry.Number = time.Now(), l.added
	l.entries = append(l.entries, entry)
	l.size = l.size + entry.size()
	l.added = l.added + 1
	if entry.Source == Stray {
		l.strays, l.firstStray = l.strays+1, cmp.Or(l.firstStray, entry)
	}
	for l.size > l.limit && len(l.entries) > 1 {
		l.size, l.dropped = l.size-l.entries[0].size(), l.dropped+l.entries[0].size()
		l.entries = l.entries[1:]
	}
	if l.dropped > l.limit/largestShare { // or the slice's array would keep the dropped entries in memory
		l.entries, l.dropped = slices.Clone(l.entries), 0
	}
	l.mu.Unlock()
	select {
	case l.changed <- struct{}{}:
	default:
	}
	if l.Echo != nil {

		l.Echo(entry)
	}
}

// Entries returns the log so far, in constant time. Later entries do not change it.
func (l *Log) Entries() []*Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.entries)
}

// Strays returns how many lines were not JSON-RPC, and the first of them.
func (l *Log) Strays() (count int, first string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.strays == 0 {
		return 0, ""
	}
	return l.strays, l.firstStray.Text()
}

// Changed receives a value after any number of entries have been added. It serves one reader.
func (l *Log) Changed() <-chan struct{} { return l.changed }

// Tail returns the last n lines that a source wrote since a time.
func (l *Log) Tail(source Source, since time.Time, n int) string {
	var lines []string
	for _, entry := range slices.Backward(l.Entries()) {
		if len(lines) == n || entry.Time.Before(since) {
			break
		}
		if entry.Source == source {
			lines = append(lines, entry.Text())
		}
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
