//go:build unix

package teatest

import (
	"path/filepath"
	"testing"

	"mcploupe/teatest/servers/interactive"
)

func TestASubcommandAsksOnItsTerminal(t *testing.T) {
	t.Parallel()
	call := func(args ...string) *process {
		return onTerminal(t, binary(t, append(append(append([]string{"call"}, args...), "--graphics", "none", "--"),
			interactive.Command()...)...))
	}
	p := call("order")
	p.See("What will it be", `Answer\?`).Press("y", "enter").See(`size \*:`).Press("0", "enter").See("at least 1").
		Press("4", "enter")
	p.See(`2\) dark`, `blend \[house\]:`).Press("2", "enter").See(`heard .*"blend":"dark","size":4`)
	p.exitsWith(0)

	p = call("caption")
	p.See("Caption this", `sampling-\w+\.png`).Press("y", "enter").See(`reply \*:`).Press("A cup", "enter").
		See(`heard .*"A cup"`)
	p.exitsWith(0)

	p = call("pay", "url=https://xn--pple-43d.example/a")
	p.See("may be made to look like another", `Open it\?`).Press("n", "enter").See(`heard .*"decline"`)
	p.exitsWith(0)

	p = call("order")
	p.See(`Answer\?`).Press("\x03")
	p.exitsWith(130)
}

func TestASecretInputIsNotEchoed(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "servers.json")
	writeFile(t, file, content(`{"inputs":[{"id":"k","password":true}],"servers":{"s":{"command":"sh","args":["-c",`+
		`"echo got $0 >&2","${input:k}"]}}}`))
	p := onTerminal(t, binary(t, "list", "--config", file))
	p.See("k:").Until("echo is off", p.hasChangedMode).Press("hunter22", "enter").See(`got \*\*\*`, "!hunter22")
	p.exitsWith(3)

	p = onTerminal(t, binary(t, "list", "--config", file))
	p.See("k:").Until("echo is off", p.hasChangedMode).Press("\x03")
	p.exitsWith(130)
}

func TestSwitchingEndsTheServerAndThePickerCanBeQuit(t *testing.T) {
	t.Parallel()
	server, isRunning := wrappedServer(t)
	p := onTerminal(t, binary(t, server...))
	p.See("read number 1").Press("@", "demo", "enter").See("built in", "● connected")
	p.Until("the first server has ended", func() bool { return !isRunning() })
	p = onTerminal(t, binary(t))
	p.See("─ Servers ─", "ctrl\\+c quit").Press("esc").See("─ Servers ─").Press("ctrl+c")
	p.exitsWith(0)
}
