package oauth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"mcploupe/result/secret"
	"mcploupe/teatest/servers/issuer"
)

// A site is a guarded server that says which body it got.
type site struct {
	*issuer.Issuer
	t       *testing.T
	address *url.URL
	prompts atomic.Int32
}

func newSite(t *testing.T) *site {
	s := &site{Issuer: issuer.New(t), t: t}
	server := httptest.NewServer(s.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	})))
	t.Cleanup(server.Close)
	s.address, _ = url.Parse(server.URL + "/mcp")
	return s
}

// paste is a user whose browser is on another machine.
func (s *site) paste(_ context.Context, address, _ string) (string, error) {
	s.prompts.Add(1)
	return issuer.Approve(address)
}

func (s *site) client(settings Settings, prompt Prompt) *http.Client {
	config := Config{
		Settings: settings, Server: s.address, Prompt: prompt, Secrets: secret.NewSet(), Note: func(string) {},
	}
	return &http.Client{Transport: &Transport{
		Authorizer: New(config), Base: http.DefaultTransport, Aside: http.DefaultTransport,
		Pause: func() func() { return func() {} },
	}}
}

func (s *site) post(client *http.Client) error {
	response, err := client.Post(s.address.String(), "text/plain", strings.NewReader("hello"))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); string(body) != "hello" {
		return fmt.Errorf("HTTP %d with %q", response.StatusCode, body)
	}
	return nil
}

func (s *site) wantGrants(client *http.Client, want string) {
	s.t.Helper()
	if err := s.post(client); err != nil || s.Grants() != want {
		s.t.Fatalf("the grants are %q: %v", s.Grants(), err)
	}
}

func TestATokenIsRefreshedAndWidenedWithoutLosingScopes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	client := s.client(Settings{}, s.paste)
	s.wantGrants(client, "authorization_code read")
	s.Revoke("access")
	s.wantGrants(client, "authorization_code read, refresh_token read")
	s.Require("write")
	s.wantGrants(client, "authorization_code read, refresh_token read, authorization_code read+write")
}

func TestRequestsAtOnceShareOneSignIn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	client := s.client(Settings{}, s.paste)
	var requests sync.WaitGroup
	for range 8 {
		requests.Go(func() {
			if err := s.post(client); err != nil {
				t.Error(err)
			}
		})
	}
	requests.Wait()
	if s.prompts.Load() != 1 {
		t.Errorf("the user was asked %d times", s.prompts.Load())
	}
}

func TestARedirectOfAnotherSignInIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.wantGrants(s.client(Settings{}, func(ctx context.Context, address, complaint string) (string, error) {
		if complaint == "" {
			return DefaultRedirectURL + "?code=x&state=other", nil
		}
		return s.paste(ctx, address, complaint)
	}), "authorization_code read")
}

func TestWithoutAUserOnlyAClientCanSignIn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	if err := s.post(s.client(Settings{}, nil)); !errors.Is(err, ErrNoUser) {
		t.Errorf("got %v", err)
	}
	asClient := Settings{ClientID: issuer.ClientID, ClientSecret: issuer.ClientSecret, ClientCredentials: true}
	s.wantGrants(s.client(asClient, nil), "client_credentials read")
}

func TestWhichAddressesShareAnOrigin(t *testing.T) {
	t.Parallel()
	own, _ := url.Parse("https://a.example/mcp")
	for address, want := range map[string]bool{
		"https://A.example:443/x": true, "http://a.example": false, "https://a.example:8443": false,
		"https://b.a.example": false,
	} {
		if other, _ := url.Parse(address); SameOrigin(own, other) != want {
			t.Errorf("%s should give %t", address, want)
		}
	}
}

func TestARedirectURLMustBeOnThisMachine(t *testing.T) {
	t.Parallel()
	for address, isGood := range map[string]bool{
		"http://localhost:1/cb": true, "http://[::1]:1/": true, "http://localhost/cb": false,
		"http://a.example:1/": false,
	} {
		if err := CheckRedirectURL(address); (err == nil) != isGood {
			t.Errorf("%s: %v", address, err)
		}
	}
}
