package app

import (
	"context"
	"slices"

	"mcploupe/app/check"
	"mcploupe/mcpconn"
	"mcploupe/mcpconn/wire"
	"mcploupe/render/doc"
	"mcploupe/result"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// A server is where answers come from: a connection, or a recording.
type server interface {
	Info() mcpconn.Info
	Done() <-chan struct{}
	Err() error
	Close()
	Subscribe(ctx context.Context, uri string, on bool) error

	list(ctx context.Context, kind Kind, onPage func([]*Entry)) (Listing, error)
	// fetch returns a result with its blobs saved, and not yet checked.
	fetch(ctx context.Context, request Request, subject string, onProgress mcpconn.OnProgress) (*result.Result, error)
	// complete returns a list of suggestions, or nothing.
	complete(ctx context.Context, request Request, name, typed string) jsondoc.Value
}

// A Session is one connection, or one opening of a recording. It is safe for concurrent use.
type Session struct {
	client  *Client
	server  server
	changes *changeBox
}

// Client returns the client that the session belongs to.
func (s *Session) Client() *Client { return s.client }

// Info returns what the server says of itself.
func (s *Session) Info() mcpconn.Info { return s.server.Info() }

// Done is closed when the connection has ended, and Err then says why.
func (s *Session) Done() <-chan struct{} { return s.server.Done() }

// Err says why the connection ended, and is nil until it has.
func (s *Session) Err() error { return s.client.mask(s.server.Err()) }

// List fetches every page of a list. onPage, if not nil, may get all the entries
// so far after each page. After an error the listing has what did arrive.
func (s *Session) List(ctx context.Context, kind Kind, onPage func([]*Entry)) (Listing, error) {
	listing, err := s.server.list(ctx, kind, onPage)
	if err == nil {
		s.client.recordList(kind, listing.Entries)
	}
	return listing, s.client.mask(err)
}

// Do sends a request and returns its result, checked and with every blob saved. It is for package invoke.
func (s *Session) Do(ctx context.Context, request Request, onProgress mcpconn.OnProgress) (*result.Result, error) {
	subject, err := request.Subject()
	if err != nil {
		return nil, err
	}
	r, err := s.server.fetch(ctx, request, subject, onProgress)
	if err != nil {
		return nil, s.client.mask(err)
	}
	checker := check.Checker{Env: s.client.config.Previews, Effort: doc.Quick}
	if request.IsThorough {
		checker.Effort = checker.Env.Thorough()
	}
	about := check.Subject{Definition: request.Definition}
	switch request.Kind {
	case Tool:
		about.IsTool, about.Schemas = true, request.schemas()
	case Resource, Template:
		about.URI = subject
	}
	checker.Check(ctx, r, about)
	return r, nil
}

// maxSuggestions is the most that the protocol allows.
const maxSuggestions = 100

// Complete returns the server's suggestions for a prompt's argument or a
// template's variable, given the others in the request. Without any, or if asking fails, there are none.
func (s *Session) Complete(ctx context.Context, request Request, name, typed string) []string {
	if request.Kind == Tool || !slices.Contains(s.Info().Capabilities, "completions") || secret.IsTyped(name, typed) {
		return nil
	}
	_, secrets := request.Input().MaskSecrets(request.Arguments)
	for _, found := range secrets {
		request.Arguments = request.Arguments.Without(string(found.Path))
	}
	var suggestions []string
	for i, value := range s.server.complete(ctx, request, name, typed).Elements() {
		if i < maxSuggestions {
			suggestions = append(suggestions, value.Text())
		}
	}
	return suggestions
}

// live is a server at the other end of a connection.
type live struct {
	*mcpconn.Conn
	client *Client
}

func (l live) fetch(
	ctx context.Context, request Request, subject string, onProgress mcpconn.OnProgress,
) (_ *result.Result, err error) {
	call := mcpconn.Call{Name: subject, Definition: request.Definition, Arguments: request.Arguments}
	if shown, secrets := request.Input().MaskSecrets(request.Arguments); len(secrets) > 0 {
		call.Shown = shown
		for _, found := range secrets {
			l.client.log.Secrets.AddValue(found.Value)
		}
	}
	l.client.log.Secrets.Learn(request.Arguments)
	var reply wire.Reply
	switch request.Kind {
	case Tool:
		reply, err = l.CallTool(ctx, call, onProgress)
	case Prompt:
		reply, err = l.GetPrompt(ctx, call, onProgress)
	default:
		reply, err = l.ReadResource(ctx, subject, onProgress)
	}
	if err != nil {
		return nil, err
	}
	defer reply.Blobs.Discard()
	return parse(reply.Result, reply.Blobs, result.Source{Omitted: reply.Omitted, MessageSize: reply.Size},
		subject), nil
}

func (l live) complete(ctx context.Context, request Request, name, typed string) jsondoc.Value {
	reply, _ := l.Complete(ctx, request.Kind == Prompt, request.ID, name, typed, request.Arguments.Without(name))
	reply.Blobs.Discard()
	return reply.Result.Get("completion").Get("values")
}

// parse takes from arrival what is known of the message besides its JSON.
func parse(raw jsondoc.Value, blobs result.Blobs, arrival result.Source, subject string) *result.Result {
	r := result.Parse(raw, blobs, subject)
	r.Source.Omitted = arrival.Omitted
	r.Source.MessageSize = arrival.MessageSize
	r.Source.Masked = arrival.Masked
	return r
}
