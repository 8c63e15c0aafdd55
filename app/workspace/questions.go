package workspace

import (
	"context"
	"slices"

	"mcploupe/app"
	"mcploupe/app/task"
)

const questionsSlot task.Slot = "questions"

// Questions are those that a server has asked, and that are neither answered nor withdrawn.
type Questions struct {
	*core
	open []*Question
}

// A Question is one of them.
type Question struct {
	app.Question
	wanted context.Context
	answer chan app.Answer
}

// Open returns the questions, oldest first.
func (qs *Questions) Open() []*Question { return qs.open }

// Answer answers a question, unless it has been answered or withdrawn.
func (qs *Questions) Answer(q *Question, answer app.Answer) {
	if slices.Contains(qs.open, q) {
		q.answer <- answer
		qs.remove(q)
	}
}

func (qs *Questions) remove(q *Question) {
	qs.open = slices.DeleteFunc(qs.open, func(other *Question) bool { return other == q })
}

// asker returns the function by which a client asks, from any goroutine.
func (qs *Questions) asker() app.Asker {
	arrivals := make(chan *Question)
	qs.tasks.Listen(questionsSlot, func(t *task.Task) {
		for {
			select {
			case q := <-arrivals:
				t.Post(func() { qs.open = append(qs.open, q) })
				context.AfterFunc(q.wanted, func() { t.Post(func() { qs.remove(q) }) })
			case <-t.Done():
				return
			}
		}
	})
	return func(ctx context.Context, asked app.Question) app.Answer {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		q := &Question{Question: asked, wanted: ctx, answer: make(chan app.Answer, 1)}
		select {
		case arrivals <- q:
		case <-ctx.Done():
		}
		select {
		case answer := <-q.answer:
			return answer
		case <-ctx.Done():
			return app.Answer{Action: app.Cancel}
		}
	}
}
