package cli

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/result"
)

const keyA, keyB, keyC = "Qm7vX2pLr9Tz4Kd8Wn3Ys6Hb", "Zt5Jc8Nw2Rf6Vq9Lx3Mg7Pk4", "Hs4Bd9Ty6Ce2Uw8Gn5Aj3Xr7"

func TestSecretsReachNothingThatIsStored(t *testing.T) {
	home := ownFolders(t)
	t.Setenv("SHOP_API_KEY", keyA)
	path := filepath.Join(home, "r.loupe")
	s := stdio(t, "-folder", folderOf(t, map[string]string{
		"a.text": "It is " + keyA, "b.text": `{"access_token":"` + keyB + `"}`,
		"c.json": `{"refresh_token":"` + keyC + `"}`,
	}))
	s.run("check", "--record", path, "--report", home+"/report", "--junit", home+"/junit", "--save-baseline",
		home+"/kept").
		exits(0).prints("3 secrets masked").says("Masked 3 secrets in the recording")
	s.run("read", "test://file/b.text").exits(0).prints(keyB)
	s.run("call", "echo", "--record", path, "--args",
		`{"headers":{"Cookie":"id=`+keyB+`"},"dsn":"postgres://u:`+keyC+`@db/app"}`).exits(0)
	text := allText(t, home)
	if strings.Contains(text, keyA) || strings.Contains(text, keyB) || strings.Contains(text, keyC) {
		t.Errorf("the files have %s", text)
	}
	if !strings.Contains(text, "postgres://u:***@db/app") || !strings.Contains(text, "Masked 3 secrets as ***") {
		t.Errorf("the files have %s", text)
	}
	newShell(t, "--replay", path).run("read", "test://file/b.text").exits(0).says("1 secret in this was masked")
}

func TestMaskingBreaksNoLookUp(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	live := stdio(t, "-folder",
		folderOf(t, map[string]string{"postgres.text": "postgresql", "echo.text": "x", keyA + ".text": "y"}))
	flags := []string{
		"--record", path, "--env", "PGPASSWORD=postgres", "--env", "DB_PASSWORD=echo", "--env", "API_KEY=" + keyA,
	}
	live.run(append([]string{"check"}, flags...)...).exits(0)
	live.run(append([]string{"call", "echo", "user=postgres"}, flags...)...).exits(0)
	replay := newShell(t, "--replay", path)
	replay.run("read", "test://file/postgres.text").exits(0).prints("postgresql")
	replay.run("read", "test://file/"+keyA+".text").exits(0).prints("y")
	replay.run("call", "echo", "user=postgres").exits(0).prints(`got {"user":"postgres"}`)
	replay.run("check", "--strict").exits(0).prints("3 checked")
}

func TestAReplayNeverGivesAnotherCallsAnswer(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "r")
	counting, replay := web(t, "-tally"), newShell(t, "--replay", path)
	for _, pair := range []string{
		"token=ETH", "token=USDC", "api_key=" + keyA, "api_key=" + keyB, "password=one1", "password=two2",
	} {
		counting.run("call", "tally", pair, "--record", path).exits(0)
	}
	replay.run("call", "tally", "token=ETH").exits(0).prints("call number 1")
	replay.run("call", "tally", "token=DOGE").exits(1).says("not in this recording")
	replay.run("call", "tally", "api_key="+keyA).exits(0).prints("call number 3")
	replay.run("call", "tally", "api_key="+keyC).exits(1).says("differs from it only in a secret")
	counting.run("call", "tally", "token="+keyA, "--record", path+"2").exits(0)
	newShell(t, "--replay", path+"2").run("call", "tally", "token=DOGE").exits(1).says("not in this recording")
	replay.run("call", "tally", "api_key=***").exits(1).says("differ only in a secret")
	replay.run("call", "tally", "password=one1").exits(1).says("differ only in a secret")

	counting.run("call", "tally", "pin=1", "password=one1", "--record", path).exits(0)
	replay.run("call", "tally", "pin=1", "password=***").exits(0).prints("call number 8").
		says("may be the answer for another")
	if text := read(t, path); strings.Count(text, "requestSha256") != 2 {
		t.Errorf("a secret that can be guessed has a hash: %s", text)
	}
}

func TestNoServerInheritsTheClientSecret(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh")
	}
	t.Setenv(mcpconn.ClientSecretVariable, keyA)
	newShell(t, "--", "sh", "-c", `echo "it is ${MCPLOUPE_CLIENT_SECRET-not set}" >&2`).run("list").exits(3).
		says("it is not set")
}

func TestAVerdictDoesNotDependOnWhichSecretsAreKnown(t *testing.T) {
	ownFolders(t)
	s := stdio(t, "-folder", folderOf(t, map[string]string{"a.text": "db shopdb_2024 at postgres://app:pw99word@db"}))
	sum := s.run("check", "--json").exits(0).json().At("items[0].sha256").Str()
	if err := app.Verdicts(folders.Data()).Put(sum, result.Verdict{Mark: result.Bad, Note: "wrong"}); err != nil {
		t.Fatal(err)
	}
	s.run("check", "--env", "PASSWORD=shopdb_2024").exits(1).prints("marked-bad", "wrong")
}
