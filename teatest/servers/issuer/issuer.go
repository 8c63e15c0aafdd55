// Package issuer is an OAuth authorization server for tests, and a guard that puts an MCP server behind it.
package issuer

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The client that is registered from the start.
const (
	ClientID     = "known-client"
	ClientSecret = "known-client-secret"
)

// An Issuer approves every sign-in at once. Each refresh token works once.
type Issuer struct {
	URL string
	// BeforeRefresh, if it is set, runs while a request for a refresh waits for its answer.
	BeforeRefresh func()

	mu      sync.Mutex
	codes   map[string]url.Values // the request that each was given for
	scopes  map[string]string     // by access or refresh token
	grants  []string
	needed  string
	secrets []string
}

// New starts an issuer for the length of a test.
func New(t *testing.T) *Issuer {
	i := &Issuer{codes: map[string]url.Values{}, scopes: map[string]string{}, needed: "read"}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /.well-known/oauth-authorization-server", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, `{"issuer":"%s","authorization_endpoint":"%[1]s/authorize",`+
			`"token_endpoint":"%[1]s/token","registration_endpoint":"%[1]s/register",`+
			`"response_types_supported":["code"],"code_challenge_methods_supported":["S256"],`+
			`"token_endpoint_auth_methods_supported":["none","client_secret_post"]}`, i.URL)
	})
	mux.HandleFunc("POST /register", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusCreated, `{"client_id":"new-client","token_endpoint_auth_method":"none"}`)
	})
	mux.HandleFunc("GET /authorize", i.authorize)
	mux.HandleFunc("POST /token", i.token)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	i.URL = server.URL
	return i
}

func reply(w http.ResponseWriter, status int, format string, args ...any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprintf(w, format, args...)
}

func (i *Issuer) authorize(w http.ResponseWriter, r *http.Request) {
	i.mu.Lock()
	defer i.mu.Unlock()
	code, asked := rand.Text(), r.URL.Query()
	i.codes[code] = asked
	http.Redirect(w, r, asked.Get("redirect_uri")+"?"+
		url.Values{"code": {code}, "state": {asked.Get("state")}}.Encode(), http.StatusFound)
}

func (i *Issuer) token(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("grant_type") == "refresh_token" && i.BeforeRefresh != nil {
		i.BeforeRefresh()
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	grant, scope := r.FormValue("grant_type"), ""
	switch proof := sha256.Sum256([]byte(r.FormValue("code_verifier"))); {
	case r.FormValue("resource") == "",
		r.FormValue("client_id") == ClientID && r.FormValue("client_secret") != ClientSecret:
	case grant == "client_credentials" && r.FormValue("client_id") == ClientID:
		scope = r.FormValue("scope")
	case grant == "refresh_token":
		scope = i.scopes[r.FormValue("refresh_token")]
		delete(i.scopes, r.FormValue("refresh_token"))
	case i.codes[r.FormValue("code")].Get("code_challenge") == base64.RawURLEncoding.EncodeToString(proof[:]):
		scope = i.codes[r.FormValue("code")].Get("scope")
	}
	if scope == "" {
		reply(w, http.StatusBadRequest, `{"error":"invalid_grant"}`)
		return
	}
	access, refresh := "access-"+rand.Text(), "refresh-"+rand.Text()
	i.scopes[access], i.scopes[refresh] = scope, scope
	i.grants = append(i.grants, grant+" "+strings.Join(slices.Sorted(strings.FieldsSeq(scope)), "+"))
	i.secrets = append(i.secrets, access, refresh)
	reply(w, http.StatusOK, `{"token_type":"Bearer","access_token":%q,"refresh_token":%q,"expires_in":3600,"scope":%q}`,
		access, refresh, scope)
}

// Guard lets through only requests with a token that has the scope which is needed.
func (i *Issuer) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i.mu.Lock()
		granted := i.scopes[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
		needed := i.needed
		i.mu.Unlock()
		switch path, isMetadata := strings.CutPrefix(r.URL.Path, "/.well-known/oauth-protected-resource"); {
		case isMetadata:
			reply(w, http.StatusOK, `{"resource":"http://%s%s","authorization_servers":[%q]}`, r.Host, path, i.URL)
		case granted == "":
			w.Header().Set("Www-Authenticate", fmt.Sprintf("Bearer scope=%q", needed))
			w.WriteHeader(http.StatusUnauthorized)
		case !slices.Contains(strings.Fields(granted), needed):
			w.Header().Set("Www-Authenticate", fmt.Sprintf(`Bearer error="insufficient_scope", scope=%q`, needed))
			w.WriteHeader(http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Require changes the scope that the guard asks for.
func (i *Issuer) Require(scope string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.needed = scope
}

// Revoke voids the tokens that start with a prefix: access, refresh, or nothing for both.
func (i *Issuer) Revoke(prefix string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	for token := range i.scopes {
		if strings.HasPrefix(token, prefix) {
			delete(i.scopes, token)
		}
	}
}

// Grants returns the type and scopes of each grant so far.
func (i *Issuer) Grants() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return strings.Join(i.grants, ", ")
}

// IsIn reports whether text has any token that was issued.
func (i *Issuer) IsIn(text string) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.ContainsFunc(i.secrets, func(token string) bool { return strings.Contains(text, token) })
}

// Approve is a browser on another machine: it returns the address that it is redirected to, and does not go there.
func Approve(address string) (string, error) {
	browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := browser.Get(address)
	if err != nil {
		return "", err
	}
	return response.Header.Get("Location"), response.Body.Close()
}

// Browse is a browser on this machine.
func Browse(address string) error {
	response, err := http.Get(address)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
