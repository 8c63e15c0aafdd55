package app

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"mcploupe/mcpconn"
	"mcploupe/persist/history"
	"mcploupe/persist/recording"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// IsRecording reports whether what the server says goes to a recording.
func (c *Client) IsRecording() bool { return c.config.Recorder != nil }

// RecordingErr says why something is missing from the recording, if anything is.
func (c *Client) RecordingErr() error {
	if err := c.recordingErr.Load(); err != nil {
		return *err
	}
	return nil
}

// MaskedInRecording returns how many different secrets this client has kept out of the recording.
func (c *Client) MaskedInRecording() int { return c.recorded.Count() }

// RecordingNotes say what has been kept out of the recording, or removed from it.
func (c *Client) RecordingNotes() (notes []string) {
	if !c.IsRecording() {
		return nil
	}
	if torn := c.config.Recorder.TornBytes(); torn > 0 {
		notes = append(notes,
			"The recording was cut off. Its last "+render.Bytes(torn)+" were not a whole entry, and were removed.")
	}
	if count := c.MaskedInRecording(); count > 0 {
		notes = append(notes, "Masked "+render.Count(count, "secret")+" in the recording.")
	}
	var names []string
	for name := range c.unrecordedFiles.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	for _, name := range names {
		notes = append(notes, "The file "+name+" was left out of the recording, since it holds a secret.")
	}
	return notes
}

func (c *Client) noteRecorded(err error) {
	if err != nil {
		err = fmt.Errorf("the recording is not complete: %w", err)
		c.recordingErr.CompareAndSwap(nil, &err)
	}
}

func (c *Client) beginRecording(info mcpconn.Info) error {
	if !c.IsRecording() {
		return nil
	}
	mask := c.recorded.ForNames().Text
	return c.config.Recorder.Begin(recording.Server{
		Name:         mask(info.Name),
		Title:        mask(info.Title),
		Version:      mask(info.Version),
		Description:  mask(info.Description),
		Protocol:     info.Protocol,
		Instructions: mask(info.Instructions),
		Capabilities: info.Capabilities,
	})
}

func (c *Client) recordList(kind Kind, entries []*Entry) {
	if !c.IsRecording() {
		return
	}
	definitions := make([]jsondoc.Value, len(entries))
	for i, entry := range entries {
		definitions[i] = entry.MaskedDefinition(c.recorded)
	}
	c.noteRecorded(c.config.Recorder.AddList(kind.String(), jsondoc.NewArray(definitions...)))
}

// Record adds an exchange to the recording, if there is one. A crash or a timeout goes in too, as evidence.
// It is for package invoke.
func (c *Client) Record(e Exchange, isIncidental bool) {
	if !c.IsRecording() ||
		e.Failure != nil && (e.Failure.Kind == result.Cancelled || e.Failure.Kind == result.NotSent) {
		return
	}
	inRequest := c.recorded.Counting()
	step := recording.Step{
		Request:      storedRequest(e.Entry, e.Arguments, maxStoredArgument, inRequest),
		Time:         e.Started.UTC(),
		Label:        e.Label,
		IsIncidental: isIncidental,
		ArgumentsSum: sumOfLarge(e.Entry, e.Arguments),
	}
	if isMasked(&step) && !inRequest.MaskedGuessable() {
		step.RequestSum = Request{Entry: e.Entry, Arguments: e.Arguments}.sum()
	}
	outcome := storedOutcome(e, c.recorded)
	outcome.Checked = history.Checked{} // a replay checks for itself
	outcome.Source.Binaries = c.withoutSecretFiles(outcome.Source.Binaries)
	if e.Failure != nil {
		step.IsUnanswered = e.Failure.Kind != result.Refused
		outcome.Failure = c.withoutAddress(outcome.Failure)
	}
	c.noteRecorded(c.config.Recorder.AddStep(step, outcome))
}

func (c *Client) withoutAddress(failure *result.Failure) *result.Failure {
	target := c.config.Target
	if target.URL == nil {
		return failure
	}
	return secret.NewSet(target.String(), target.URL.Host, target.URL.Hostname()).Failure(failure)
}

// sumOfLarge returns the SHA-256 of arguments that may be too large to store, less their secrets. Others have none.
func sumOfLarge(entry *Entry, arguments jsondoc.Value) string {
	masked, _ := entry.Input().MaskSecrets(arguments)
	if len(masked.Raw()) <= maxStoredArgument {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(masked.Sorted().Raw())))
}

func (c *Client) withoutSecretFiles(binaries map[jsondoc.Value]*result.Binary) map[jsondoc.Value]*result.Binary {
	binaries = maps.Clone(binaries)
	for placeholder, binary := range binaries {
		if binary.File != nil && c.recorded.IsInFile(binary.File.Path) {
			c.unrecordedFiles.Store(filepath.Base(binary.File.Path), true)
			binaries[placeholder] = &result.Binary{
				Err:       errors.New("it was left out of the recording, since it holds a credential"),
				IsDataURI: binary.IsDataURI,
			}
		}
	}
	return binaries
}
