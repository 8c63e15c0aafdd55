package mcpconn

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

const generationVariable = "MCPLOUPE_TEST_GENERATION"

func generation(name string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.run=TestEndingAGroupEndsItsOrphans")
	command.Env = append(os.Environ(), generationVariable+"="+name)
	return command
}

// The wrapper has gone before the group is ended, so no tree of processes leads to the orphan.
func TestEndingAGroupEndsItsOrphans(t *testing.T) {
	switch os.Getenv(generationVariable) {
	case "wrapper":
		orphan := generation("orphan")
		orphan.Stdout = os.Stdout
		_ = orphan.Start()
		os.Exit(0)
	case "orphan":
		fmt.Println("running")
		time.Sleep(20 * time.Second)
		fmt.Println("survived")
		os.Exit(0)
	}
	output, input, _ := os.Pipe()
	defer output.Close()
	wrapper := generation("wrapper")
	wrapper.Stdout = input
	started, err := startGroup(wrapper)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = input.Close(), wrapper.Wait()
	lines := bufio.NewReader(output)
	first, _ := lines.ReadString('\n')
	started.end(0)
	if rest, _ := io.ReadAll(lines); first != "running\n" || len(rest) > 0 {
		t.Errorf("the orphan said %q and %q", first, rest)
	}
}
