package wire

import (
	"strconv"

	"mcploupe/mcpconn/wire/scan"
	"mcploupe/result/jsondoc"
)

// The methods of the requests that are for the user.
const (
	Elicit = "elicitation/create"
	Sample = "sampling/createMessage"
)

// QuestionKey is the member of _meta in which the SDK gets a question's handle, in place of the question.
const QuestionKey = "mcploupe/question"

// A Question is a server's request for input, as it was written.
type Question struct {
	Method string
	Params jsondoc.Value // with a placeholder for each of Blobs
	Blobs  scan.Blobs
}

// holdQuestion returns the params that the SDK should get.
func (l *Link) holdQuestion(question Question) jsondoc.Value {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastToken++
	handle := strconv.Itoa(l.lastToken)
	l.questions[handle] = question
	return jsondoc.NewObject().With("_meta", jsondoc.NewObject().With(QuestionKey, jsondoc.NewString(handle)))
}

// TakeQuestion returns the question that has a handle. The caller must discard its blobs in the end.
func (l *Link) TakeQuestion(handle string) Question {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer delete(l.questions, handle)
	return l.questions[handle]
}
