package e2e

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/internal/failure"
	"errand/scheduler"
	"errand/search"
)

var (
	faultCount = flag.Int("faults", 0, "how many faults TestFaults injects; 0 is one of each quick kind")
	faultKind  = flag.String("fault-kind", "", "keeps a long run to the faults whose names hold this")
	faultSeed  = flag.Uint64("fault-seed", 1, "decides the order of the faults and the pauses between them")
)

// harm is the worst that a fault may do to an errand.
type harm int

const (
	none    harm = iota
	doubt        // an action's outcome may be unknown
	tabLost      // the errand may end for want of its tab
)

type fault struct {
	name   string
	inject func(*trial)
	harm   harm
	share  int // of a long run, in hundredths
}

const (
	silentSocket = "silent socket" // it takes 40 s
	stop         = "Stop"
)

var faults = []fault{
	{"kill -9", (*trial).killHub, none, 15},
	{"kill -9, and again during the start", (*trial).killHubAsItStarts, none, 4},
	{"SIGTERM", (*trial).terminateHub, none, 6},
	{"killed worker", (*trial).killWorker, doubt, 14},
	{"cut socket", (*trial).cutSocket, none, 11},
	{"half-open socket", (*trial).halfOpenSocket, none, 10},
	{silentSocket, (*trial).silenceSocket, none, 1},
	{"model dies in mid-stream", (*trial).killModel, none, 8},
	{"full disk", (*trial).fillDiskForAWhile, none, 8},
	{stop, (*trial).pressStop, doubt, 15},
	{"closed tab", (*trial).closeTab, tabLost, 5},
	{"restarted browser", (*trial).restartBrowser, tabLost, 3},
}

// deal gives the faults in rounds, between which the errands are left to end. A short run keeps the harmless faults in a
// round of their own: on a slow machine every errand would otherwise meet a harmful one too, and be excused by it.
func (tr *trial) deal(count int) (rounds [][]fault) {
	if count == 0 {
		return [][]fault{
			tr.shuffled(slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return f.harm != none || f.name == silentSocket })),
			tr.shuffled(slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return f.harm == none })),
		}
	}
	var dealt []fault
	for len(dealt) < count {
		var deck []fault
		for _, f := range faults {
			if strings.Contains(f.name, *faultKind) {
				deck = append(deck, slices.Repeat([]fault{f}, f.share)...)
			}
		}
		require.NotEmpty(tr.t, deck, "no fault is called %q", *faultKind)
		dealt = append(dealt, tr.shuffled(deck)...)
	}
	return [][]fault{dealt[:count]}
}

func (tr *trial) shuffled(deck []fault) []fault {
	tr.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// blow is a fault from its start until all is up again.
type blow struct {
	fault
	from, to time.Time
	inFlight bool
}

func TestFaults(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, *faultSeed)
	taught := tr.workflow(t, tr.finish(t, tr.task(t, "File the note lesson", tr.office.URL)).WorkflowID)
	require.Len(t, taught.Params, 1)
	w := &workload{
		trial: tr, workflowID: taught.ID, param: taught.Params[0].Name,
		underWay: map[string]bool{}, presses: map[string]int{}, memories: map[string]string{}, endsSeen: map[string]bool{},
	}
	busy, rest := context.WithCancel(t.Context())
	defer rest()
	var users, readers sync.WaitGroup
	t.Cleanup(users.Wait)
	t.Cleanup(readers.Wait)
	for i, kind := range []string{asTask, asReplay, asSchedule, asBatch} {
		users.Go(func() { w.runErrands(busy, kind, rand.New(rand.NewPCG(*faultSeed, uint64(i+2)))) })
	}
	users.Go(func() { w.writeMemories(busy) })
	readers.Go(func() { w.followEvents(t.Context()) })

	defer w.explainHang()

	var blows []blow
	for _, round := range tr.deal(*faultCount) {
		w.awaitTasksSoFar()
		for _, f := range round {
			blows = append(blows, w.strike(f, *faultCount == 0 || tr.random.IntN(2) == 0))
		}
	}
	rest()

	var all []tasks.Task
	finished := make(chan struct{})
	go func() { users.Wait(); close(finished) }()
	received(t, finished)
	until(t, "every schedule to have run, and every task to end", func() bool {
		due := slices.ContainsFunc(items[scheduler.Schedule](t, tr.rig, "/schedules"), func(s scheduler.Schedule) bool { return s.NextRunAt != nil })
		all = everything(w, "/tasks", func(task tasks.Task) string { return task.ID })
		return !due && !slices.ContainsFunc(all, func(task tasks.Task) bool { return !task.Status.Ended() })
	})
	actions := everything(w, "/activity", func(action act.Action) string { return action.ID })
	w.checkSubmissions(all, actions)
	outcomes := w.checkEnds(all, blows)
	w.checkAcknowledged(all)
	w.report(blows, outcomes, actions)
}

