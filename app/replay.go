package app

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"mcploupe/mcpconn"
	"mcploupe/persist/recording"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A replay answers from a recording, and only with what is there.
type replay struct {
	client *Client
	reader *recording.Reader
	takes  map[Key][]*recording.Take // oldest first
	// reads has the same by URI, since a read is the same by its URI and by a template.
	reads  map[string][]*recording.Take
	closed context.Context
	end    context.CancelFunc
}

func openReplay(c *Client) (*replay, error) {
	reader, err := recording.Open(c.config.Target.Replay, c.config.Limits.Message, c.config.Limits.Blob)
	if err != nil {
		return nil, err
	}
	r := &replay{client: c, reader: reader, takes: map[Key][]*recording.Take{}, reads: map[string][]*recording.Take{}}
	r.closed, r.end = context.WithCancel(context.Background())
	for _, take := range reader.Takes() {
		entry := EntryOf(take.Request)
		if r.takes[entry.Key] = append(r.takes[entry.Key], take); entry.Kind < Tool {
			uri, _ := Request{Entry: entry, Arguments: take.Arguments}.Subject()
			r.reads[uri] = append(r.reads[uri], take)
		}
	}
	return r, nil
}

func (r *replay) Info() mcpconn.Info {
	s := r.reader.Server()
	return mcpconn.Info{
		Name: s.Name, Title: s.Title, Version: s.Version, Description: s.Description, Instructions: s.Instructions,
		Protocol: cmp.Or(s.Protocol, "unknown"), Transport: r.client.config.Target.Way(), Capabilities: s.Capabilities,
	}
}

func (r *replay) Done() <-chan struct{} { return r.closed.Done() }

func (r *replay) Err() error {
	if r.closed.Err() != nil {
		return &result.Failure{Kind: result.Disconnected, Cause: "The recording was closed."}
	}
	return nil
}

func (r *replay) Close() {
	r.end()
	r.reader.Close()
}

func (r *replay) Subscribe(context.Context, string, bool) error {
	return &result.Failure{Cause: "A recording does not change."}
}

func (r *replay) complete(context.Context, Request, string, string) jsondoc.Value {
	return jsondoc.Value{}
}

// list also has whatever was recorded without being listed.
func (r *replay) list(_ context.Context, kind Kind, _ func([]*Entry)) (listing Listing, _ error) {
	definitions, err := r.reader.List(kind.String())
	if err != nil {
		return listing, &result.Failure{Cause: "The recorded list cannot be read: " + err.Error() + "."}
	}
	listing.Entries = listing.parse(kind, cmp.Or(definitions, jsondoc.NewArray()), 0)
	listed := map[Key]bool{}
	for _, entry := range listing.Entries {
		listed[entry.Key] = true
	}
	for _, take := range r.reader.Takes() {
		if key := EntryOf(take.Request).Key; key.Kind == kind && !listed[key] {
			listed[key] = true
			listing.Entries = append(listing.Entries, newEntry(kind, jsondoc.NewObject().With(kinds[kind].idMember, jsondoc.NewString(key.ID))))
		}
	}
	listing.Entries = listing.Entries[:min(len(listing.Entries), r.client.config.Limits.Entries)]
	return listing, nil
}

// find returns the take of a request, or nil. A secret was recorded as a mask, so it matches any.
func (r *replay) find(request Request, subject string) *recording.Take {
	if request.Kind < Tool {
		return latest(r.reads[subject], func(*recording.Take) bool { return true })
	}
	masked, _ := storedRequest(request.Entry, request.Arguments, maxStoredArgument, nil)
	wanted, sum := cmp.Or(masked.Arguments, jsondoc.NewObject()).Sorted(), sumOfLarge(request.Entry, request.Arguments)
	return latest(r.takes[request.Key], func(take *recording.Take) bool {
		return take.Arguments == request.Arguments || take.ArgumentsSum == sum && cmp.Or(take.Arguments, jsondoc.NewObject()).Sorted() == wanted
	})
}

// latest returns the newest take that matches, and an unanswered one only if there is no other.
func latest(takes []*recording.Take, matches func(*recording.Take) bool) (unanswered *recording.Take) {
	for _, take := range slices.Backward(takes) {
		switch {
		case !matches(take):
		case take.IsUnanswered:
			unanswered = cmp.Or(unanswered, take)
		default:
			return take
		}
	}
	return unanswered
}

// CanRead reports whether there is any answer for a resource, which in a recording there may not be.
func (s *Session) CanRead(uri string) bool {
	r, isReplay := s.server.(*replay)
	return !isReplay || r.reads[uri] != nil
}

func (r *replay) fetch(_ context.Context, request Request, subject string, _ mcpconn.OnProgress) (*result.Result, error) {
	take := request.Take
	if take == nil {
		take = r.find(request, subject)
	}
	if take == nil {
		failure := &result.Failure{Cause: "That is not in this recording.", EvidenceTitle: "It has these arguments for " + request.Name}
		var recorded []string
		for _, other := range distinct(r.takes[request.Key]) {
			recorded = append(recorded, other.Arguments.Excerpt(500))
		}
		failure.Evidence = strings.Join(recorded, "\n")
		return nil, failure
	}
	outcome, err := r.reader.Outcome(take)
	if err != nil {
		return nil, &result.Failure{Cause: "The recorded answer cannot be read: " + err.Error() + "."}
	} else if outcome.Failure != nil {
		return nil, outcome.Failure
	}
	return parse(outcome.Source.Raw, &replayedBlobs{outcome.Source, r, map[string]*result.Binary{}}, outcome.Source, subject), nil
}

// distinct returns the latest take for each set of arguments, oldest first.
func distinct(takes []*recording.Take) (latest []*recording.Take) {
	seen := map[jsondoc.Value]bool{}
	for _, take := range slices.Backward(takes) {
		if !seen[take.Arguments] {
			latest, seen[take.Arguments] = append(latest, take), true
		}
	}
	slices.Reverse(latest)
	return latest
}

// replayedBlobs saves a recorded result's blobs as if they had just arrived. The recording has no say in their paths or types.
type replayedBlobs struct {
	result.Source
	replay *replay
	saved  map[string]*result.Binary // by SHA-256, so that naming one blob many times does not fill the disk
}

func (b *replayedBlobs) Save(placeholder jsondoc.Value, source, declaredMIME string) *result.Binary {
	binary := *b.Binaries[placeholder]
	if binary.File == nil {
		return &binary
	}
	sum := binary.File.SHA256
	binary.Declared = cmp.Or(declaredMIME, binary.Declared)
	if same := b.saved[sum]; same != nil {
		binary.File, binary.Err = same.File, same.Err
		return &binary
	}
	binary.File, binary.Err = b.replay.client.store.Put(source, binary.Declared, func(w io.Writer) error { return b.replay.reader.CopyBlob(w, sum) })
	b.saved[sum] = &binary
	return &binary
}

// Takes returns the requests that the user made in a recording, oldest first. A live session has none.
func (s *Session) Takes() []*recording.Take {
	if r, ok := s.server.(*replay); ok {
		return slices.DeleteFunc(slices.Clone(r.reader.Takes()), func(take *recording.Take) bool { return take.IsIncidental })
	}
	return nil
}

// TakesOf returns the recorded requests for an entry, oldest first.
func (s *Session) TakesOf(key Key) []*recording.Take {
	if r, ok := s.server.(*replay); ok {
		return r.takes[key]
	}
	return nil
}
