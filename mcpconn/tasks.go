package mcpconn

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	tasksExtension = "io.modelcontextprotocol/tasks"

	defaultPoll, shortestPoll, longestPoll = time.Second, 50 * time.Millisecond, time.Minute
	// cancelTime is how long the server gets to acknowledge the cancellation of a task.
	cancelTime = 700 * time.Millisecond
)

func registerTasks(client *mcp.Client) (err error) {
	for _, method := range []string{"tasks/get", "tasks/result", "tasks/update", "tasks/cancel"} {
		err = errors.Join(err, mcp.AddSendingCustomMethod[*mcp.ParamsBase, *mcp.ResultBase](client, method))
	}
	return err
}

// taskParams returns what asks for a call to run as a task, in the form of 2025-11-25, if the tool can.
func (c *Conn) taskParams(tool jsondoc.Value) jsondoc.Value {
	support := tool.Get("execution").Get("taskSupport").Str()
	if c.isModern() || support != "required" && support != "optional" ||
		!c.capabilities.Get("tasks").Get("requests").Get("tools").Get("call").Exists() {
		return jsondoc.Value{}
	}
	return jsondoc.NewObject().With("task", jsondoc.NewObject())
}

// A task is a call that the server has answered with a handle.
type task struct {
	*request
	id    string
	state jsondoc.Value
}

// followTask returns the result of the task that a reply announces, or else the reply itself.
func (r *request) followTask(reply wire.Reply, wasAskedFor bool) (wire.Reply, error) {
	t, follow := &task{request: r, state: reply.Result}, (*task).followExtension
	if reply.Result.Get("resultType").Str() != "task" {
		t.state, follow = reply.Result.Get("task"), (*task).followCore
		if !wasAskedFor || !t.state.Get("taskId").Exists() {
			return reply, nil
		}
	}
	reply.Blobs.Discard()
	t.id = t.state.Get("taskId").Text()
	reply, err := follow(t)
	if err != nil && !t.hasEnded() && r.conn.Err() == nil {
		ctx, cancel := context.WithTimeout(context.Background(), cancelTime)
		defer cancel()
		_, _ = t.ask(ctx, "tasks/cancel", jsondoc.Value{}) // the log has its answer
	}
	return reply, err
}

func (t *task) status() string { return t.state.Get("status").Str() }

func (t *task) hasEnded() bool {
	return slices.Contains([]string{"completed", "failed", "cancelled"}, t.status())
}

// taskKey finds, in a context, the id of the task that a request is about.
type taskKey struct{}

// ask sends a request about the task. It has no clock of its own: that of the call is running.
func (t *task) ask(ctx context.Context, method string, extra jsondoc.Value) (wire.Reply, error) {
	about := &request{conn: t.conn,
		ctx: context.WithValue(ctx, taskKey{}, t.id),
		exchange: t.conn.link.Begin(func(progress result.Progress) {
			t.report(func(all *result.Progress) { all.Received, all.Dropping = progress.Received, progress.Dropping })
		})}
	defer about.exchange.End()
	return about.send(func(ctx context.Context, meta mcp.Meta) error {
		_, err := mcp.CallCustomMethod[*mcp.ParamsBase, *mcp.ResultBase](ctx, t.conn.session, method,
			&mcp.ParamsBase{Meta: meta})
		return err
	}, extra.With("taskId", jsondoc.NewString(t.id)))
}

var passingFailures = []result.FailureKind{result.Disconnected, result.Throttled}

// poll asks for the task's state. The task goes on through a gap in the connection, so it asks until the timeout.
func (t *task) poll() (wire.Reply, error) {
	for {
		reply, err := t.ask(t.ctx, "tasks/get", jsondoc.Value{})
		if err == nil || !slices.Contains(passingFailures, result.AsFailure(err).Kind) || t.conn.Err() != nil {
			return reply, err
		}
		await(t.ctx.Done(), defaultPoll/2)
	}
}

// wait reports the task's state and lets the polling interval pass, unless interrupt fires first.
func (t *task) wait(interrupt <-chan struct{}) (wasInterrupted bool) {
	t.report(func(progress *result.Progress) {
		progress.Status = strings.ReplaceAll(t.status(), "_", " ")
		progress.Message = cmp.Or(t.state.Get("statusMessage").Str(), progress.Message)
	})
	milliseconds := min(cmp.Or(t.state.Get("pollIntervalMs"), t.state.Get("pollInterval")).Float(),
		float64(longestPoll.Milliseconds()))
	interval := max(cmp.Or(time.Duration(milliseconds)*time.Millisecond, defaultPoll), shortestPoll)
	t.watchdog.allow(interval)
	return await(interrupt, interval)
}

func (t *task) endedWithoutResult() *result.Failure {
	return &result.Failure{
		Cause: strings.TrimSpace("The task has no result. The server says that it is " + t.status() + ". " +
			t.state.Get("statusMessage").Str()),
	}
}

// followCore is for 2025-11-25, where tasks/result gives the result, and carries the server's questions until then.
func (t *task) followCore() (reply wire.Reply, err error) {
	fetching, stop := context.WithCancel(t.ctx)
	defer stop()
	var fetched chan struct{}
	for {
		if t.status() == "cancelled" && fetched == nil {
			return wire.Reply{}, t.endedWithoutResult()
		}
		if t.status() != "working" && fetched == nil {
			fetched = make(chan struct{})
			go func() {
				defer close(fetched)
				defer stop()
				reply, err = t.ask(fetching, "tasks/result", jsondoc.Value{})
			}()
		}
		var pollErr error
		if !t.hasEnded() && !t.wait(fetching.Done()) {
			var polled wire.Reply
			polled, pollErr = t.poll()
			if pollErr == nil {
				polled.Blobs.Discard()
				t.state = polled.Result
				continue
			}
		}
		if fetched == nil {
			return wire.Reply{}, cmp.Or[error](pollErr, failureOf(t.ctx))
		}
		<-fetched
		if message := t.state.Get("statusMessage").Str(); err != nil && t.status() == "failed" && message != "" {
			failure := *result.AsFailure(err)
			failure.Next = "The task's last status: " + message
			return reply, &failure
		}
		return reply, err
	}
}

// followExtension is for the tasks extension, where tasks/get gives the questions and the result.
func (t *task) followExtension() (wire.Reply, error) {
	var answered []string
	for {
		if !t.hasEnded() && t.wait(t.ctx.Done()) {
			return wire.Reply{}, failureOf(t.ctx)
		}
		polled, err := t.poll()
		if err != nil {
			return polled, err
		}
		t.state = polled.Result
		polled.Result = t.state.Get("result")
		if t.status() == "completed" && polled.Result.Kind() == jsondoc.Object {
			return polled, nil
		}
		answers, err := t.conn.answerAll(t.ctx, t.state.Get("inputRequests").Without(answered...), polled.Blobs)
		polled.Blobs.Discard()
		switch failure := t.state.Get("error"); {
		case err != nil:
			return wire.Reply{}, err
		case t.status() == "failed" && failure.Exists():
			return wire.Reply{}, explainReply(wire.Reply{Error: failure}, false)
		case t.hasEnded():
			return wire.Reply{}, t.endedWithoutResult()
		case answers.IsFilled():
			for key := range answers.Members() {
				answered = append(answered, key)
			}
			if _, err := t.ask(t.ctx, "tasks/update", jsondoc.NewObject().With("inputResponses", answers)); err != nil {
				return wire.Reply{}, err
			}
		}
	}
}
