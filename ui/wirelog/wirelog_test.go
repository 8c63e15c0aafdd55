package wirelog_test

import (
	"strings"
	"testing"

	"mcploupe/mcpconn"
	"mcploupe/mcpconn/wire"
	"mcploupe/teatest/rig"
	"mcploupe/ui/wirelog"
)

func shows(r *rig.Rig, has, lacks string) *rig.Rig {
	return r.Until(func() bool { return strings.Contains(r.Text(), has) && !strings.Contains(r.Text(), lacks) })
}

func TestTheLogFollowsFiltersAndOpens(t *testing.T) {
	t.Parallel()
	r := rig.Mount(t, mcpconn.Target{Demo: true}, wirelog.Section)
	r.Workspace.Client.Log().Add(wire.Stderr, "beans are in")
	r.Workspace.Client.Log().Add(wire.Stderr, "beans are out")
	shows(r, "beans are out", "filter:").Press("/", "BEANS !out", "enter")
	shows(r, "beans are in", "are out").See("!tools/list").Press("yy").HasHandedOver("beans are in")
	r.Press("enter").See("Log › beans are in")
	r.Stack.Back()
	r.Stack.Back()
	shows(r, "beans are out", "filter:")
}
