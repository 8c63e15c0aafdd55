package faulty

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
)

// Controls is text that would retitle the window, fill the clipboard, clear the screen and reverse a line.
const Controls = "start\x1b]0;hijacked\x07\x1b]52;c;eA==\x07\x1b[2J\u009b31m\u202e\rend"

func (s *Server) listTools(r *request) {
	tools := []string{
		`{"name":"echo","description":"Returns its arguments as they arrived.","inputSchema":` +
			strings.ReplaceAll(s.schema, "\n", "") + `}`,
		`{"name":"answer","description":"Returns result.","inputSchema":{"type":"object",` +
			`"properties":{"result":{"type":"string"}}}}`,
		`{"name":"emit","description":"Sends text, with $ID replaced.","inputSchema":{"type":"object",` +
			`"properties":{"text":{"type":"string"}}}}`,
		`{"name":"steps","description":"Reports progress every 50 ms.","inputSchema":{"type":"object",` +
			`"properties":{"count":{"type":"integer"}}}}`,
		`{"name":"rows","description":"Returns a table.","inputSchema":{"type":"object",` +
			`"properties":{"count":{"type":"integer"}}}}`,
		`{"name":"held","description":"Answers after release, even if cancelled.","inputSchema":{"type":"object"}}`,
		`{"name":"release","inputSchema":{"type":"object"}}`,
		`{"name":"crash","inputSchema":{"type":"object"}}`,
		`{"name":` + quoted("x"+Controls) + `,"description":` + quoted(Controls) + `,"inputSchema":{"type":"object"}}`,
	}
	if s.hasTasks {
		tools = append(tools, jobTool)
	}
	if s.hasTally {
		tools = append(tools, `{"name":"tally","inputSchema":{"type":"object"}}`,
			`{"name":"flood","inputSchema":{"type":"object","properties":{"count":{"type":"integer"}}}}`)
	}
	r.reply(`{"tools":[%s]}`, strings.Join(tools, ","))
}

func (s *Server) callTool(r *request) {
	var args struct {
		Result, Text string
		Count        int
	}
	_ = json.Unmarshal(r.Params.Arguments, &args) // echo takes anything
	say := func(text string) { r.reply(`{"content":[{"type":"text","text":%s}]}`, quoted(text)) }
	switch r.Params.Name {
	case "echo":
		if args.Result != "" { // so that a schema's default can hold a whole result
			r.reply("%s", args.Result)
			return
		}
		say("got " + string(r.Params.Arguments))
	case "answer":
		r.reply("%s", args.Result)
	case "emit":
		r.sendText("%s", strings.ReplaceAll(args.Text, "$ID", string(r.ID)))
	case "steps":
		for step := range args.Count {
			if token := r.Params.Meta.ProgressToken; token != nil {
				r.sendText(`{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,`+
					`"progress":%d,"total":%d,"message":"on step %d"}}`,
					token, step, args.Count, step+1)
			}
			select {
			case <-s.cancellation(r.ID):
				fmt.Fprintln(os.Stderr, "told to stop")
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
		say("all steps done")
	case "rows":
		r.reply(`{"content":[],"structuredContent":{"items":%s}}`, Rows(args.Count))
	case "tally":
		say(fmt.Sprintf("call number %d", s.calls.Add(1)))
	case "flood": // count of each: changes, log messages, progress, lines of stderr and stray lines
		for n := range args.Count {
			r.sendText(`{"jsonrpc":"2.0","method":"notifications/resources/list_changed"}`)
			r.sendText(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"line %d"}}`,
				n)
			r.sendText(
				`{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":%d}}`,
				r.Params.Meta.ProgressToken, n)
			r.sendText("stray %d", n)
			fmt.Fprintln(os.Stderr, strings.Repeat("noise ", 50), n)
		}
		say("the flood is over")
	case "held":
		<-s.gate
		say("late answer")
	case "release":
		close(s.gate)
		say("released")
	case "crash":
		fmt.Fprintln(os.Stderr, "panic: out of beans", Controls)
		os.Exit(7)
	case "x" + Controls:
		say(Controls)
	default:
		r.refuse(-32602, "unknown tool "+r.Params.Name)
	}
}

// Rows returns a JSON list of objects whose prices are not in order.
func Rows(count int) string {
	rows := make([]string, count)
	for i := range rows {
		rows[i] = fmt.Sprintf(
			`{"n":%d,"label":"item %d","price":%d.%02d,"stock":{"shelf":"s%d","low":%t},"tags":["a","b"]}`, i, i,
			i*7907%9973, i%100, i%5, i%4 == 0)
	}
	return "[" + strings.Join(rows, ",") + "]"
}
