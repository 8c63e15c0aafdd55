package cli

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/zalando/go-keyring"
	"go.uber.org/goleak"

	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
	"mcploupe/teatest/servers/interactive"
)

func TestMain(m *testing.M) {
	faulty.Main()
	interactive.Main()
	keyring.MockInitWithError(errors.New("there is no keyring"))
	_ = flag.Set("test.parallel", "8") // they mostly wait; the command line can say otherwise
	data, err := os.MkdirTemp("", "mcploupe-test-")
	if err != nil {
		panic(err)
	}
	xdg.DataHome, xdg.CacheHome, xdg.ConfigHome, xdg.Home = data, data, data, data
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		_ = os.RemoveAll(data)
		os.Exit(code)
	}))
}

// An outcome is what one command line did.
type outcome struct {
	t           *testing.T
	code        int
	out, errOut string
}

// A shell runs command lines against one server, with folders of its own.
type shell struct {
	t       *testing.T
	ctx     context.Context
	saveDir string
	server  []string
	stdin   string
}

func newShell(t *testing.T, server ...string) *shell {
	return &shell{t: t, ctx: t.Context(), saveDir: t.TempDir(), server: server}
}

func demo(t *testing.T) *shell { return newShell(t, "--demo") }

func stdio(t *testing.T, habits ...string) *shell {
	return newShell(t, append([]string{"--"}, faulty.Command(habits...)...)...)
}

func web(t *testing.T, habits ...string) *shell {
	server := httptest.NewServer(faulty.New(habits...))
	t.Cleanup(server.Close)
	return newShell(t, "--url", server.URL)
}

// eachTransport runs a test over stdio and both kinds of HTTP response.
func eachTransport(t *testing.T, test func(*testing.T, *shell), habits ...string) {
	withEvents := func(t *testing.T, habits ...string) *shell {
		return web(t, slices.Concat(habits, []string{"-events"})...)
	}
	for name, start := range map[string]func(*testing.T, ...string) *shell{
		"stdio": stdio, "JSON": web, "events": withEvents,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start(t, habits...))
		})
	}
}

func (s *shell) run(args ...string) outcome {
	var out, errOut bytes.Buffer
	code := Run(s.ctx, slices.Concat(args, []string{"--save-dir", s.saveDir}, s.server),
		Streams{strings.NewReader(s.stdin), &out, &errOut})
	return outcome{s.t, code, out.String(), errOut.String()}
}

func (o outcome) exits(code int) outcome {
	o.t.Helper()
	if o.code != code {
		o.t.Fatalf("exit %d, want %d\nstdout: %.2000s\nstderr: %s", o.code, code, o.out, o.errOut)
	}
	return o
}

func (o outcome) has(stream, text string, parts []string) outcome {
	o.t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			o.t.Fatalf("%s lacks %q, in order:\n%.2000s", stream, part, text)
		}
	}
	return o
}

// prints checks that stdout has the parts, in order.
func (o outcome) prints(parts ...string) outcome {
	o.t.Helper()
	return o.has("stdout", o.out, parts)
}

// says checks that stderr has the parts, in order.
func (o outcome) says(parts ...string) outcome {
	o.t.Helper()
	return o.has("stderr", o.errOut, parts)
}

func (o outcome) json() jsondoc.Value {
	o.t.Helper()
	value, err := jsondoc.Parse([]byte(o.out))
	if err != nil {
		o.t.Fatalf("%v in %.2000s", err, o.out)
	}
	return value
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
