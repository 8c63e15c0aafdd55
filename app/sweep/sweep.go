// Package sweep reads everything that a server lists, checks it, and compares it with a baseline.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mcploupe/app"
	"mcploupe/app/invoke"
	"mcploupe/mcpconn"
	"mcploupe/persist/baseline"
	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/secret"
)

const (
	// DefaultJobs is how many resources are read at once.
	DefaultJobs = 4
	// maxHeld bounds the text of the results that a sweep keeps for showing. Files are on disk.
	maxHeld = 128 << 20

	callSubject = "call"
)

// Options say what to sweep.
type Options struct {
	// Patterns narrow the resources by URI. * stands for any text, and a pattern without one may be anywhere.
	Patterns []string
	// Calls are sent once each, after the reads.
	Calls []history.Call
	// SkipsValidation sends them even if their arguments break the schema.
	SkipsValidation bool
	Jobs            int
	// Baseline, if it is not nil, is compared with. SaveTo, likewise, gets this sweep.
	Baseline, SaveTo *baseline.Baseline
	// Reconnect returns a new session, for when the server has died or is stuck.
	Reconnect func(context.Context) (*app.Session, error)
	// RestartsWhenStuck reconnects after a timeout too, which ends whatever else the connection is doing.
	RestartsWhenStuck bool
	// OnStart gets the items before any is read, and OnItem each as it is done. They may be nil, and must not
	// block for long.
	OnStart func([]Item)
	OnItem  func(index int, item Item)
}

// An Outcome is a finished sweep.
type Outcome struct {
	Server  string
	Started time.Time
	Elapsed time.Duration
	Items   []Item
	// Findings and Changes are those of no one item.
	Findings []result.Finding
	Changes  []result.Change
	// WasCompared is set if there was a baseline.
	WasCompared bool
	// NotRecorded counts the resources that a recording lists, but has no answer for.
	NotRecorded int
	// NotRun names the saved calls that the baseline has, and this sweep was not asked to send.
	NotRun []string
	// Masked counts the secrets that were masked in what was compared with a baseline, or saved as one.
	Masked int
	// Patterns are those of the options, and Unmatched counts the resources that they left out.
	Patterns  []string
	Unmatched int
}

// Unreached returns the outcome for a server that could not be connected to.
func Unreached(server string, failure *result.Failure) Outcome {
	return Outcome{
		Server: server, Started: time.Now(), Findings: []result.Finding{result.ReadFailed.Finding("%s", failure.Cause)},
	}
}

// ErrNoMatch is the error for patterns that leave nothing to read.
var ErrNoMatch = errors.New("no listed resource matches")

type sweep struct {
	Options
	client   *app.Client
	session  *reconnectingSession
	matches  func(uri string) bool
	listings [app.KindCount]app.Listing
	isWhole  [app.KindCount]bool

	name      string      // that the server gives itself
	secrets   *secret.Set // the client's, counting
	catalogue catalogue
	earlier   map[baseline.Key]baseline.Entry // those of Baseline, under the catalogue's keys
	saver     *saver
	// throttledInARow counts the requests that were given up over HTTP 429 since one was not.
	throttledInARow atomic.Int32

	mu      sync.Mutex
	outcome Outcome
	held    int
}

// Run sweeps a server. No failure of the server's ends it: after ctx ends, the outcome has what was done.
func Run(ctx context.Context, client *app.Client, session *app.Session, options Options) (Outcome, error) {
	ctx, info := mcpconn.WithPatience(ctx), session.Info()
	s := &sweep{
		Options: options,
		client:  client,
		session: &reconnectingSession{session: session, reconnect: options.Reconnect},
		matches: matcher(options.Patterns),
		name:    client.Secrets().ForNames().Text(info.Name),
		secrets: client.Secrets().Counting(),
		saver:   &saver{store: client.Store(), read: map[baseline.Key][]spooledContent{}},
	}
	defer s.saver.close()
	s.outcome = Outcome{
		Server:  strings.TrimSpace(app.NameOf(info, client.Target()) + " " + info.Version),
		Started: time.Now(), WasCompared: options.Baseline != nil, Patterns: options.Patterns,
	}
	s.list(ctx)
	reads, err := s.plan(session)
	if err == nil && ctx.Err() == nil {
		err = s.prepareBaselines()
	}
	if err != nil {
		return s.outcome, err
	}
	if s.OnStart != nil {
		s.OnStart(slices.Clone(s.outcome.Items))
	}
	s.readAll(ctx, reads)
	for i := reads; i < len(s.outcome.Items) && ctx.Err() == nil; i++ {
		s.finish(ctx, i, s.send(ctx, s.outcome.Items[i].Exchange))
	}
	s.outcome.Findings = append(s.outcome.Findings, client.Findings()...)
	if len(s.outcome.Items) == 0 {
		s.outcome.Findings = append(s.outcome.Findings, result.NotChecked.Finding(nothingChecked))
	}
	err = ctx.Err()
	if err == nil {
		s.compareLists()
		err = s.save()
	}
	if s.Baseline != nil || s.SaveTo != nil {
		s.outcome.Masked = s.secrets.Count()
	}
	s.outcome.Elapsed = time.Since(s.outcome.Started)
	return s.outcome, err
}

const nothingChecked = "Nothing was checked but the lists, since there is no resource to read. --call adds a " +
	"saved call."

