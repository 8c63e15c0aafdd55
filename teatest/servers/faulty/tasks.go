package faulty

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
)

// jobs is the tool job, which runs as a task in the form that the protocol has. Its argument
// ends says how: with a blob, or by "failing", "asking" or "never".
type jobs struct {
	mu     sync.Mutex
	ends   string
	polls  int
	answer json.RawMessage
}

const (
	jobID   = "job ü1"
	jobTool = `{"name":"job","execution":{"taskSupport":"required"},"inputSchema":{"type":"object",` +
		`"properties":{"ends":{"type":"string"}}}}`
	jobResult = `{"content":[{"type":"text","text":%s},{"type":"resource","resource":{"uri":"job://out.bin",` +
		`"blob":"AAEC/w=="}}]}`
	jobError = `{"code":-32000,"message":"the roaster caught fire"}`
)

func (j *jobs) state(status, more string) string {
	return fmt.Sprintf(
		`{"taskId":%q,"status":%q,"statusMessage":"roasting batch %d","pollInterval":60,"pollIntervalMs":60%s}`, jobID,
		status, j.polls, more)
}

func (j *jobs) status() string {
	switch {
	case j.polls < 3 || j.ends == "never":
		return "working"
	case j.ends == "failing":
		return "failed"
	case j.ends == "asking" && j.answer == nil:
		return "input_required"
	}
	return "completed"
}

func (j *jobs) handle(r *request, isModern bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	outcome := fmt.Sprintf(jobResult, quoted("roasted"+string(j.answer)))
	switch {
	case r.Method == "tools/call":
		var args struct{ Ends string }
		_ = json.Unmarshal(r.Params.Arguments, &args) // without it, the job succeeds
		j.ends, j.polls, j.answer = args.Ends, 0, nil
		if isModern {
			r.reply("%s", j.state("working", `,"resultType":"task"`))
		} else if r.Params.Task != nil {
			r.reply(`{"task":%s}`, j.state("working", ""))
		} else {
			r.refuse(-32601, "it runs only as a task")
		}
	case r.Params.TaskID != jobID, r.header != nil && isModern && r.header.Get("Mcp-Name") != "=?base64?am9iIMO8MQ==?=":
		r.refuse(-32602, "no such task")
	case r.Method == "tasks/get":
		j.polls++
		more := map[string]string{
			"completed": `,"result":` + outcome, "failed": `,"error":` + jobError,
			"input_required": `,"inputRequests":{"k":{"method":"elicitation/create","params":{"message":"How ` +
				`dark?","requestedSchema":{"properties":{"level":{"type":"integer"}}}}}}`,
		}[j.status()]
		inline := ""
		if isModern {
			inline = more
		}
		r.reply("%s", j.state(j.status(), inline))
	case r.Method == "tasks/update":
		j.answer = r.Params.InputResponses
		r.reply("{}")
	case r.Method == "tasks/cancel":
		fmt.Fprintln(os.Stderr, "task told to stop")
		r.reply("%s", j.state("cancelled", ""))
	case strings.HasPrefix(j.ends, "fail"):
		r.sendText(`{"jsonrpc":"2.0","id":%s,"error":%s}`, r.ID, jobError)
	default:
		r.reply("%s", outcome)
	}
}
