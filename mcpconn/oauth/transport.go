package oauth

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const maxRefusal = 4 << 10

// A Transport is an http.RoundTripper that sends the token, and gets one when the server asks for it.
// A request is sent again only after the server has turned it away unread.
type Transport struct {
	*Authorizer
	// Base reaches the server, and Aside the authorization server.
	Base, Aside http.RoundTripper
	// Pause stops the clocks of requests until resume is called.
	Pause func() (resume func())
}

type backgroundKey struct{}

// InBackground returns a context for requests that are no reason to trouble the user.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

// RoundTrip implements http.RoundTripper.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if err := t.prepare(ctx); err != nil {
		return nil, err
	}
	mayRenew, maySignIn := true, ctx.Value(backgroundKey{}) == nil
	for {
		used, attempts := t.current()
		response, err := t.send(request, used.AccessToken)
		if err != nil || !demandsToken(response) {
			return response, err
		}
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxRefusal)) // whatever arrived is enough
		_ = response.Body.Close()
		response.Body = io.NopCloser(bytes.NewReader(body))

		resume, isReplaced := t.Pause(), false
		if mayRenew && response.StatusCode == http.StatusUnauthorized {
			isReplaced, err = t.renew(ctx, used, t.Aside)
		}
		mayRenew = false
		if maySignIn && !isReplaced && err == nil {
			maySignIn = false
			isReplaced = true
			err = t.signIn(ctx, attempts, response, t.Aside)
		}
		resume()
		if err != nil {
			return nil, &Error{response.StatusCode, string(body), err}
		} else if !isReplaced {
			return response, nil
		}
	}
}

// prepare reads the stored token, and refreshes one that is about to expire.
func (t *Transport) prepare(ctx context.Context) error {
	if current, _ := t.current(); current.AccessToken != "" && !current.isExpiring() {
		return nil
	}
	defer t.Pause()()
	t.load()
	if current, _ := t.current(); current.isExpiring() {
		_, _ = t.renew(ctx, current, t.Aside) // if the server minds, it will say so
	}
	return ctx.Err()
}

func (t *Transport) send(request *http.Request, token string) (response *http.Response, err error) {
	request = request.Clone(request.Context())
	if request.GetBody != nil {
		request.Body, err = request.GetBody()
		if err != nil {
			return nil, err
		}
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return t.Base.RoundTrip(request)
}

func demandsToken(response *http.Response) bool {
	challenges, _ := oauthex.ParseWWWAuthenticate(response.Header.Values("Www-Authenticate"))
	return response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden &&
		slices.ContainsFunc(challenges, func(c oauthex.Challenge) bool {
			return c.Params["error"] == "insufficient_scope"
		})
}
