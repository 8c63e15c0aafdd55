package cli

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/adrg/xdg"
	"github.com/zalando/go-keyring"

	"mcploupe/mcpconn"
	"mcploupe/teatest/servers/interactive"
	"mcploupe/teatest/servers/issuer"
)

// A visitor is stderr, and a user who acts on the first address to sign in at that is printed there.
type visitor struct {
	mu      sync.Mutex
	printed bytes.Buffer
	visit   func(address string)
}

var signInAddress = regexp.MustCompile(`http://\S+/authorize\S+\n`)

func (v *visitor) Write(text []byte) (int, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.printed.Write(text)
	if address := signInAddress.Find(text); address != nil {
		go v.visit(strings.TrimSpace(string(address)))
	}
	return len(text), nil
}

// login signs in. paste returns what the user types, if anything, on seeing the address.
func (s *shell) login(paste func(address string) string, args ...string) outcome {
	in, typing := io.Pipe()
	defer func() { _ = typing.Close() }()
	var out bytes.Buffer
	user := &visitor{visit: func(address string) { _, _ = io.WriteString(typing, paste(address)) }}
	code := Run(s.ctx, append(append([]string{"login", "--no-browser"}, args...), s.server...), Streams{in, &out, user})
	http.DefaultClient.CloseIdleConnections()
	return outcome{s.t, code, out.String(), user.printed.String()}
}

func byBrowser(address string) string {
	_ = issuer.Browse(address) // the command says if it never came
	return ""
}

func byPasting(address string) string {
	redirect, _ := issuer.Approve(address)
	return redirect + "\n"
}

// ownFolders gives a test a home of its own, and returns it.
func ownFolders(t *testing.T) string {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	was := [...]string{xdg.Home, xdg.DataHome, xdg.ConfigHome}
	xdg.Home, xdg.DataHome, xdg.ConfigHome = home, filepath.Join(home, "data"), filepath.Join(home, ".config")
	t.Cleanup(func() { xdg.Home, xdg.DataHome, xdg.ConfigHome = was[0], was[1], was[2] })
	for _, name := range []string{"HOME", "AppData", "XDG_CONFIG_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR"} {
		t.Setenv(name, filepath.Join(home, "elsewhere"))
	}
	t.Chdir(t.TempDir())
	return home
}

func useKeyring(t *testing.T) {
	keyring.MockInit()
	t.Cleanup(func() { keyring.MockInitWithError(errors.New("there is no keyring")) })
}

