package app

import (
	"cmp"
	"context"
	"io"
	"slices"

	"mcploupe/mcpconn"
	"mcploupe/persist/recording"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// A replay answers from a recording, and only with what is there.
type replay struct {
	client *Client
	reader *recording.Reader
	steps  map[Key][]*recording.Step // oldest first
	// reads has the same by URI, since a read is the same by its URI and by a template.
	reads map[string][]*recording.Step
	// maskedReads are those whose URI had a secret.
	maskedReads []*recording.Step
	closed      context.Context
	end         context.CancelFunc
}

func openReplay(c *Client) (*replay, error) {
	reader, err := recording.Open(c.config.Target.Replay, c.config.Limits.Message, c.config.Limits.Blob)
	if err != nil {
		return nil, err
	}
	r := &replay{client: c, reader: reader, steps: map[Key][]*recording.Step{}, reads: map[string][]*recording.Step{}}
	r.closed, r.end = context.WithCancel(context.Background())
	for _, step := range reader.Steps() {
		key := EntryOf(step.Request).Key
		r.steps[key] = append(r.steps[key], step)
		if key.Kind >= Tool {
			continue
		}
		uri := recordedURI(step)
		r.reads[uri] = append(r.reads[uri], step)
		if isMasked(step) {
			r.maskedReads = append(r.maskedReads, step)
		}
	}
	return r, nil
}

func (r *replay) Info() mcpconn.Info {
	s := r.reader.Server()
	var notes []string
	if torn := r.reader.TornBytes; torn > 0 {
		notes = []string{
			"The recording is cut off. Its last " + render.Bytes(torn) + " are not a whole entry, and are left out.",
		}
	}
	return mcpconn.Info{
		Notes: notes,
		Name:  s.Name, Title: s.Title, Version: s.Version, Description: s.Description, Instructions: s.Instructions,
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
	for _, step := range r.reader.Steps() {
		if key := EntryOf(step.Request).Key; key.Kind == kind && !listed[key] {
			listed[key] = true
			listing.Entries = append(listing.Entries,
				newEntry(kind, jsondoc.NewObject().With(kinds[kind].idMember, jsondoc.NewString(key.ID))))
		}
	}
	if limit := r.client.config.Limits.Entries; len(listing.Entries) > limit {
		listing.Entries = listing.Entries[:limit]
		listing.reportLimit(kind, limit)
	}
	return listing, nil
}

// CanRead reports whether there is any answer for a resource, which in a recording there may not be.
func (s *Session) CanRead(uri string) bool {
	r, isReplay := s.server.(*replay)
	return !isReplay || r.reads[uri] != nil
}

func (r *replay) fetch(
	_ context.Context, request Request, subject string, _ mcpconn.OnProgress,
) (*result.Result, error) {
	step, caveat := request.Step, ""
	if step == nil {
		found, err := r.find(request, subject)
		if err != nil {
			return nil, err
		}
		step, caveat = found.step, found.caveat
	}
	outcome, err := r.reader.Outcome(step)
	if err != nil {
		return nil, &result.Failure{Cause: "The recorded answer cannot be read: " + err.Error() + "."}
	} else if outcome.Failure != nil {
		return nil, outcome.Failure
	}
	answer := parse(outcome.Source.Raw, &replayedBlobs{outcome.Source, r, map[string]*result.Binary{}},
		outcome.Source, subject)
	answer.Caveat = caveat
	return answer, nil
}

// replayedBlobs saves a recorded result's blobs as if they had just arrived. The recording has no say in their
// paths or types.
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
	binary.File, binary.Err = b.replay.client.store.Put(source, binary.Declared, func(w io.Writer) error {
		return b.replay.reader.CopyBlob(w, sum)
	})
	b.saved[sum] = &binary
	return &binary
}

// Steps returns the requests that the user made in a recording, oldest first. A live session has none.
func (s *Session) Steps() []*recording.Step {
	if r, ok := s.server.(*replay); ok {
		return slices.DeleteFunc(slices.Clone(r.reader.Steps()), func(step *recording.Step) bool {
			return step.IsIncidental
		})
	}
	return nil
}

// StepsOf returns the recorded requests for an entry, oldest first.
func (s *Session) StepsOf(key Key) []*recording.Step {
	if r, ok := s.server.(*replay); ok {
		return r.steps[key]
	}
	return nil
}
