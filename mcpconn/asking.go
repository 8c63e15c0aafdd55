package mcpconn

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/wire"
	"mcploupe/mcpconn/wire/scan"
	"mcploupe/render"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

const (
	listRoots = "roots/list"
	// maxRounds ends a request whose server asks for input for ever.
	maxRounds = 20
	// roundPause is for a server that wants a request again, but asks nothing.
	roundPause = 250 * time.Millisecond

	codeUserRejected = -1
	codeURLRequired  = -32042
)

// rawResult is an answer to the server that is sent as it is written.
type rawResult struct {
	mcp.ResultBase
	value jsondoc.Value
}

func (r *rawResult) MarshalJSON() ([]byte, error) { return r.value.MarshalJSON() }

// takeQuestions answers the requests that servers of the earlier era send.
func (c *Conn) takeQuestions(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		question := wire.Question{Method: method}
		switch method {
		case wire.Elicit, wire.Sample:
			handle, _ := request.GetParams().GetMeta()[wire.QuestionKey].(string)
			question = c.link.TakeQuestion(handle)
			defer question.Blobs.Discard()
		case listRoots:
		default:
			return next(ctx, method, request)
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(c.life, cancel)()
		answer, err := c.answer(ctx, question)
		if _, hasCode := errors.AsType[*jsonrpc.Error](err); err != nil && !hasCode {
			err = &jsonrpc.Error{Code: codeUserRejected, Message: err.Error()}
		}
		return &rawResult{value: answer}, err
	}
}

func (c *Conn) answer(ctx context.Context, question wire.Question) (jsondoc.Value, error) {
	switch method := question.Method; {
	case method == listRoots && len(c.options.Roots) > 0:
		roots := make([]jsondoc.Value, len(c.options.Roots))
		for i, path := range c.options.Roots {
			roots[i] = jsondoc.NewObject().With("uri", jsondoc.NewString(render.FileURL(path))).
				With("name", jsondoc.NewString(filepath.Base(path)))
		}
		return jsondoc.NewObject().With("roots", jsondoc.NewArray(roots...)), nil
	case method == listRoots:
		return jsondoc.Value{}, &jsonrpc.Error{
			Code: codeMethodNotFound, Message: "there are no roots; give them with --root",
		}
	case (method == wire.Elicit || method == wire.Sample) && c.options.Ask != nil:
		defer c.clock.pause()()
		return c.options.Ask(ctx, question)
	}
	return jsondoc.Value{}, &jsonrpc.Error{
		Code: codeMethodNotFound, Message: "mcploupe does not offer " + question.Method,
	}
}

// answerAll returns the inputResponses for an object of inputRequests.
func (c *Conn) answerAll(ctx context.Context, requests jsondoc.Value, blobs scan.Blobs) (jsondoc.Value, error) {
	var answers []jsondoc.Member
	for key, request := range requests.Members() {
		method := request.Get("method").Str()
		answer, err := c.answer(ctx, wire.Question{Method: method, Params: request.Get("params"), Blobs: blobs})
		if ctx.Err() != nil {
			return answer, failureOf(ctx)
		} else if err != nil {
			return answer, &result.Failure{
				Cause: fmt.Sprintf("The server needs an answer to %s, and got none: %v.", method, err),
			}
		}
		answers = append(answers, jsondoc.Member{Name: key, Value: answer})
	}
	return jsondoc.NewObject(answers...), nil
}

func needsInput(body jsondoc.Value) bool {
	kind := body.Get("resultType")
	return kind.Str() == "input_required" || !kind.Exists() && body.Get("inputRequests").IsFilled()
}

// converse sends a request, and again with the answers for as long as the server asks for input.
func (r *request) converse(send sender, extra jsondoc.Value) (wire.Reply, error) {
	for range maxRounds {
		reply, err := r.send(send, extra)
		if err != nil {
			return reply, r.offerURLs(result.AsFailure(err))
		} else if !needsInput(reply.Result) {
			return reply, nil
		}
		answers, err := r.conn.answerAll(r.ctx, reply.Result.Get("inputRequests"), reply.Blobs)
		reply.Blobs.Discard()
		if err != nil {
			return wire.Reply{}, err
		}
		if !answers.IsFilled() {
			answers = jsondoc.Value{}
			await(r.ctx.Done(), roundPause)
		}
		extra = extra.With("inputResponses", answers).With("requestState", reply.Result.Get("requestState"))
	}
	return wire.Reply{}, &result.Failure{
		Cause: fmt.Sprintf("The server still asks for input after %d rounds.", maxRounds),
	}
}

// offerURLs shows the addresses that an error says the user must visit first.
func (r *request) offerURLs(failure *result.Failure) *result.Failure {
	if failure.Answer.Get("code").Float() != codeURLRequired {
		return failure
	}
	for _, params := range failure.Answer.Get("data").Get("elicitations").Elements() {
		answer, _ := r.conn.answer(r.ctx, wire.Question{Method: wire.Elicit, Params: params})
		if answer.Get("action").Str() != "accept" {
			break
		}
	}
	failure.Next = "When you have finished at the address that it gives, send the request again."
	return failure
}
