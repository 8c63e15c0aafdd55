package mcpconn

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"mcploupe/mcpconn/oauth"
	"mcploupe/mcpconn/wire"
	"mcploupe/result"
)

const (
	codeMethodNotFound = -32601
	maxEvidence        = 1000
)

// tellingStatuses say more than any JSON-RPC error that comes with them.
var tellingStatuses = []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests}

// IsUnsupported reports whether err is a server saying that it has no such method.
func IsUnsupported(err error) bool {
	return result.AsFailure(err).Answer.Get("code").Float() == codeMethodNotFound
}

// explainReply returns the failure in a reply, or nil if there is none.
func explainReply(reply wire.Reply, inHandshake bool) *result.Failure {
	response, isHTTP := errors.AsType[*wire.HTTPError](reply.Fault)
	switch {
	case isHTTP && (!reply.Error.Exists() || slices.Contains(tellingStatuses, response.Status)):
		return explainResponse(response, inHandshake)
	case reply.Error.Exists():
		failure := &result.Failure{
			Cause:  "The server answered with " + wire.DescribeError(reply.Error),
			Answer: reply.Error,
		}
		if data := reply.Error.Get("data"); data.Exists() {
			failure.EvidenceTitle, failure.Evidence = "The error's data", data.Indented()
		}
		return failure
	case errors.Is(reply.Fault, wire.ErrCutOff):
		return &result.Failure{Kind: result.Disconnected, Cause: sentence(reply.Fault)}
	case reply.Fault != nil:
		return &result.Failure{Cause: sentence(reply.Fault)}
	}
	return nil
}

func explainResponse(response *wire.HTTPError, inHandshake bool) *result.Failure {
	failure := &result.Failure{Kind: result.Disconnected, Cause: fmt.Sprintf("The server answered %v.", response)}
	if body := strings.TrimSpace(response.Body); body != "" && response.ContentType != "text/html" {
		failure.EvidenceTitle = "Its response"
		failure.Evidence = body[:min(len(body), maxEvidence)]
	}
	switch status := response.Status; {
	case status == http.StatusUnauthorized:
		failure.Next = "It does not accept the credentials. Sign in again with mcploupe login, or check those " +
			"in --header."
	case status == http.StatusForbidden:
		failure.Next = "Check that your account, or the credentials in --header, allow this."
	case status == http.StatusNotFound && response.InSession:
		failure.Next = "It no longer knows this session, perhaps after a restart. Connect again."
	case status == http.StatusTooManyRequests:
		failure.Kind, failure.Next = result.Throttled, "Wait a moment and try again."
	case status >= http.StatusInternalServerError:
		failure.Next = "The fault is on the server's side. See its log."
	case status < http.StatusBadRequest:
		failure.Cause = fmt.Sprintf("The server answered with content of type %q, which is not MCP.",
			response.ContentType)
		fallthrough
	default:
		failure.Kind = result.Refused
		if inHandshake {
			failure.Kind = result.Disconnected
			failure.Next = "Check the URL. A Streamable HTTP endpoint often ends in /mcp."
		}
	}
	return failure
}

func explainSignIn(refusal *oauth.Error) *result.Failure {
	const byHeader = "pass credentials with --header 'Authorization: Bearer TOKEN'."
	failure := explainResponse(&wire.HTTPError{Status: refusal.Status, Body: refusal.Body}, false)
	switch cause := refusal.Cause; {
	case errors.Is(cause, oauth.ErrNoUser):
		failure.Next = "Sign in first with mcploupe login, or " + byHeader
	case errors.Is(cause, oauth.ErrNotOffered):
		failure.Next = "It offers no OAuth sign-in, so " + byHeader
	case strings.Contains(cause.Error(), "regist"):
		failure.Cause += fmt.Sprintf(" Signing in failed: %v.", cause)
		failure.Next = "Register a client with the redirect URL " + oauth.DefaultRedirectURL +
			" and give it with --client-id, or " + byHeader
	default:
		failure.Cause += fmt.Sprintf(" Signing in failed: %v.", cause)
		failure.Next = "Try again, or " + byHeader
	}
	return failure
}

func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