// checkSubmissions holds the site's counts against the hub's journal.
func (w *workload) checkSubmissions(all []tasks.Task, actions []act.Action) {
	t, counts, notes := w.t, w.office.counts(), map[string]string{}
	started := map[string]bool{}
	for _, task := range all {
		note := noteOf(task)
		notes[task.ID] = note
		if task.ContinuesID == "" && !strings.HasPrefix(note, asBatch) { // a rerun may start a row afresh
			assert.False(t, started[note], "%s was started twice", note)
			started[note] = true
		}
	}
	admitted := map[[2]string]bool{}
	for _, action := range actions {
		assert.NotEqual(t, act.Running, action.State, "an action was left running: %+v", action)
		if action.State == act.Done || action.State == act.Unknown {
			admitted[[2]string{notes[action.TaskID], action.Target}] = true
		}
	}
	delete(counts, "") // an empty form, which a model that has lost its tab may send
	for note, count := range counts {
		for button, times := range map[string]int{`button "Keep"`: count.kept, `button "File"`: count.filed} {
			assert.LessOrEqual(t, times, 1, "%s was submitted again for %s", button, note)
			assert.True(t, times == 0 || admitted[[2]string{note, button}], "the journal denies that %s was submitted for %s", button, note)
		}
	}
}

// checkEnds wants each errand done, unless it met a fault that excuses the way it ended, and wants a task that is not
// done to own up to what the site has of it. It counts the outcomes.
func (w *workload) checkEnds(all []tasks.Task, blows []blow) map[string]int {
	counts, outcomes := w.office.counts(), map[string]int{}
	seen := map[string]bool{}
	for _, task := range all { // the newest first
		note := noteOf(task)
		latest := !seen[note]
		seen[note] = true
		outcome, excuse := outcomeOf(task)
		if latest {
			outcomes[outcome]++
		}
		if outcome == "done" {
			assert.Equal(w.t, submissions{1, 1}, counts[note], "%s is said to be done", note)
			continue
		}
		if latest && counts[note] != (submissions{}) {
			assert.True(w.t, task.Sent || task.Unconfirmed != nil, "%s denies that it sent anything:\n%s", note, w.journalOf(task))
		}
		met, worst := blowsOn(task, blows)
		if outcome == "unexplained" && worst >= tabLost && strings.Contains(w.journalOf(task), "The tab is empty") {
			outcome = "tab lost" // the clerk, unlike a model, does not open the page again
		}
		if task.ContinuesID == "" && (worst < excuse || outcome == "unexplained") { // one that goes on meets what is left
			w.t.Errorf("%s ended as %s after %q: %v %s\n%s", note, task.Status, met, task.Error, task.Answer, w.journalOf(task))
		}
	}
	return outcomes
}

func outcomeOf(task tasks.Task) (outcome string, excuse harm) {
	reason := cmp.Or(task.Error, &failure.Failure{})
	switch {
	case task.Status == tasks.Done && task.Answer != unsureAnswer:
		return "done", none
	case task.Unconfirmed != nil, task.Status == tasks.Done, strings.Contains(reason.Message, "gave no answer"):
		return "in doubt", doubt
	case task.Status == tasks.Stopped:
		return "stopped", doubt
	case reason.Code == tasks.CodeNoTab, strings.Contains(reason.Message, "tab"):
		return "tab lost", tabLost
	}
	return "unexplained", tabLost
}

