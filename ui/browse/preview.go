package browse

import (
	"time"

	"mcploupe/app"
	"mcploupe/app/task"
	"mcploupe/app/workspace"
	"mcploupe/result"
	"mcploupe/ui/pane"
)

const (
	restSlot task.Slot = "rest"
	// restTime is how long the cursor stays on a resource before it is read. Key repeat is faster.
	restTime = 120 * time.Millisecond
	// maxPreviewSize is the most that is read without being asked.
	maxPreviewSize = 8 << 20
)

// previewSoon reads a resource if the cursor stays on it. The entry may be nil.
func previewSoon(host *pane.Host, entry *app.Entry) {
	if !wantsPreview(host, entry) || host.Tasks.Busy(restSlot) {
		return
	}
	host.Tasks.After(restSlot, restTime, func() {
		if !wantsPreview(host, entry) {
			return
		}
		host.Workspace.Sender.Preview(entry, workspace.PreviewLimit{
			Bytes: max(maxPreviewSize, 2*entry.Size), // base64 makes a declared size larger
			Failure: &result.Failure{
				Kind:  result.Cancelled,
				Cause: "The preview stopped at 8 MiB.",
				Next:  "Press " + host.Keys.Key("open") + " to read all of it.",
			},
		})
	})
}

func wantsPreview(host *pane.Host, entry *app.Entry) bool {
	if entry == nil || entry.Kind != app.Resource || entry.Size > maxPreviewSize || host.Preferences.ReadsOnlyOnEnter {
		return false
	}
	return host.Workspace.Connection.Session() != nil && host.Workspace.Runs.Latest(entry.Key) == nil
}
