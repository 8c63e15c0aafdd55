//go:build npm && unix

package teatest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mcploupe/mcpconn"
)

// everything returns server-everything, started if it is to be reached over HTTP.
func everything(t *testing.T, transport, path string) mcpconn.Target {
	target := reference(t, "everything", transport)
	if path == "" {
		return target
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().(*net.TCPAddr)
	_ = free.Close()
	server := exec.Command(target.Command[0], transport)
	server.Env = []string{"PATH=" + os.Getenv("PATH"), fmt.Sprint("PORT=", address.Port)}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	NewScreen(t, 1, 1).Until("the server listens", func() bool {
		connection, err := net.Dial("tcp", address.String())
		return err == nil && connection.Close() == nil
	})
	url, _ := mcpconn.ParseURL("http://" + address.String() + path)
	return mcpconn.Target{URL: url}
}

// A step opens an entry, presses keys, and sees patterns. The key ? waits for a question.
type step struct {
	entry string
	keys  []string
	sees  []string
}

func stepOf(entry, keys string, sees ...string) step { return step{entry, strings.Fields(keys), sees} }

var everythingSteps = []step{
	stepOf("architecture.md", "", "Architecture"), stepOf("extension.md", "", "Extension Points"),
	stepOf("features.md", "", "Features"),
	stepOf("how-it-works.md", "", "How It Works"), stepOf("instructions.md", "", "Server Instructions"),
	stepOf("startup.md", "", "Startup Process"),
	stepOf("structure.md", "", "Project Structure"),
	stepOf("Dynamic Text Resource", "2 enter", "Resource 2: This is a plaintext"),
	stepOf("Dynamic Blob Resource", "3 enter", `\(Blob\)`, "Resource 3"),
	stepOf("simple-prompt", "enter", "without arguments"),
	stepOf("args-prompt", "Oslo ctrl+r", "weather in Oslo"),
	stepOf("completable-prompt", "Sales tab Eve ctrl+r", "promote Eve"),
	stepOf("resource-prompt", "Blob tab 1 ctrl+r", `\(Resource\)`, "Resource 1"),
	stepOf("echo", "hello enter", "Echo: hello"),
	stepOf("get-annotated-message", "s tab t ctrl+r", "completed successfully", `\(Image\)`),
	stepOf("get-env", "enter", `Content 0`, " │ "),
	stepOf("get-resource-links", "ctrl+r", "Resource link"),
	stepOf("get-resource-reference", "ctrl+r", `\(Resource\)`),
	stepOf("get-structured-content", "space enter", "StructuredContent", `temperature │ \d+`),
	stepOf("get-sum", "2 tab 3 enter", "2 and 3 is 5"),
	stepOf("get-tiny-image", "enter", `get-tiny-image-\w+\.png`, "▀▀▀"),
	stepOf("gzip-file-as-resource", "hello.gz tab data:text/plain,hello ctrl+r", "Resource link"),
	stepOf("trigger-long-running-operation", "1 tab 2 enter", "operation completed"),
	stepOf("get-roots-list", "enter", "file:///"),
	stepOf("trigger-elicitation-request", "enter ? Ada ctrl+r", "provided the requested information", "Name: Ada"),
	stepOf("trigger-url-elicitation", "https://a.example/b ctrl+r ? o", "Content 0", "accept"),
	stepOf("trigger-sampling-request", "Hello ctrl+r ? Greetings enter", "sampling result", "Greetings"),
	stepOf("simulate-research-query", "python tab t ctrl+r ? space ctrl+r", "Research Report"),
	stepOf("toggle-simulated-logging", "enter", "Started simulated"),
	stepOf("toggle-subscriber-updates", "enter", "Started simulated"),
}

func TestAllOfServerEverything(t *testing.T) {
	for transport, path := range map[string]string{"stdio": "", "sse": "/sse", "streamableHttp": "/mcp"} {
		t.Run(transport, func(t *testing.T) {
			s := newSetup(t, everything(t, transport, path))
			s.config.Roots = []string{t.TempDir()}
			j := s.launch(t)
			j.See(`Resources 7\+2`, "Tools 17", "Prompts 4", "Content 0").Press("w").See("◉ watching")
			if len(everythingSteps) != 7+2+17+4 {
				t.Fatal("an entry has no step")
			}
			for _, step := range everythingSteps {
				j.Open(step.entry)
				for _, key := range step.keys {
					if key == "?" {
						j.asked()
					} else {
						j.Press(key)
					}
				}
				name := regexp.QuoteMeta(step.entry)
				if len(step.entry) > 28 { // the list shows both ends of a long name
					name = step.entry[:12] + `\S*…\S*` + step.entry[len(step.entry)-12:]
				}
				j.See(append(step.sees, "!"+base64Run.String(), `› `+name+`.*[✓◉] │`)...)
			}
			j.See(`Resources 8\+2`).Press("5", "/", "updated", "enter").
				See("notifications/resources/updated demo://resource/static/document/architecture.md")
			j.Press("esc", "/", "message", "enter").See(`message +\w+`)
		})
	}
}

func TestConformance(t *testing.T) {
	client := filepath.Join(t.TempDir(), "conformance")
	if output, err := exec.Command("go", "build", "-o", client, "../tools/conformance").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	suite, _ := filepath.Abs(filepath.Join("npm", "node_modules", ".bin", "conformance"))
	for revision, required := range map[string]int{"2025-11-25": 18, "2026-07-28": 32} {
		command := exec.Command(suite, "client", "--command", client, "--requirements", revision)
		command.Dir = t.TempDir()
		output, err := command.CombinedOutput()
		_, summary, _ := strings.Cut(string(output), "SUITE SUMMARY")
		if passed := strings.Count(summary, "\n✓") - strings.Count(summary, "\n  ✓"); err != nil || passed != required {
			t.Errorf("%s: %d of %d scenarios, %v\n%s", revision, passed, required, err,
				output[max(0, len(output)-8000):])
		}
	}
}