func allText(t *testing.T, folder string) (text string) {
	err := filepath.Walk(folder, func(path string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			content, _ := os.ReadFile(path)
			text += string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func guarded(t *testing.T, path string) (*issuer.Issuer, *shell) {
	authority := issuer.New(t)
	return authority, newShell(t, "--url", listen(t, authority.Guard(interactive.Handler()))+path)
}

func wantGrants(t *testing.T, authority *issuer.Issuer, want string) {
	t.Helper()
	if got := authority.Grants(); got != want {
		t.Fatalf("the grants were %q, want %q", got, want)
	}
}

func TestASignInLastsUntilLogout(t *testing.T) {
	for _, path := range []string{"/mcp", "/sessions", "/sse"} {
		t.Run(path[1:], func(t *testing.T) {
			home := ownFolders(t)
			useKeyring(t)
			authority, s := guarded(t, path)
			s.run("call", "bump").exits(3).says("401", "mcploupe login")
			s.login(byBrowser).exits(0).prints("Signed in", authority.URL, "keyring")
			s.run("call", "bump").exits(0)
			for range 2 { // the second needs the refresh token that the first was given
				authority.Revoke("access")
				said := s.run("call", "bump", "--verbose").exits(0).says("401", "/token").errOut
				if authority.IsIn(said) {
					t.Errorf("a token is in the log:\n%s", said)
				}
			}
			wantGrants(t, authority, "authorization_code read, refresh_token read, refresh_token read")
			if authority.IsIn(allText(t, home)) {
				t.Error("a token is in a file")
			}
			s.run("logout").exits(0).prints("Forgot")
			s.run("call", "bump").exits(3).says("mcploupe login")
			s.run("logout").exits(0).prints("There is no token")
		})
	}
}

func TestSigningInOverSSHAndWithoutAKeyring(t *testing.T) {
	home := ownFolders(t)
	authority, s := guarded(t, "/mcp")
	s.login(byPasting, "--client-id", issuer.ClientID, "--client-secret", issuer.ClientSecret, "--scope", "read extra").
		exits(0).prints(filepath.Join(home, "data", "mcploupe", "secrets"))
	files, _ := filepath.Glob(filepath.Join(home, "data", "mcploupe", "secrets", "*"))
	if info, err := os.Stat(files[0]); err != nil || info.Mode().Perm()&0o077 != 0 && filepath.Separator == '/' {
		t.Errorf("%v, %v", info.Mode(), err)
	}
	s.login(func(address string) string {
		asked, _ := url.Parse(address)
		return "http://127.0.0.1/callback?code=x&state=other\nhttp://127.0.0.1/callback?error=access_denied&state=" +
			asked.Query().Get("state") + "\n"
	}).exits(3).says("not the whole address", "access_denied")
	authority.Revoke("access")
	s.run("call", "bump").exits(0) // a sign-in that fails costs nothing
	wantGrants(t, authority, "authorization_code extra+read, refresh_token extra+read")
	authority.Revoke("")
	s.run("call", "bump").exits(3).says("mcploupe login")
}

func TestATokenIsForOneServer(t *testing.T) {
	ownFolders(t)
	authority, s := guarded(t, "/mcp")
	s.login(byBrowser).exits(0)
	newShell(t, "--url", listen(t, authority.Guard(interactive.Handler()))+"/mcp").run("list").exits(3).says("401")
}

func TestClientCredentialsNeedNoUser(t *testing.T) {
	home := ownFolders(t)
	authority, s := guarded(t, "/mcp")
	s.run("list", "--client-credentials", "--client-id", issuer.ClientID).exits(2).says("client secret")
	s.run("list", "--client-credentials", "--client-id", issuer.ClientID, "--client-secret", "wrong").exits(3).
		says("invalid_grant")
	t.Setenv(mcpconn.ClientSecretVariable, issuer.ClientSecret)
	s.run("call", "bump", "--client-credentials", "--client-id", issuer.ClientID, "--scope", "read", "--scope", "more").
		exits(0).prints("bumped")
	wantGrants(t, authority, "client_credentials more+read")
	if strings.Contains(allText(t, home), issuer.ClientSecret) {
		t.Error("the secret is in a file")
	}
}

func TestAServerWithoutOAuthSaysWhatItWants(t *testing.T) {
	ownFolders(t)
	s := newShell(t, "--url", listen(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "key missing", http.StatusUnauthorized)
	})))
	s.login(byBrowser).exits(3).says("401", "key missing", "offers no OAuth", "--header")
	web(t).login(byBrowser).exits(0).prints("did not ask to sign in")
}

func TestCommandsAtOnceShareOneRefresh(t *testing.T) {
	ownFolders(t)
	authority, s := guarded(t, "/mcp")
	s.login(byBrowser).exits(0)
	authority.Revoke("access")
	outcomes := make([]outcome, 4)
	var running sync.WaitGroup
	for i := range outcomes {
		running.Go(func() { outcomes[i] = s.run("list") })
	}
	running.Wait()
	for _, o := range outcomes {
		o.exits(0)
	}
	wantGrants(t, authority, "authorization_code read, refresh_token read")
}

func TestARefreshUnderWayDoesNotUndoALogout(t *testing.T) {
	home := ownFolders(t)
	authority, s := guarded(t, "/mcp")
	loggedOut := make(chan outcome, 1)
	authority.BeforeRefresh = func() {
		go func() { loggedOut <- s.run("logout") }()
		time.Sleep(200 * time.Millisecond) // time for a logout that does not wait its turn
	}
	s.login(byBrowser).exits(0)
	authority.Revoke("access")
	s.run("call", "bump")
	wantGrants(t, authority, "authorization_code read, refresh_token read")
	(<-loggedOut).exits(0).prints("Forgot")
	if authority.IsIn(allText(t, home)) {
		t.Error("a token is stored again")
	}
}
