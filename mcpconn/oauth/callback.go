package oauth

import (
	"cmp"
	"context"

	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// DefaultRedirectURL is the one to register for a client. If its port is taken, another is used.
const DefaultRedirectURL = "http://127.0.0.1:7627/callback"

// CheckRedirectURL returns an error unless an address is one that a callback can listen on.
func CheckRedirectURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" || parsed.Port() == "" ||
		parsed.Hostname() != "localhost" && !net.ParseIP(parsed.Hostname()).IsLoopback() {
		return fmt.Errorf("the redirect URL must be on this machine and have a port, as %s has", DefaultRedirectURL)
	}
	return nil
}

// A callback is where the browser comes back to.
type callback struct {
	address  *url.URL
	listener net.Listener
}

// listen opens the configured address, or else the last one used, or else any.
func listen(configured string, last *url.URL) (*callback, error) {
	address, err := url.Parse(cmp.Or(configured, DefaultRedirectURL))
	if err != nil {
		return nil, err
	}
	address = cmp.Or(last, address)
	listener, err := net.Listen("tcp", address.Host)
	if err != nil && configured == "" {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
		if err == nil {
			address = &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: address.Path}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the redirect URL cannot be listened on: %w", err)
	}
	return &callback{address, listener}, nil
}

func (c *callback) close() { _ = c.listener.Close() }

// await returns the parameters that the browser comes back with, or that the user pastes.
func (c *callback) await(ctx context.Context, signInAt *url.URL, prompt Prompt) (url.Values, error) {
	isOurs := func(answer url.Values) bool { return answer.Get("state") == signInAt.Query().Get("state") }
	prompting, stop := context.WithCancel(ctx)
	defer stop()
	arrived := make(chan url.Values, 1)
	server := &http.Server{ReadHeaderTimeout: requestTime,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			answer := request.URL.Query()
			if !isOurs(answer) {
				http.Error(w, "This is not the sign-in that mcploupe is waiting for.", http.StatusBadRequest)
				return
			}
			const text = "You can close this tab and go back to mcploupe.\n"
			w.Header().Set("Content-Length", fmt.Sprint(len(text)))
			_, _ = io.WriteString(w, text)
			_ = http.NewResponseController(w).Flush() // before the server is closed
			select {
			case arrived <- answer:
				stop()
			default:
			}
		})}
	go func() { _ = server.Serve(c.listener) }() // it ends with the next line
	defer func() { _ = server.Close() }()

	for complaint := ""; ; complaint = "That is not the whole address that this sign-in ended on. It starts with " +
		c.address.String() {
		pasted, err := prompt(prompting, signInAt.String(), complaint)
		select {
		case answer := <-arrived:
			return answer, nil
		default:
		}
		err = cmp.Or(ctx.Err(), err)
		if err != nil {
			return nil, err
		}
		if address, err := url.Parse(strings.Trim(strings.Join(strings.Fields(pasted), ""), `'"<>`)); err == nil &&
			isOurs(address.Query()) {
			return address.Query(), nil
		}
	}
}
