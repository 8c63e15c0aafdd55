package doc

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// RunTool runs a helper program until it ends or ctx does, and returns what it wrote.
func RunTool(ctx context.Context, input string, name string, args ...string) (stdout []byte, stderr string, err error) {
	var out, diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Stdin = strings.NewReader(input)
	command.Stdout = &out
	command.Stderr = &diagnostics
	command.WaitDelay = time.Second
	err = command.Run()
	if err != nil {
		lastWords := strings.TrimSpace(diagnostics.String())
		lastWords = lastWords[strings.LastIndexByte(lastWords, '\n')+1:]
		if lastWords != "" {
			err = fmt.Errorf("%s says: %.300s", name, lastWords)
		} else {
			err = fmt.Errorf("%s failed: %w", name, err)
		}
	}
	return out.Bytes(), diagnostics.String(), err
}
