package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/client"
	"errand/hub/store"
	"errand/scheduler"
)

// errand is the filing of one note. Its ids are set once the hub has acknowledged them.
type errand struct {
	kind, note          string
	scheduleID, batchID string
	taskID              string // its latest
	wentOn              bool
}

const (
	asTask     = "task"
	asReplay   = "replay"
	asSchedule = "schedule"
	asBatch    = "row"
	pollPause  = 150 * time.Millisecond
)

// workload is the people who use a hub while it is being broken. They take a failed request in their stride, and note what
// the hub has acknowledged.
type workload struct {
	*trial
	workflowID, param string

	mu       sync.Mutex
	errands  []*errand
	underWay map[string]bool // by kind
	presses  map[string]int  // by button
	memories map[string]string
	endsSeen map[string]bool // on the event stream, by task
}

// try makes a request of whichever hub is running.
func (w *workload) try(method, path string, body, reply any) bool {
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	return w.current.Load().Do(ctx, method, path, body, reply) == nil
}

func (w *workload) locked(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

// runErrands starts one errand of a kind after the other, and sees the last one to its end.
func (w *workload) runErrands(ctx context.Context, kind string, random *rand.Rand) {
	for number := 0; ctx.Err() == nil; number++ {
		e := &errand{kind: kind, note: fmt.Sprintf("%s%05d", kind, number)}
		w.locked(func() { w.errands = append(w.errands, e) })
		if !w.begin(e, number) {
			time.Sleep(pollPause)
			continue
		}
		w.awaitEnd(e)
		for presses := 1 + random.IntN(maxPresses); presses > 0 && w.pressOn(e, random); presses-- {
			w.awaitEnd(e)
		}
	}
}

func (w *workload) awaitEnd(e *errand) {
	for !w.hasEnded(e) && w.t.Context().Err() == nil {
		w.locked(func() { w.underWay[e.kind] = e.taskID != "" })
		if e.wentOn {
			w.refuseToSendAgain()
		}
		time.Sleep(pollPause)
	}
	w.locked(func() { w.underWay[e.kind] = false })
}

func (w *workload) begin(e *errand, number int) bool {
	body := object{"browser_id": w.browserID, "mode": "autonomous"}
	if e.kind == asReplay || e.kind == asSchedule && number%2 == 0 {
		body["params"] = object{w.param: e.note}
	} else {
		body["goal"], body["start_url"] = "File the note "+e.note, w.office.URL
	}
	path, id := "/tasks", &e.taskID
	switch e.kind {
	case asReplay:
		path = "/workflows/" + w.workflowID + "/runs"
	case asBatch:
		path, id = "/workflows/"+w.workflowID+"/batches", &e.batchID
		body = object{"browser_id": w.browserID, "mode": "autonomous", "rows": []object{{w.param: e.note}}}
	case asSchedule:
		path, id, body["name"], body["at"] = "/schedules", &e.scheduleID, e.note, time.Now().Add(300*time.Millisecond)
		if body["params"] != nil {
			body["workflow_id"] = w.workflowID
		}
	}
	var created struct{ ID string }
	acknowledged := w.try(http.MethodPost, path, body, &created)
	*id = created.ID
	return acknowledged
}

func (w *workload) hasEnded(e *errand) bool {
	if e.kind == asBatch {
		return w.rowHasEnded(e)
	}
	if e.kind == asSchedule && !e.wentOn {
		var runs api.List[scheduler.Run]
		if !w.try(http.MethodGet, "/schedules/"+e.scheduleID+"/runs", nil, &runs) || len(runs.Items) == 0 {
			return false
		}
		e.taskID = runs.Items[0].TaskID
		return runs.Items[0].EndedAt != nil
	}
	var task tasks.Task
	return w.try(http.MethodGet, "/tasks/"+e.taskID, nil, &task) && task.Status.Ended()
}

func (w *workload) busy() (busy bool) {
	w.locked(func() { busy = slices.Contains(slices.Collect(maps.Values(w.underWay)), true) })
	return busy
}

// awaitTasksSoFar does not wait for the tasks that start meanwhile.
func (w *workload) awaitTasksSoFar() {
	for _, task := range everything(w, "/tasks", func(task tasks.Task) string { return task.ID }) {
		until(w.t, noteOf(task)+" to end", func() bool { return w.hasEnded(&errand{taskID: task.ID}) })
	}
}

func (w *workload) writeMemories(ctx context.Context) {
	for number := 0; ctx.Err() == nil; number++ {
		var saved struct{ ID string }
		text := fmt.Sprintf("parcel%05d", number)
		if w.try(http.MethodPost, "/memories", object{"type": "conversation", "text": text}, &saved) {
			w.locked(func() { w.memories[saved.ID] = text })
		}
		time.Sleep(3 * pollPause)
	}
}

// followEvents reconnects from its last seq, as the side panel does.
func (w *workload) followEvents(ctx context.Context) {
	web := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for after := int64(0); ctx.Err() == nil; time.Sleep(pollPause) {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprint(w.relay.URL, api.Prefix, "/events?after=", after), nil)
		request.URL.Host = w.relay.hub.Load().(string)
		request.Header.Set("Authorization", "Bearer "+adminToken)
		response, err := web.Do(request)
		if err != nil {
			continue
		}
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			var event store.Event
			if json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "data: ")), &event) != nil {
				continue
			}
			if after = max(after, event.Seq); event.Task != nil && event.Task.Status.Ended() {
				w.locked(func() { w.endsSeen[event.Task.ID] = true })
			}
		}
		response.Body.Close()
	}
}

// everything pages through a list that runs from the newest row back.
func everything[T any](w *workload, path string, id func(T) string) (all []T) {
	for before := ""; ; before = id(all[len(all)-1]) {
		page, err := client.List[T](w.t.Context(), w.client, path+"?limit=500&before="+before)
		if err != nil {
			w.t.Fatalf("list %s: %v", path, err)
		}
		if all = append(all, page...); len(page) < 500 {
			return all
		}
	}
}
