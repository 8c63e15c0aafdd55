// Package oauth signs in to one HTTP server through the SDK, and keeps its token fresh.
package oauth

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/auth"

	"mcploupe/persist/vault"
	"mcploupe/result/secret"
)

// Settings say who the client is. With none, it registers itself.
type Settings struct {
	ClientID, ClientSecret string
	// MetadataURL is that of a client ID metadata document.
	MetadataURL string
	// RedirectURL must be on the loopback interface.
	RedirectURL string
	// Scopes, if there are any, are asked for in place of those that the server suggests.
	Scopes []string
	// ClientCredentials signs in as the client itself, with no user.
	ClientCredentials bool
}

// A Prompt sends the user to an address. It returns the address that the browser was redirected to, if
// the user pastes it, or an error if the user gives up. ctx ends when the browser has come back by itself.
// complaint, if it is not empty, says what was wrong with the last thing pasted.
type Prompt func(ctx context.Context, address, complaint string) (pasted string, err error)

// Config is what an Authorizer needs.
type Config struct {
	Settings
	Server  *url.URL
	Vault   vault.Vault
	Prompt  Prompt      // nil if there is no user to ask
	Secrets *secret.Set // learns every token
	Note    func(string)
	// IgnoreStored signs in anew. What is stored stays until that has worked.
	IgnoreStored bool
}

// An Authorizer has the sign-in for one server, across its connections. It is safe for concurrent use.
type Authorizer struct {
	Config
	loading sync.Once
	// turn is held while the token is being replaced, and guards what follows it.
	turn       chan struct{}
	handler    auth.OAuthHandler
	redirectTo *url.URL // that handler was made for
	via        *relay

	mu       sync.Mutex
	grant    grant
	attempts int   // to sign in
	failure  error // of the latest attempt
}

// New returns an authorizer that has not yet read the vault.
func New(config Config) *Authorizer {
	return &Authorizer{Config: config, turn: make(chan struct{}, 1), via: &relay{}}
}

// ErrNoUser is the cause of a sign-in that needs a user where there is none.
var ErrNoUser = errors.New("there is no terminal to sign in from")

// An Error is a server's demand for credentials that signing in could not meet.
type Error struct {
	Status int
	Body   string // its start
	Cause  error
}

func (e *Error) Error() string {
	return fmt.Sprintf("HTTP %d, and signing in failed: %v", e.Status, e.Cause)
}
func (e *Error) Unwrap() error { return e.Cause }

func vaultKey(server *url.URL) string { return "oauth " + server.String() }

// SignOut removes what is stored for a server, or fails with fs.ErrNotExist.
func SignOut(v vault.Vault, server *url.URL) error {
	defer v.Lock(vaultKey(server))() // or a refresh that is under way would store it again
	return v.Delete(vaultKey(server))
}

// Status returns who issued the token in use, if there is one, and where it is stored, if it is.
func (a *Authorizer) Status() (issuer, place string) {
	current, _ := a.current()
	if current.AccessToken == "" || a.ClientCredentials {
		return current.Issuer, ""
	}
	return current.Issuer, a.Vault.Place(vaultKey(a.Server))
}

func (a *Authorizer) current() (_ grant, attempts int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.grant, a.attempts
}

func (a *Authorizer) use(g grant) {
	a.Secrets.Add(g.AccessToken, g.RefreshToken, g.ClientSecret)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.grant = g
}

// stored returns the grant in the vault, unless it is another client's.
func (a *Authorizer) stored() grant {
	if a.ClientCredentials {
		return grant{}
	}
	g, err := vault.Load[grant](a.Vault, vaultKey(a.Server))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		a.Note("The stored sign-in cannot be used: " + err.Error())
	}
	if err != nil || a.ClientID != "" && g.ClientID != a.ClientID && g.ClientID != a.MetadataURL {
		return grant{}
	}
	g.isStored = true
	return g
}

func (a *Authorizer) load() {
	a.loading.Do(func() {
		if !a.IgnoreStored {
			a.use(a.stored())
		}
	})
}

func (a *Authorizer) keep(g grant) {
	defer func() { a.use(g) }()
	if a.ClientCredentials { // its secret gets another token at any time
		return
	}
	if err := vault.Save(a.Vault, vaultKey(a.Server), g.Issuer+" for "+a.Server.Host, g); err != nil {
		a.Note("The sign-in holds only until mcploupe ends, since it cannot be stored: " + err.Error())
	}
	g.isStored = a.Vault.Place(vaultKey(a.Server)) != ""
}

// takeTurn waits until nobody else is replacing the token.
func (a *Authorizer) takeTurn(ctx context.Context) (end func(), err error) {
	select {
	case a.turn <- struct{}{}:
		return func() { <-a.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// renew replaces a token without the user, and reports whether there is now another.
func (a *Authorizer) renew(ctx context.Context, old grant, network http.RoundTripper) (bool, error) {
	end, err := a.takeTurn(ctx)
	if err != nil {
		return false, err
	}
	defer end()
	current, _ := a.current()
	if current.AccessToken != old.AccessToken || current.RefreshToken == "" {
		return current.AccessToken != old.AccessToken, nil
	}
	// Another instance may have used up the refresh token, or be about to, or have signed out.
	defer a.Vault.Lock(vaultKey(a.Server))()
	if current.isStored && a.Vault.Place(vaultKey(a.Server)) == "" {
		a.use(grant{})
		return false, nil
	}
	if theirs := a.stored(); theirs.Obtained.After(current.Obtained) {
		a.use(theirs)
		if !theirs.isExpiring() {
			return true, nil
		}
		current = theirs
	}
	// The request outlives a cancellation, since the old refresh token may be void once it has been sent.
	renewed, err := current.refreshed(context.WithoutCancel(ctx), network)
	if isRefusal(err) {
		a.Note("The token cannot be refreshed: " + err.Error())
		current.RefreshToken = ""
		a.use(current)
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("the token cannot be refreshed: %w", err)
	}
	a.keep(renewed)
	return true, nil
}
