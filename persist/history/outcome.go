package history

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// An Outcome is a result's source, or else a failure.
type Outcome struct {
	Source result.Source
	// Checked has the findings, as they were when the result arrived.
	Checked Checked
	Failure *result.Failure
}

// NotKept returns the outcome that stands for a result which is not stored.
func NotKept(cause string) Outcome {
	return Outcome{Failure: &result.Failure{Kind: result.NotKept, Cause: cause}}
}

// Encode writes the outcome as one line of JSON.
func (o Outcome) Encode(w io.Writer) error { return writeLines(w, o.stored()) }

// DecodeOutcome reads what Encode wrote.
func DecodeOutcome(line []byte) (Outcome, error) {
	var stored storedOutcome
	err := json.Unmarshal(line, &stored)
	return stored.outcome(), err
}

// The stored types fix the format, whatever becomes of those in package result.
type storedOutcome struct {
	// Result is as it was sent, with the key of an entry in Blobs in place of each blob.
	Result      jsondoc.Value         `json:"result,omitzero"`
	Blobs       map[string]storedBlob `json:"blobs,omitempty"`
	Omitted     []string              `json:"omitted,omitempty"`
	MessageSize int64                 `json:"messageSize,omitempty"`
	Masked      int                   `json:"masked,omitempty"`
	Failure     *storedFailure        `json:"failure,omitempty"`
	Checked
}

type storedBlob struct {
	Path        string   `json:"path,omitempty"`
	Size        int64    `json:"size,omitempty"`
	SHA256      string   `json:"sha256,omitempty"`
	MIME        string   `json:"mimeType,omitempty"`
	Declared    string   `json:"declaredType,omitempty"`
	Mislabelled bool     `json:"mislabelled,omitempty"`
	DataURI     bool     `json:"dataUri,omitempty"`
	Quirks      []string `json:"quirks,omitempty"`
	Error       string   `json:"error,omitempty"`
	BadBase64   bool     `json:"badBase64,omitempty"`
}

type storedFailure struct {
	Kind          string        `json:"kind"`
	Cause         string        `json:"cause"`
	Next          string        `json:"next,omitempty"`
	EvidenceTitle string        `json:"evidenceTitle,omitempty"`
	Evidence      string        `json:"evidence,omitempty"`
	Error         jsondoc.Value `json:"error,omitzero"`
}

var failureKinds = map[result.FailureKind]string{
	result.Refused: "refused", result.Disconnected: "disconnected", result.TimedOut: "timeout",
	result.Cancelled: "cancelled",
	result.Throttled: "throttled", result.NotKept: "not kept",
}

func (o Outcome) stored() storedOutcome {
	if f := o.Failure; f != nil {
		return storedOutcome{
			Failure: &storedFailure{failureKinds[f.Kind], f.Cause, f.Next, f.EvidenceTitle, f.Evidence, f.Answer},
		}
	}
	stored := storedOutcome{
		Result: o.Source.Raw, Omitted: o.Source.Omitted, MessageSize: o.Source.MessageSize, Masked: o.Source.Masked,
		Checked: o.Checked, Blobs: map[string]storedBlob{},
	}
	for placeholder, binary := range o.Source.Binaries {
		blob := storedBlob{
			Declared: binary.Declared, DataURI: binary.IsDataURI, Quirks: binary.Quirks, BadBase64: binary.IsBadBase64,
		}
		if file := binary.File; file != nil {
			blob.Path = file.Path
			blob.Size = file.Size
			blob.SHA256 = file.SHA256
			blob.MIME = file.MIME
			blob.Mislabelled = file.IsMislabelled
		} else {
			blob.Error = binary.Err.Error()
		}
		stored.Blobs[placeholder.Str()] = blob
	}
	return stored
}

func (s storedOutcome) outcome() Outcome {
	if f := s.Failure; f != nil {
		failure := &result.Failure{
			Cause: f.Cause, Next: f.Next, EvidenceTitle: f.EvidenceTitle, Evidence: f.Evidence, Answer: f.Error,
		}
		for kind, name := range failureKinds {
			if name == f.Kind {
				failure.Kind = kind
			}
		}
		// Version 1 first wrote a result that was too large as a refusal with these words.
		if strings.HasPrefix(f.Cause, "The result was larger than") {
			failure.Kind = result.NotKept
		}
		return Outcome{Failure: failure}
	}
	source := result.Source{
		Raw: s.Result, Omitted: s.Omitted, MessageSize: s.MessageSize, Masked: s.Masked,
		Binaries: map[jsondoc.Value]*result.Binary{},
	}
	for key, blob := range s.Blobs {
		binary := &result.Binary{
			Declared: blob.Declared, IsDataURI: blob.DataURI, Quirks: blob.Quirks, IsBadBase64: blob.BadBase64,
		}
		if blob.Path != "" {
			binary.File = &result.File{
				Path: blob.Path, Size: blob.Size, SHA256: blob.SHA256, MIME: blob.MIME, IsMislabelled: blob.Mislabelled,
			}
		} else {
			binary.Err = errors.New(blob.Error)
		}
		if placeholder := jsondoc.NewString(key); strings.HasPrefix(placeholder.Raw(), result.PlaceholderMark) {
			source.Binaries[placeholder] = binary
		}
	}
	return Outcome{Source: source, Checked: s.Checked}
}
