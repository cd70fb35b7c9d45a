package e2e

import (
	"math/rand/v2"
	"net/http"
	"time"

	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/api"
)

// maxPresses is how often a user presses Go on or Rerun for one errand.
const maxPresses = 2

// pressStop stops the task whose submission is in flight, or else any that is under way.
func (tr *trial) pressStop() {
	var chosen *tasks.Task
	until(tr.t, "a task to stop", func() bool {
		for _, task := range items[tasks.Task](tr.t, tr.rig, "/tasks?limit=30") {
			if !task.Status.Ended() && (chosen == nil || noteOf(task) == tr.office.inFlight()) {
				chosen = &task
			}
		}
		return chosen != nil
	})
	call[tasks.Task](tr.t, tr.rig, http.MethodPost, "/tasks/"+chosen.ID+"/stop", nil)
}

// pressOn does what a user does with an errand that has not succeeded, without a look at the site. It reports whether
// the errand is under way again.
func (w *workload) pressOn(e *errand, random *rand.Rand) bool {
	var task tasks.Task
	if !w.try(http.MethodGet, "/tasks/"+e.taskID, nil, &task) || task.Status == tasks.Done {
		return false
	}
	button := "Go on"
	pressed := false
	if e.kind == asBatch && random.IntN(3) > 0 {
		button = "Rerun"
		pressed = w.try(http.MethodPost, "/batches/"+e.batchID+"/rerun", object{}, nil)
	} else {
		var next tasks.Task
		pressed = w.try(http.MethodPost, "/tasks/"+e.taskID+"/continue", object{}, &next)
		if pressed {
			e.taskID = next.ID
			e.wentOn = true
		}
	}
	if pressed {
		w.locked(func() { w.presses[button]++ })
	}
	return pressed
}

// refuseToSendAgain says no to every question, since the only one in this office is whether to send something again.
func (w *workload) refuseToSendAgain() {
	var pending api.List[ask.Approval]
	w.try(http.MethodGet, "/approvals", nil, &pending)
	for _, approval := range pending.Items {
		if w.try(http.MethodPost, "/approvals/"+approval.ID, object{"approve": false}, nil) {
			w.locked(func() { w.presses["Refuse"]++ })
		}
	}
}

func (w *workload) rowHasEnded(e *errand) bool {
	var rows api.List[workflow.BatchRow]
	if !w.try(http.MethodGet, "/batches/"+e.batchID+"/rows", nil, &rows) {
		return false
	}
	row := rows.Items[0]
	e.taskID = row.TaskID
	return row.State != workflow.Queued && row.State != workflow.RowRunning
}

// strike injects a fault. In flight, the site has a submission whose answer it keeps until the fault is over.
func (w *workload) strike(f fault, inFlight bool) blow {
	if inFlight {
		defer w.office.holdNext()()
		until(w.t, "a submission to be in flight", func() bool { return w.office.inFlight() != "" })
	} else {
		w.pause(1200 * time.Millisecond)
		until(w.t, "an errand to be under way", w.busy)
	}
	from := time.Now()
	f.inject(w.trial)
	return blow{f, from, time.Now(), inFlight}
}