func (s *sweep) prepareBaselines() error {
	if s.Baseline == nil && s.SaveTo == nil {
		return nil
	}
	var covered []*app.Entry
	for _, listing := range s.listings {
		for _, entry := range listing.Entries {
			if entry.Kind != app.Resource || s.matches(entry.ID) {
				covered = append(covered, entry)
			}
		}
	}
	s.catalogue = newCatalogue(covered, s.secrets)
	if s.Baseline != nil {
		s.earlier = s.catalogue.rekeyed(s.Baseline.Entries, s.secrets)
	}
	if s.SaveTo != nil {
		return s.checkOwner(s.SaveTo)
	}
	return nil
}

func matcher(patterns []string) func(string) bool {
	expressions := make([]string, len(patterns))
	for i, pattern := range patterns {
		expressions[i] = regexp.QuoteMeta(strings.ToValidUTF8(pattern, ""))
		if strings.Contains(pattern, "*") {
			expressions[i] = "^" + strings.ReplaceAll(expressions[i], `\*`, ".*") + "$"
		}
	}
	return regexp.MustCompile("(?s)" + strings.Join(expressions, "|")).MatchString
}

func (s *sweep) list(ctx context.Context) {
	for kind := range app.KindCount {
		session, err := s.session.get(ctx)
		if err == nil {
			s.listings[kind], err = session.List(ctx, kind, nil)
		}
		listing := &s.listings[kind]
		s.isWhole[kind] = err == nil && !listing.HasGaps
		listing.CheckTools(ctx)
		if err != nil && ctx.Err() == nil {
			listing.Findings = append(listing.Findings,
				result.ReadFailed.Finding("The list of %ss is incomplete. %v", kind, err))
		}
		s.outcome.Findings = append(s.outcome.Findings, listing.Findings...)
	}
}

// plan makes the items, and returns how many of them are reads.
func (s *sweep) plan(session *app.Session) (int, error) {
	seen := map[string]bool{}
	for _, entry := range s.listings[app.Resource].Entries {
		switch {
		case seen[entry.ID]:
		case !s.matches(entry.ID):
			s.outcome.Unmatched++
		case !session.CanRead(entry.ID):
			s.outcome.NotRecorded++
		default:
			s.outcome.Items = append(s.outcome.Items, Item{Exchange: app.Exchange{Entry: entry}})
			seen[entry.ID] = true
		}
	}
	reads := len(s.outcome.Items)
	if reads+s.outcome.NotRecorded == 0 && len(s.Patterns) > 0 && len(s.Calls) == 0 && s.isWhole[app.Resource] {
		return 0, fmt.Errorf("%w %s", ErrNoMatch, strings.Join(s.Patterns, " or "))
	}
	for _, call := range s.Calls {
		saved := invoke.Stored(call.Request, call.Label)
		saved.Entry = invoke.Listed(saved.Entry, s.listings[saved.Kind])
		s.outcome.Items = append(s.outcome.Items, Item{Exchange: saved.Exchange()})
	}
	return reads, nil
}

// readAll reads a few at a time. When the server dies or sticks, any of the reads under way may
// be the cause, so those are tried again afterwards, each by itself.
func (s *sweep) readAll(ctx context.Context, count int) {
	var workers sync.WaitGroup
	var suspects []int
	next := make(chan int)
	for range max(s.Jobs, 1) {
		workers.Go(func() {
			for i := range next {
				e := s.send(ctx, s.outcome.Items[i].Exchange)
				if s.Jobs > 1 && isBreakdown(e.Failure) && !s.session.isDead() {
					s.mu.Lock()
					suspects = append(suspects, i)
					s.mu.Unlock()
				} else {
					s.finish(ctx, i, e)
				}
			}
		})
	}
	for i := 0; i < count && ctx.Err() == nil; i++ {
		next <- i
	}
	close(next)
	workers.Wait()
	for _, i := range suspects {
		s.finish(ctx, i, s.send(ctx, s.outcome.Items[i].Exchange))
	}
}

func isBreakdown(failure *result.Failure) bool {
	return failure != nil && (failure.Kind == result.Disconnected || failure.Kind == result.TimedOut)
}

func (s *sweep) send(ctx context.Context, e app.Exchange) app.Exchange {
	const maxThrottledInARow = 3
	if s.throttledInARow.Load() >= maxThrottledInARow { // the rest would each wait as long, to no end
		e.Failure = &result.Failure{
			Kind: result.Throttled, Cause: "It was not sent, since the server has had too many requests.",
		}
		return e
	}
	session, err := s.session.get(ctx)
	if err != nil {
		e.Started, e.Failure = time.Now(), result.AsFailure(err)
		return e
	}
	call := invoke.Of(e.Entry, e.Arguments)
	call.Label, call.IsThorough, call.SkipsValidation = e.Label, true, s.SkipsValidation
	e = invoke.Send(ctx, session, call, nil)
	if e.Failure != nil && e.Failure.Kind == result.TimedOut && s.RestartsWhenStuck {
		s.session.abandon(session)
	}
	if e.Failure != nil && e.Failure.Kind == result.Throttled {
		s.throttledInARow.Add(1)
	} else {
		s.throttledInARow.Store(0)
	}
	return e
}

func (s *sweep) finish(ctx context.Context, index int, e app.Exchange) {
	if ctx.Err() != nil {
		return
	}
	invoke.KeepInRecording(s.client, e)
	item := Item{Exchange: e, IsDone: true}
	if e.Failure != nil {
		item.noteFailure()
	} else {
		s.examine(ctx, &item)
	}
	item.settle()
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.Result != nil {
		if size := len(e.Result.JSON.Raw()); s.held+size > maxHeld {
			item.release()
		} else {
			s.held += size
		}
	}
	s.outcome.Items[index] = item
	if s.OnItem != nil {
		s.OnItem(index, item)
	}
}
