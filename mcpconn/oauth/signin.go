package oauth

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/auth/extauth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"mcploupe/result/jsondoc"
)

const maxMetadata = 1 << 20

// A relay is the way to the authorization server during one sign-in, and what was learnt on it.
// It notes the issuer in the metadata that passes, since the SDK checks that but does not tell it.
type relay struct {
	network          http.RoundTripper
	issuer, resource string
	isStepUp         bool
	callback         *callback
}

func (r *relay) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := r.network.RoundTrip(request)
	if err != nil || request.Method != http.MethodGet || response.StatusCode != http.StatusOK {
		return response, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxMetadata))
	_ = response.Body.Close()
	if err != nil {
		return nil, err
	}
	metadata, _ := jsondoc.Parse(body)
	r.issuer = metadata.Get("issuer").Str()
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// signIn gets a new token in answer to a refusal. Those who were refused before an attempt share its outcome.
func (a *Authorizer) signIn(
	ctx context.Context, attemptsBefore int, refusal *http.Response, network http.RoundTripper,
) (err error) {
	end, err := a.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer end()
	if _, attempts := a.current(); attempts != attemptsBefore {
		return a.failure
	}
	defer func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if ctx.Err() == nil { // or the next in line has a go of its own
			a.attempts, a.failure = a.attempts+1, err
		}
	}()
	*a.via = relay{network: network, isStepUp: refusal.StatusCode == http.StatusForbidden}
	// The resource is the server's address, without the query that may hold a key.
	asked := &http.Request{URL: &url.URL{Scheme: a.Server.Scheme, Host: a.Server.Host, Path: a.Server.Path}}
	answer := &http.Response{StatusCode: refusal.StatusCode, Header: refusal.Header, Body: http.NoBody}
	switch {
	case a.ClientCredentials:
		return a.signInAsClient(ctx, asked, answer)
	case a.Prompt == nil:
		return ErrNoUser
	}
	a.via.callback, err = listen(a.RedirectURL, a.redirectTo)
	if err != nil {
		return err
	}
	defer a.via.callback.close()
	if address := a.via.callback.address; a.redirectTo == nil || *a.redirectTo != *address {
		handler, err := auth.NewAuthorizationCodeHandler(a.codeFlow(address.String()))
		if err != nil {
			return err
		}
		a.handler, a.redirectTo = handler, address
	}
	err = a.handler.Authorize(ctx, asked, answer)
	_, unregistered := errors.AsType[*oauthex.ClientRegistrationError](err)
	if err != nil && a.via.issuer == "" && a.via.resource == "" && !unregistered &&
		strings.Contains(err.Error(), "register client") {
		return ErrNotOffered
	}
	return err
}

// ErrNotOffered is the cause of a sign-in to a server that has no authorization server.
var ErrNotOffered = errors.New("it offers no OAuth sign-in")

func (a *Authorizer) client() *http.Client {
	return &http.Client{Transport: a.via, Timeout: requestTime}
}

// credentials are bound to the issuer that last took them, so that a server cannot have the secret sent elsewhere.
func (a *Authorizer) credentials() *oauthex.ClientCredentials {
	if a.ClientID == "" {
		return nil
	}
	credentials := &oauthex.ClientCredentials{ClientID: a.ClientID}
	if known := a.stored(); known.ClientID == a.ClientID {
		credentials.Issuer = known.Issuer
	}
	if a.ClientSecret != "" {
		credentials.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: a.ClientSecret}
	}
	return credentials
}

func (a *Authorizer) signInAsClient(ctx context.Context, asked *http.Request, answer *http.Response) error {
	if a.handler == nil {
		handler, err := extauth.NewClientCredentialsHandler(&extauth.ClientCredentialsHandlerConfig{
			Credentials: a.credentials(), HTTPClient: a.client(),
		})
		if err != nil {
			return err
		}
		a.handler = handler
	}
	if len(a.Scopes) > 0 && !a.via.isStepUp { // the SDK takes its scopes from the challenge alone
		answer.Header = http.Header{
			"Www-Authenticate": append([]string{`Bearer scope="` + strings.Join(a.Scopes, " ") + `"`},
				answer.Header.Values("Www-Authenticate")...),
		}
	}
	if err := a.handler.Authorize(ctx, asked, answer); err != nil {
		return err
	}
	source, err := a.handler.TokenSource(ctx)
	if err != nil {
		return err
	}
	token, err := source.Token()
	if err == nil {
		a.keep(grant{Issuer: cmp.Or(a.via.issuer, a.Server.Host), AccessToken: token.AccessToken})
	}
	return err
}

func (a *Authorizer) codeFlow(redirectURL string) *auth.AuthorizationCodeHandlerConfig {
	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: redirectURL, Client: a.client(), PreregisteredClient: a.credentials(),
		RequestRefreshToken: true, AcceptUnadvertisedIss: true,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{
				ClientName: "mcploupe", RedirectURIs: []string{redirectURL}, TokenEndpointAuthMethod: "none",
				GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
			},
		},
		ScopeFilter: a.scopes, AuthorizationCodeFetcher: a.fetchCode,
		NewTokenSource: func(_ context.Context, client *oauth2.Config,
			token *oauth2.Token) (oauth2.TokenSource, error) {
			a.keep(grant{
				Issuer:       cmp.Or(a.via.issuer, strings.TrimSuffix(client.Endpoint.TokenURL, "/token")),
				Resource:     a.via.resource,
				TokenURL:     client.Endpoint.TokenURL,
				ClientID:     client.ClientID,
				ClientSecret: client.ClientSecret,
				AuthMethod:   authMethods[client.Endpoint.AuthStyle],
				Scopes:       client.Scopes,
			}.with(token))
			return oauth2.StaticTokenSource(token), nil
		},
	}
	if a.MetadataURL != "" && a.ClientID == "" {
		config.ClientIDMetadataDocumentConfig = &auth.ClientIDMetadataDocumentConfig{URL: a.MetadataURL}
	}
	return config
}

// scopes keeps what an earlier run was granted, so that a step up loses nothing.
func (a *Authorizer) scopes(suggested []string) []string {
	if len(a.Scopes) > 0 && !a.via.isStepUp {
		return a.Scopes
	}
	if current, _ := a.current(); current.Issuer == a.via.issuer {
		return union(current.Scopes, suggested)
	}
	return suggested
}

func (a *Authorizer) fetchCode(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	address, err := url.Parse(args.URL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("the address to sign in at is not an http:// or https:// URL")
	}
	a.via.resource = address.Query().Get("resource")
	answer, err := a.via.callback.await(ctx, address, a.Prompt)
	switch {
	case err != nil:
		return nil, err
	case answer.Has("error") && answer.Has("iss") && answer.Get("iss") != a.via.issuer:
		return nil, errors.New("the answer came from another authorization server than was asked")
	case answer.Has("error"):
		return nil, errors.New(strings.TrimSuffix("the authorization server said "+answer.Get("error")+": "+
			answer.Get("error_description"), ": "))
	}
	a.Secrets.Add(answer.Get("code"))
	return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
}
