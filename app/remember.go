package app

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcploupe/mcpconn"
	"mcploupe/persist/blobs"
	"mcploupe/persist/folders"
	"mcploupe/persist/history"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// maxStoredResult keeps one result from pushing out the rest of the history.
const maxStoredResult = 32 << 20

// An Exchange is a request and what came of it: a Result, or else a Failure.
type Exchange struct {
	Entry     *Entry
	Arguments jsondoc.Value
	Started   time.Time
	Elapsed   time.Duration
	Result    *result.Result
	Failure   *result.Failure
	// Label is the name of the saved call that it came from, if it did.
	Label string
}

// The statuses of an exchange.
const (
	StatusOK        = "ok"
	StatusFailed    = "failed"
	StatusCancelled = "cancelled"
)

// Status says in a word how the exchange ended.
func (e Exchange) Status() string {
	switch {
	case e.Failure != nil && e.Failure.Kind == result.Cancelled:
		return StatusCancelled
	case e.Failure != nil || e.Result.Failed():
		return StatusFailed
	}
	return StatusOK
}

// HistoryFolder returns where all servers' histories are, under a data folder.
func HistoryFolder(dataDir string) string { return folders.Join(dataDir, "history") }

// SavedCalls returns the saved calls under a data folder.
func SavedCalls(dataDir string) history.Calls { return history.Calls(folders.Join(dataDir, "calls")) }

// serverKey tells servers apart. `node server.js` is another server in another
// folder, but `npx package` is the same one everywhere.
func serverKey(target mcpconn.Target) string {
	identity := []string{target.Dir + target.Replay}
	if target.URL != nil {
		identity = []string{target.URL.String()}
	}
	for i, word := range target.Command {
		path, err := filepath.Abs(filepath.Join(target.Dir, word))
		_, statErr := os.Stat(path)
		if err == nil && statErr == nil && !filepath.IsAbs(word) && word != "" &&
			(i > 0 || strings.ContainsAny(word, `/\`)) {
			word = path
		}
		identity = append(identity, word)
	}
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	return fmt.Sprintf("%s-%x", blobs.SafeName(target.Label(), "server"), sum[:6])
}

func storedOutcome(e Exchange, secrets *secret.Set) history.Outcome {
	if e.Failure != nil {
		return history.Outcome{Failure: secrets.Failure(e.Failure)}
	}
	inResult := secrets.Counting()
	outcome := history.Outcome{Source: e.Result.Source}
	outcome.Source.Raw = inResult.Value(outcome.Source.Raw)
	outcome.Source.Masked = inResult.Count()
	outcome.Checked = history.CheckedOf(e.Result, secrets.Text)
	return outcome
}

// AddToHistory stores an exchange without its secrets, and returns nil if the history does not take it.
// It is for package invoke.
func (c *Client) AddToHistory(e Exchange) (*history.Record, error) {
	if c.config.NoHistory || e.Failure != nil && e.Failure.Kind == result.NotSent {
		return nil, nil
	}
	secrets := c.Secrets().Extend()
	record := &history.Record{
		Time: e.Started, ElapsedMS: e.Elapsed.Milliseconds(), Status: e.Status(),
		Request: storedRequest(e.Entry, e.Arguments, maxStoredArgument, secrets),
	}
	if e.Result != nil && len(e.Result.Source.Raw.Raw()) > history.LargeResult {
		record.ResultSum = e.Result.Sum()
	}
	outcome := history.NotKept("The result was larger than 32 MiB, so the history does not have it.")
	if e.Failure != nil || len(e.Result.Source.Raw.Raw()) <= maxStoredResult {
		outcome = storedOutcome(e, secrets)
	}
	if err := c.history.Add(record, outcome); err != nil {
		return nil, fmt.Errorf("it was not added to the history: %w", err)
	}
	return record, nil
}

// History returns the server's records, oldest first, and an error for any that cannot be read.
func (c *Client) History() ([]*history.Record, error) {
	if c.config.NoHistory {
		return nil, nil
	}
	return c.history.List()
}

// ClearHistory removes the server's records.
func (c *Client) ClearHistory() error { return c.history.Clear() }

// Recall returns what came of a record's request.
func Recall(record *history.Record) (*result.Result, *result.Failure) {
	outcome, err := record.Outcome()
	switch {
	case err != nil:
		return nil, &result.Failure{
			Kind: result.NotKept, Cause: "The result cannot be read from the history: " + err.Error() + ".",
		}
	case outcome.Failure != nil:
		return nil, outcome.Failure
	}
	r := parse(outcome.Source.Raw, outcome.Source, outcome.Source, record.ID)
	outcome.Checked.Restore(r)
	return r, nil
}

// EntryOf returns an entry for a stored request. It has no definition, so it cannot make a form.
func EntryOf(request history.Request) *Entry {
	kind := Resource
	for kind < KindCount-1 && kind.String() != request.Kind {
		kind++
	}
	return &Entry{Key: Key{kind, request.ID}, Name: request.Name}
}

// SaveCall keeps a request under a name. Unless told to replace one of that name, it fails with fs.ErrExist.
func (c *Client) SaveCall(
	label string, entry *Entry, arguments jsondoc.Value, leftOut []jsondoc.Path, replace bool,
) error {
	request := storedRequest(entry, arguments, maxStoredArgument, c.Secrets().Extend())
	if request.ID != entry.ID {
		return errors.New("its URI holds a secret, which is never stored")
	}
	request.LeftOut = slices.Compact(slices.Sorted(slices.Values(append(request.LeftOut, leftOut...))))
	return SavedCalls(c.config.DataDir).
		Save(history.Call{Label: label, Server: c.storedServer(), Request: request}, replace)
}

func (c *Client) storedServer() history.Server {
	target := c.config.Target
	server := history.Server{Key: c.key, Demo: target.Demo, Flags: c.connectionFlags()}
	if target.Replay != "" {
		server.Flags = []string{"--replay=" + target.Replay}
		return server
	}
	if target.Profile.Name != "" {
		server.Flags = append(server.Flags, "--profile="+target.Profile.Name, "--config="+target.Profile.File,
			"--source="+target.Profile.Source)
		return server
	}
	server.Command = c.maskedCommand()
	server.Headers = slices.Sorted(maps.Keys(target.Header))
	if target.URL != nil {
		server.URL = c.maskedURL()
	}
	if len(target.Command) > 0 {
		server.Dir, _ = filepath.Abs(target.Dir) // if that fails, it runs wherever it is called from
	}
	for _, variable := range target.Env {
		name, _, _ := strings.Cut(variable, "=")
		server.Env = append(server.Env, name)
	}
	return server
}

// SavedCalls returns the calls that were saved for this server.
func (c *Client) SavedCalls() ([]history.Call, error) {
	calls, err := SavedCalls(c.config.DataDir).List()
	return slices.DeleteFunc(calls, func(call history.Call) bool { return call.Server.Key != c.key }), err
}
