package workspace

import (
	"mcploupe/app/invoke"
	"mcploupe/app/task"
)

const rereadSlot task.Slot = "reread"

// Watches are the resources whose updates are followed. They outlive the connection.
type Watches struct {
	*core
	connection *Connection
	// isStale has each watched URI, and whether it has changed since it was read.
	isStale map[string]bool
}

// Has reports whether a resource is watched.
func (ws *Watches) Has(uri string) bool {
	_, isWatched := ws.isStale[uri]
	return isWatched
}

// Toggle starts or stops watching a resource. It needs a session.
func (ws *Watches) Toggle(uri string) {
	if ws.Has(uri) {
		delete(ws.isStale, uri)
	} else {
		ws.isStale[uri] = false
	}
	ws.subscribe(uri, ws.Has(uri))
}

// MarkStale says that a resource must be read again, if it is watched.
func (ws *Watches) MarkStale(uri string) {
	if ws.Has(uri) {
		ws.isStale[uri] = true
	}
}

func (ws *Watches) resubscribe() {
	for uri := range ws.isStale {
		ws.subscribe(uri, true)
	}
}

func (ws *Watches) subscribe(uri string, on bool) {
	session := ws.connection.Session()
	ws.tasks.Go(task.Slot("watch "+uri), func(t *task.Task) {
		err := session.Watch(t, uri, on)
		t.Post(func() {
			switch {
			case !on:
			case err != nil:
				delete(ws.isStale, uri)
				ws.warn("It cannot be watched. " + err.Error())
			default: // it may have changed since it was read
				ws.MarkStale(uri)
			}
		})
	})
}

// RereadIfStale sends the call that reads a resource if that has changed, one at a time, and passes on the
// new reading.
func (ws *Watches) RereadIfStale(uri string, call invoke.Call, use func(*Run)) {
	session := ws.connection.Session()
	if session == nil || !ws.isStale[uri] || ws.tasks.Busy(rereadSlot) {
		return
	}
	ws.isStale[uri] = false
	call.SkipsValidation = true // it has been sent before
	ws.tasks.Go(rereadSlot, func(t *task.Task) {
		exchange := invoke.Send(t, session, call, nil)
		invoke.KeepInRecording(ws.Client, exchange)
		t.Post(func() { use(Finished(exchange, session)) })
	})
}
