package app

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"mcploupe/app/schema"
	"mcploupe/persist/recording"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// A match is the step that answers a request, and what could not be compared in choosing it, if anything.
type match struct {
	step   *recording.Step
	caveat string
}

// sum returns the SHA-256 of a request with its secrets.
func (r Request) sum() string {
	identity, _ := r.Subject()
	if r.Kind >= Tool {
		identity += "\n" + canonical(r.Arguments).Raw()
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(identity)))
}

func canonical(arguments jsondoc.Value) jsondoc.Value {
	return cmp.Or(arguments, jsondoc.NewObject()).Sorted()
}

// isMasked reports whether some of a step's request was not recorded.
func isMasked(step *recording.Step) bool {
	return len(step.LeftOut) > 0 || strings.Contains(step.ID, secret.Mask)
}

func recordedURI(step *recording.Step) string {
	uri, _ := Request{Entry: EntryOf(step.Request), Arguments: step.Arguments}.Subject()
	return withPlainMasks(uri)
}

// withPlainMasks undoes what filling in a template does to a mask.
func withPlainMasks(uri string) string { return strings.ReplaceAll(uri, "%2A%2A%2A", secret.Mask) }

// find returns the step of a request. It never chooses one that is known to be of another request, and does not
// choose among those that may be.
func (r *replay) find(request Request, subject string) (match, error) {
	alike := r.alike(request, withPlainMasks(subject))
	if len(alike) == 0 {
		return match{}, r.notRecorded(request)
	}
	sum := request.sum()
	isSame := func(step *recording.Step) bool { return !isMasked(step) || step.RequestSum == sum }
	if step := latest(alike, isSame); step != nil {
		return match{step: step}, nil
	}
	// A mask in the request asks for whichever secret was recorded.
	takesAny := strings.Contains(withPlainMasks(subject)+request.Arguments.Raw(), secret.Mask)
	possible := slices.DeleteFunc(alike, func(step *recording.Step) bool { return step.RequestSum != "" && !takesAny })
	switch {
	case len(possible) == 0:
		return match{}, &result.Failure{
			Cause: "That is not in this recording. A recorded request differs from it only in a secret.",
			Next:  "To get that one's answer, give *** in the secret's place.",
		}
	case !r.agree(possible):
		return match{}, &result.Failure{
			Kind:  result.NotKept,
			Cause: "Several recorded requests differ only in a secret, which was masked, and their answers differ.",
			Next: "It cannot be told which is meant. Pick one on the screen, where the tool offers its " +
				"recorded calls.",
		}
	}
	step := latest(possible, func(*recording.Step) bool { return true })
	return match{
		step, "A secret in the request was masked when it was recorded, so this may be the answer for another.",
	}, nil
}

// alike returns the steps that are of a request in all that was recorded of them, oldest first.
func (r *replay) alike(request Request, uri string) (steps []*recording.Step) {
	if request.Kind < Tool {
		if same := r.reads[uri]; same != nil {
			return slices.Clone(same)
		}
		return slices.DeleteFunc(slices.Clone(r.maskedReads), func(step *recording.Step) bool {
			return !secret.Matches(recordedURI(step), uri)
		})
	}
	arguments := canonical(request.Arguments)
	sumIfLarge := sumOfLarge(request.Entry, request.Arguments)
	asStored := storedRequest(request.Entry, arguments, maxStoredArgument, r.client.Secrets().Extend())
	maskedNow := jsondoc.SetOf(asStored.LeftOut)
	for _, step := range r.steps[request.Key] {
		if step.Arguments == request.Arguments || step.ArgumentsSum == sumIfLarge && fits(step, arguments, maskedNow) {
			steps = append(steps, step)
		}
	}
	return steps
}

// fits reports whether canonical arguments differ from a step's only in secrets. A mask in the step stands for
// no value that is plainly none, such as DOGE. maskedNow has the places that would be masked today.
func fits(step *recording.Step, arguments jsondoc.Value, maskedNow map[jsondoc.Path]bool) bool {
	leftOut := jsondoc.SetOf(step.LeftOut)
	for _, d := range jsondoc.Differences(canonical(step.Arguments), arguments) {
		isExplained := d.First.Kind() == jsondoc.String && secret.Matches(d.First.Str(), d.Second.Text())
		if d.First == schema.Masked {
			isExplained = maskedNow[d.Path] || secret.MayBeSecret(d.Second.Text())
		}
		if !leftOut[d.Path] || !isExplained {
			return false
		}
	}
	return true
}

// agree reports whether it makes no difference which of some steps is meant: they are of one request, or have one
// answer.
func (r *replay) agree(steps []*recording.Step) bool {
	requests, answers := map[string]bool{}, map[string]bool{}
	for _, step := range steps {
		requests[step.RequestSum] = true
		if !step.IsUnanswered {
			answers[r.answerOf(step)] = true
		}
	}
	return len(answers) <= 1 || len(requests) == 1 && !requests[""]
}

// answerOf returns a text that is the same for steps with the same answer.
func (r *replay) answerOf(step *recording.Step) string {
	outcome, err := r.reader.Outcome(step)
	switch {
	case err != nil:
		return err.Error()
	case outcome.Failure != nil:
		return outcome.Failure.Cause + outcome.Failure.Evidence
	}
	return result.Parse(outcome.Source.Raw, outcome.Source, "").Sum()
}

// latest returns the newest step that matches, and an unanswered one only if there is no other.
func latest(steps []*recording.Step, matches func(*recording.Step) bool) (unanswered *recording.Step) {
	for _, step := range slices.Backward(steps) {
		switch {
		case !matches(step):
		case step.IsUnanswered:
			unanswered = cmp.Or(unanswered, step)
		default:
			return step
		}
	}
	return unanswered
}

// notRecorded lists the arguments that were recorded, each once.
func (r *replay) notRecorded(request Request) *result.Failure {
	var recorded []string
	seen := map[jsondoc.Value]bool{}
	for _, step := range r.steps[request.Key] {
		if !seen[step.Arguments] {
			recorded = append(recorded, step.Arguments.Excerpt(500))
			seen[step.Arguments] = true
		}
	}
	hasMasks := slices.ContainsFunc(r.steps[request.Key], isMasked)
	return &result.Failure{
		Next:  render.OnlyIf(hasMasks, "Where a value was recorded as ***, give that."),
		Cause: "That is not in this recording.", EvidenceTitle: "It has these arguments for " + request.Name,
		Evidence: strings.Join(recorded, "\n"),
	}
}