// blowsOn names the faults that a task has met, and the worst that they may do.
func blowsOn(task tasks.Task, blows []blow) (met []string, worst harm) {
	for _, b := range blows {
		// Chrome closes a tab a moment after it has been told to.
		if b.from.Before(*task.EndedAt) && b.to.Add(time.Second).After(task.CreatedAt) {
			met = append(met, b.name)
			worst = max(worst, b.harm)
		}
	}
	return met, worst
}

// explainHang tells, after a failure, what each task that has not ended is waiting for.
func (w *workload) explainHang() {
	var all api.List[tasks.Task]
	var pending api.List[ask.Approval]
	if !w.t.Failed() || !w.try(http.MethodGet, "/tasks?limit=500", nil, &all) {
		return
	}
	w.try(http.MethodGet, "/approvals", nil, &pending)
	w.t.Logf("approvals: %s", encode(pending.Items))
	w.locked(func() { w.t.Logf("under way: %v", w.underWay) })
	for _, task := range all.Items {
		if !task.Status.Ended() {
			w.t.Logf("%s is %s:\n%s", noteOf(task), task.Status, w.journalOf(task))
		}
	}
}

// journalOf begins with the tasks that this one goes on from.
func (w *workload) journalOf(task tasks.Task) (journal string) {
	if task.ContinuesID != "" {
		journal = w.journalOf(call[tasks.Task](w.t, w.rig, http.MethodGet, "/tasks/"+task.ContinuesID, nil)) + "  Go on\n"
	}
	for _, action := range slices.Backward(items[act.Action](w.t, w.rig, "/activity?task_id="+task.ID)) {
		journal += fmt.Sprintf("  %s %s: %s %q %s\n", action.Tool, action.Target, action.State, action.Text, encode(action.Receipt))
	}
	return journal
}

func (w *workload) checkAcknowledged(all []tasks.Task) {
	t := w.t
	for _, e := range w.errands {
		if e.scheduleID != "" {
			runs := items[scheduler.Run](t, w.rig, "/schedules/"+e.scheduleID+"/runs")
			assert.True(t, len(runs) == 1 && runs[0].TaskID != "", "%s did not run just once: %+v", e.note, runs)
		}
		if e.taskID != "" {
			assert.Equal(t, e.note, noteOf(call[tasks.Task](t, w.rig, http.MethodGet, "/tasks/"+e.taskID, nil)))
		}
	}
	for id, text := range w.memories {
		until(t, "a search to find "+text, func() bool {
			return slices.ContainsFunc(items[search.Hit](t, w.rig, "/memories?limit=3&q="+text), func(hit search.Hit) bool { return hit.ID == id })
		})
	}
	until(t, "the event stream to have told of every end", func() (told bool) {
		w.locked(func() { told = !slices.ContainsFunc(all, func(task tasks.Task) bool { return !w.endsSeen[task.ID] }) })
		return told
	})
}

func (w *workload) report(blows []blow, outcomes map[string]int, actions []act.Action) {
	injected, acknowledged, states, submitted := map[string]int{}, map[string]int{"memory": len(w.memories)}, map[act.State]int{}, 0
	for _, b := range blows {
		injected[b.name]++
		if b.inFlight {
			injected["of all, in flight"]++
		}
	}
	for _, e := range w.errands {
		if e.taskID != "" {
			acknowledged[e.kind]++
		}
	}
	for _, action := range actions {
		states[action.State]++
	}
	for _, count := range w.office.counts() {
		submitted += count.kept + count.filed
	}
	w.t.Logf("seed %d, %d faults: %s\nacknowledged: %s\npressed: %s\nerrands: %s\nactions: %s\nsubmissions: %d",
		*faultSeed, len(blows), encode(injected), encode(acknowledged), encode(w.presses), encode(outcomes), encode(states), submitted)
	assert.NotZero(w.t, w.presses["Go on"]+w.presses["Rerun"], "nobody had cause to press Go on or Rerun")
	assert.Greater(w.t, outcomes["done"], 1, "no errand but the lesson got through, so the faults prove nothing")
}
