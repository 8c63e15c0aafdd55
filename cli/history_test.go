package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcploupe/app"
	"mcploupe/mcpconn"
	"mcploupe/persist/folders"
	"mcploupe/result/jsondoc"
	"mcploupe/teatest/servers/faulty"
)

const loginSchema = `{"properties":{"user":{"type":"string"},"pin":{"type":"string","format":"password"},` +
	`"more":{"properties":{"k":{"writeOnly":true}}}}}`

func TestHistory(t *testing.T) {
	s := stdio(t, "-schema", loginSchema, "-generated=1")
	count := func() int { return len(s.run("history", "--json").exits(0).json().Get("history").List()) }
	s.run("call", "echo", "user=a", "--no-history").exits(0)
	s.run("call", "echo", "user=b", `pin=hunter"é2`, `more={"k":98765}`, "api_key=sk-12345").exits(0).prints("hunter")
	s.run("read", "test://nowhere").exits(1)
	s.run("history").exits(0).
		prints("ok", "echo", `{"user":"b","pin":"***","more":{"k":"***"},"api_key":"***"}`, "failed", "test://nowhere")
	if count() != 2 {
		t.Errorf("%d records", count())
	}
	err := filepath.WalkDir(folders.Data(), func(path string, entry fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		for _, secret := range []string{"hunter", "98765", "sk-12345"} {
			if !entry.IsDir() && strings.Contains(string(content), secret) {
				t.Errorf("%s has %s", path, content)
			}
		}
		return nil
	})
	s.run("history", "clear").exits(0)
	if count() != 0 || err != nil {
		t.Errorf("%d records after clearing, %v", count(), err)
	}
}

func TestRunningASavedCall(t *testing.T) {
	target := mcpconn.Target{Command: faulty.Command("-schema", loginSchema), Env: []string{"SOME_KEY=secret"}}
	entry := &app.Entry{
		Key: app.Key{Kind: app.Tool, ID: "echo"}, Name: "echo",
		Definition: jsondoc.MustParse(`{"inputSchema":` + loginSchema + `}`),
	}
	err := app.NewClient(app.Config{Target: target, DataDir: folders.Data()}).
		SaveCall("Login", entry, jsondoc.MustParse(`{"user":"a","pin":"1234"}`), nil, false)
	if err != nil {
		t.Fatal(err)
	}
	s := newShell(t)
	s.run("run").exits(0).prints("login", "echo", `{"user":"a","pin":"***"}`)
	s.run("run", "login").exits(2).says("--env SOME_KEY=")
	s.run("run", "login", "--env", "SOME_KEY=x").exits(2).says("pin was not saved")
	s.run("run", "login", "pin=0042", "--env", "SOME_KEY=x").exits(0).prints(`got {"user":"a","pin":"0042"}`)
	stdio(t, "-schema", loginSchema).run("run", "login", "user=b", "pin=1").exits(0).
		prints(`got {"user":"b","pin":"1"}`)
	s.run("run", "login", "--forget").exits(0)
	s.run("run", "login").exits(2).says("no call is saved")
	s.run("run", "../x").exits(2).says("name is up to 60 letters")
}

func TestASavedCallKeepsNoSecretAndTakesEachAgain(t *testing.T) {
	const input = `{"properties":{"db":{"properties":{"host":{},"password":{"type":"string"}}}}}`
	entry := &app.Entry{
		Key: app.Key{Kind: app.Tool, ID: "echo"}, Name: "echo",
		Definition: jsondoc.MustParse(`{"inputSchema":` + input + `}`),
	}
	address, _ := mcpconn.ParseURL("https://me:hunter2@example.test/mcp?token=hunter2")
	for _, target := range []mcpconn.Target{
		{URL: address}, {
			Command: []string{
				"srv", "--api-key", "hunter2", "postgres://me:hunter2@db/x", "--header",
				"Authorization: Bearer hunter2",
			},
		},
	} {
		err := app.NewClient(app.Config{Target: target, DataDir: folders.Data()}).
			SaveCall("db", entry, jsondoc.MustParse(`{"db":{"host":"h","password":"hunter2"}}`), nil, true)
		if err != nil {
			t.Fatal(err)
		}
		stored, _ := os.ReadFile(filepath.Join(folders.Data(), "calls", "db.json"))
		if strings.Contains(string(stored), "hunter2") || len(stored) == 0 {
			t.Errorf("stored %s", stored)
		}
		newShell(t).run("run", "db").exits(2).says("name the server")
	}
	s := stdio(t, "-schema", input)
	s.run("run", "db").exits(2).says("db.password=VALUE")
	s.run("run", "db", "db.password=007").exits(0).prints(`got {"db":{"host":"h","password":"007"}}`)
	s.run("run", "db", "--args", `{"db":{"password":"x"}}`).exits(0).prints(`got {"db":{"host":"h","password":"x"}}`)
	s.run("run", "db", "--args", `{"db":{"host":"i"}}`).exits(0).prints(`got {"db":{"host":"i"}}`)
	s.run("run", "db", "--forget").exits(0)
}
