package mcpconn

import (
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcploupe/mcpconn/oauth"
	"mcploupe/result"
)

const firstRelisten, lastRelisten = time.Second, 30 * time.Second

// followChanges has the SDK report changes, for which it also subscribes.
func followChanges(options *mcp.ClientOptions, onChange func(Change)) {
	options.ToolListChangedHandler = func(context.Context, *mcp.ToolListChangedRequest) {
		onChange(Change{List: Tools})
	}
	options.PromptListChangedHandler = func(context.Context, *mcp.PromptListChangedRequest) {
		onChange(Change{List: Prompts})
	}
	options.ResourceListChangedHandler = func(context.Context, *mcp.ResourceListChangedRequest) {
		onChange(Change{List: Resources})
		onChange(Change{List: Templates})
	}
	options.ResourceUpdatedHandler = func(_ context.Context, request *mcp.ResourceUpdatedNotificationRequest) {
		onChange(Change{URI: request.Params.URI})
	}
}

// keepListening opens a subscription again when it has ended, which the SDK does not.
func (c *Conn) keepListening(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method != "subscriptions/listen" {
			return next(ctx, method, request)
		}
		for delay := firstRelisten; ; delay = min(2*delay, lastRelisten) {
			began := time.Now()
			answer, err := next(oauth.InBackground(ctx), method, request)
			if time.Since(began) > lastRelisten {
				delay = firstRelisten
			}
			refusal, _ := errors.AsType[*jsonrpc.Error](err)
			if refusal != nil && refusal.Code == codeMethodNotFound || c.Err() != nil || await(ctx.Done(), delay) {
				return answer, err
			}
			c.reportMissed(request.GetParams().(*mcp.SubscriptionsListenParams).Notifications)
		}
	}
}

// catchUp reports a watched resource once its stream is open. The SDK's Subscribe returns before that, and an
// update in between would never be heard of.
func (c *Conn) catchUp(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		opened, _ := request.GetParams().(*mcp.SubscriptionsAcknowledgedParams)
		if opened != nil && c.options.OnChange != nil {
			c.reportMissed(&mcp.NotificationSubscriptions{
				ResourceSubscriptions: opened.Notifications.ResourceSubscriptions,
			})
		}
		return next(ctx, method, request)
	}
}

// reportMissed reports all that a subscription is for, since nothing is known of the time without it.
func (c *Conn) reportMissed(wanted *mcp.NotificationSubscriptions) {
	for list, isWanted := range map[List]bool{
		Tools:     wanted.ToolsListChanged,
		Prompts:   wanted.PromptsListChanged,
		Resources: wanted.ResourcesListChanged,
		Templates: wanted.ResourcesListChanged,
	} {
		if isWanted {
			c.options.OnChange(Change{List: list})
		}
	}
	for _, uri := range wanted.ResourceSubscriptions {
		c.options.OnChange(Change{URI: uri})
	}
}

// Subscribe asks to be told, or no longer to be told, of a resource's updates. It needs Options.OnChange.
func (c *Conn) Subscribe(ctx context.Context, uri string, on bool) error {
	switch {
	case !c.capabilities.Get("resources").Get("subscribe").IsTrue():
		return &result.Failure{Cause: "The server does not offer subscriptions to resources."}
	case c.isModern() && on: // in the later era these only start and stop a stream
		return c.session.Subscribe(ctx, &mcp.SubscribeParams{URI: uri})
	case c.isModern():
		return c.session.Unsubscribe(ctx, &mcp.UnsubscribeParams{URI: uri})
	}
	_, err := c.exchange(ctx, "the subscription", func(ctx context.Context, meta mcp.Meta) error {
		if on {
			return c.session.Subscribe(ctx, &mcp.SubscribeParams{Meta: meta, URI: uri})
		}
		return c.session.Unsubscribe(ctx, &mcp.UnsubscribeParams{Meta: meta, URI: uri})
	})
	return err
}

func (c *Conn) wantsMessages() bool {
	return c.options.WantsMessages && c.capabilities.Get("logging").Exists()
}

// askForMessages is for the earlier era. In the later one, each request asks.
func (c *Conn) askForMessages(ctx context.Context) {
	if !c.wantsMessages() || c.isModern() {
		return
	}
	ctx, cancel := context.WithTimeout(oauth.InBackground(ctx), time.Second)
	defer cancel()
	_, _ = c.exchange(ctx, "the log level", func(ctx context.Context, meta mcp.Meta) error { // the log has any refusal
		//nolint:staticcheck // deprecated, but in the protocol and in use
		return c.session.SetLoggingLevel(ctx, &mcp.SetLoggingLevelParams{Meta: meta, Level: "debug"})
	})
}
