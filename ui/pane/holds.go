package pane

import "mcploupe/app/task"

// A Hold is background work on which the meaning of the next key depends. Keys and clicks wait for it, so
// quick typing does what slow typing would.
type Hold struct {
	Slot task.Slot
	// Stopped is what to say if ctrl+c stops it.
	Stopped string
	// StopsOnEsc is for work that may take long.
	StopsOnEsc bool
}

// Holds are the kinds of such work that there have been.
type Holds map[task.Slot]Hold

// Hold starts work that keys must wait for.
func (h *Host) Hold(hold Hold, work func(*task.Task)) {
	h.Holds[hold.Slot] = hold
	h.Tasks.Go(hold.Slot, work)
}

// Holding returns the work that keys are waiting for, if there is any.
func (h *Host) Holding() (Hold, bool) {
	for slot, hold := range h.Holds {
		if h.Tasks.Busy(slot) {
			return hold, true
		}
	}
	return Hold{}, false
}
