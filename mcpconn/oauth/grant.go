package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// requestTime bounds each request to an authorization server.
const requestTime = 30 * time.Second

var authMethods = []string{
	oauth2.AuthStyleAutoDetect: "", oauth2.AuthStyleInParams: "client_secret_post",
	oauth2.AuthStyleInHeader: "client_secret_basic",
}

// A grant is a token and what is needed to refresh it.
type grant struct {
	Issuer       string    `json:"issuer"`
	Resource     string    `json:"resource"`
	TokenURL     string    `json:"tokenUrl"`
	ClientID     string    `json:"clientId"`
	ClientSecret string    `json:"clientSecret,omitempty"`
	AuthMethod   string    `json:"tokenEndpointAuthMethod,omitempty"`
	Scopes       []string  `json:"scopes,omitempty"`
	AccessToken  string    `json:"accessToken"`
	RefreshToken string    `json:"refreshToken,omitempty"`
	Obtained     time.Time `json:"obtained"`
	Expiry       time.Time `json:"expiry,omitzero"`

	isStored bool
}

func (g grant) isExpiring() bool {
	margin := min(30*time.Second, g.Expiry.Sub(g.Obtained)/4)
	return !g.Expiry.IsZero() && time.Until(g.Expiry) < margin
}

func (g grant) with(token *oauth2.Token) grant {
	g.AccessToken = token.AccessToken
	g.RefreshToken = cmp.Or(token.RefreshToken, g.RefreshToken)
	g.Obtained = time.Now()
	g.Expiry = token.Expiry
	if granted, _ := token.Extra("scope").(string); granted != "" {
		g.Scopes = strings.Fields(granted)
	}
	return g
}

// refreshed goes by way of clientcredentials because oauth2's own refresh cannot name the resource, as MCP requires.
func (g grant) refreshed(ctx context.Context, network http.RoundTripper) (grant, error) {
	request := clientcredentials.Config{
		ClientID:     g.ClientID,
		ClientSecret: g.ClientSecret,
		TokenURL:     g.TokenURL,
		AuthStyle:    oauth2.AuthStyle(max(0, slices.Index(authMethods, g.AuthMethod))),
		EndpointParams: url.Values{
			"grant_type": {"refresh_token"}, "refresh_token": {g.RefreshToken}, "resource": {g.Resource},
		},
	}
	client := &http.Client{Transport: network,
		Timeout: requestTime,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if !SameOrigin(next.URL, via[0].URL) || len(via) > 5 {
				return errors.New("the redirect was not followed, since it would take the refresh token elsewhere")
			}
			return nil
		}}
	token, err := request.Token(context.WithValue(ctx, oauth2.HTTPClient, client))
	if err != nil {
		return g, err
	}
	return g.with(token), nil
}

// isRefusal tells an authorization server's no from its being out of order.
func isRefusal(err error) bool {
	answer, ok := errors.AsType[*oauth2.RetrieveError](err)
	return ok && answer.Response.StatusCode < http.StatusInternalServerError &&
		answer.Response.StatusCode != http.StatusTooManyRequests
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// SameOrigin reports whether credentials that are for one address may go to another.
func SameOrigin(a, b *url.URL) bool {
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), defaultPorts[u.Scheme])
	}
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

func union(a, b []string) []string {
	all := slices.Clone(a)
	for _, scope := range b {
		if !slices.Contains(all, scope) {
			all = append(all, scope)
		}
	}
	return all
}
