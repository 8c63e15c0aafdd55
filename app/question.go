package app

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"unicode"

	"mcploupe/app/schema"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
)

// maxWaitingQuestions is how many may queue up before more are refused.
const maxWaitingQuestions = 20

// QuestionKind says what a server wants of the user.
type QuestionKind uint8

// The kinds of question.
const (
	FillIn      QuestionKind = iota // a form
	OpenAddress                     // an address, outside mcploupe
	Reply                           // to a conversation, in a language model's place
	SignIn                          // at an address; its context ends when the browser has come back
)

// A Question is something that only the user can answer.
type Question struct {
	Kind    QuestionKind
	Message string
	// Input is the form of FillIn and Reply, and Defaults what it starts with.
	Input    *schema.Schema
	Defaults jsondoc.Value
	// Address is an http or https URL, which must be shown whole and opened only on consent.
	Address, Host string
	// Conversation is what a Reply is to, and Settings the rest of that request.
	Conversation *result.Result
	Settings     jsondoc.Value
}

// HasOddHost reports whether the host's name may be made to look like another.
func (q Question) HasOddHost() bool {
	return strings.Contains(strings.ToLower(q.Host), "xn--") || strings.ContainsFunc(q.Host, func(r rune) bool {
		return r > unicode.MaxASCII
	})
}

// An Action is what the user did with a question.
type Action string

// The actions.
const (
	Accept  Action = "accept"
	Decline Action = "decline"
	Cancel  Action = "cancel"
)

// An Answer is the user's.
type Answer struct {
	Action  Action
	Content jsondoc.Value // of a form
	Pasted  string        // the address that a sign-in ended on
}

// An Asker puts a question to the user. It returns when there is an answer or ctx has ended, and may be called
// concurrently.
type Asker func(context.Context, Question) Answer

var replySchema = jsondoc.MustParse(`{"type":"object","required":["reply"],"properties":{"reply":{"type":"string",` +
	`"description":"It is sent as the assistant's message."}}}`)

// ask turns a request for input into a question, and the answer into its result.
func (c *Client) ask(ctx context.Context, request wire.Question) (jsondoc.Value, error) {
	defer c.waiting.Add(-1)
	if c.waiting.Add(1) > maxWaitingQuestions {
		return jsondoc.Value{}, errors.New("too many questions are waiting for the user")
	}
	if request.Method == wire.Sample {
		return c.sample(ctx, request)
	}
	question, err := elicitation(request.Params)
	if err != nil {
		c.log.Add(wire.Client, "A question was declined: "+err.Error()+".")
		return jsondoc.NewObject().With("action", jsondoc.NewString(string(Decline))), nil
	}
	answer := c.config.Ask(ctx, question)
	reply := jsondoc.NewObject().With("action", jsondoc.NewString(string(answer.Action)))
	if answer.Action == Accept && question.Kind == FillIn {
		_, secrets := question.Input.MaskSecrets(answer.Content)
		for _, found := range secrets {
			c.credentials.AddValue(found.Value)
		}
		reply = reply.With("content", answer.Content)
	}
	return reply, ctx.Err()
}

func elicitation(params jsondoc.Value) (Question, error) {
	question := Question{Message: params.Get("message").Str()}
	switch mode := params.Get("mode").Str(); mode {
	case "url":
		return question.at(OpenAddress, params.Get("url").Str())
	case "", "form":
	default:
		return question, errors.New("its mode, " + mode + ", is neither form nor url")
	}
	requested := params.Get("requestedSchema")
	question.Input = schema.New(requested.With("type", jsondoc.NewString("object")))
	var defaults []jsondoc.Member
	for _, property := range question.Input.Properties() {
		defaults = append(defaults, jsondoc.Member{Name: property.Name, Value: property.Default()})
	}
	question.Defaults = jsondoc.NewObject(defaults...)
	return question, nil
}

func (q Question) at(kind QuestionKind, address string) (Question, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return q, errors.New("its address is not an http:// or https:// URL")
	}
	q.Kind, q.Address, q.Host = kind, address, parsed.Hostname()
	return q, nil
}

func (c *Client) sample(ctx context.Context, request wire.Question) (jsondoc.Value, error) {
	answer := c.config.Ask(ctx, Question{
		Kind:         Reply,
		Input:        schema.New(replySchema),
		Defaults:     jsondoc.NewObject(),
		Settings:     request.Params.Without("messages", "_meta"),
		Conversation: parse(request.Params.Pick("messages"), request.Blobs, result.Source{}, "sampling"),
	})
	if answer.Action != Accept {
		return jsondoc.Value{}, errors.New("the user declined the sampling request")
	}
	text := jsondoc.MustParse(`{"type":"text"}`).With("text", jsondoc.NewString(answer.Content.Get("reply").Text()))
	return jsondoc.MustParse(`{"role":"assistant","model":"mcploupe-user","stopReason":"endTurn"}`).
		With("content", text), nil
}

// promptSignIn is an oauth.Prompt.
func (c *Client) promptSignIn(ctx context.Context, address, complaint string) (string, error) {
	question, err := Question{Message: complaint}.at(SignIn, address)
	if err != nil {
		return "", err
	}
	if answer := c.config.Ask(ctx, question); answer.Action == Accept {
		return answer.Pasted, nil
	}
	return "", errors.New("it was cancelled")
}
