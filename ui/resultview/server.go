package resultview

import (
	"slices"

	"mcploupe/app"
	"mcploupe/app/describe"
	"mcploupe/app/workspace"
	"mcploupe/render/page"
	"mcploupe/result"
	"mcploupe/ui/pageview"
	"mcploupe/ui/pane"
)

// A serverPane says what is known of the server as a whole.
type serverPane struct{ *pageview.Pane }

var _ pane.Aside = serverPane{}

// Aside implements pane.Aside.
func (serverPane) Aside() {}

// newServerPane takes the address of the request that it is opened over, if there is one.
func newServerPane(host *pane.Host, address string) serverPane {
	state := serverState(host.Workspace)
	view := pageview.NewView(host, "Server", func() page.Page { return describe.Server(state) })
	content := pageview.Content{Title: host.Workspace.Connection.ServerName(), Views: []pageview.View{view}}
	content.Address = address
	return serverPane{pageview.New(host, content)}
}

func serverState(w *workspace.Workspace) describe.ServerState {
	client, swept := w.Client, w.Review.Outcome
	state := describe.ServerState{
		Target:     client.Target(),
		Info:       w.Connection.Info(),
		SaveFolder: client.SaveFolder(),
		Connecting: w.Connection.IsConnecting(),
		Failure:    w.Connection.Failure(),
		Notes:      client.RecordingNotes(),
		Findings:   client.Findings(),
		Changes:    swept.Changes,
	}
	for _, label := range swept.NotRun {
		state.Notes = append(state.Notes, "The baseline's call "+label+" was not run. mcploupe check --call runs it.")
	}
	if client.Config().DataDir == "" {
		state.Notes = append(state.Notes, app.NoHomeNote)
	}
	for kind := range app.KindCount {
		list := w.Lists.Of(kind)
		state.Findings = append(state.Findings, list.Findings...)
		if list.Failure != nil && state.Failure == nil {
			state.ListFailures = append(state.ListFailures, list.Failure)
		}
	}
	for _, finding := range swept.Findings {
		// The sweep counted the stray lines at another time.
		isSame := func(f result.Finding) bool {
			return f == finding || f.Code == finding.Code && f.Code == result.StdoutNoise
		}
		if !slices.ContainsFunc(state.Findings, isSame) {
			state.Findings = append(state.Findings, finding)
		}
	}
	if err := client.RecordingErr(); err != nil {
		state.ListFailures = append(state.ListFailures, &result.Failure{Cause: "Note that " + err.Error() + "."})
	}
	return state
}
