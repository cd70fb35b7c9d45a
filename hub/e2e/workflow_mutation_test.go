package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/workflow"
)

var (
	mutatedPages = flag.Uint64("mutated-pages", 12, "how many pages TestReplayOnMutatedPages replays on")
	renamedPages = flag.Uint64("renamed-pages", 8, "and on how many more, whose target has another name")
)

// mutatedSite serves the page of each seed, and notes which controls were used on it. The first seeds are the scenes
// as they were recorded.
type mutatedSite struct {
	mu   sync.Mutex
	used map[uint64][]string
}

func sceneOf(seed uint64) scene { return scenes[seed%uint64(len(scenes))] }

func newMutatedSite(s *site) *mutatedSite {
	m := &mutatedSite{used: map[uint64][]string{}}
	s.HandleFunc("/mutated", func(w http.ResponseWriter, r *http.Request) {
		seed, _ := strconv.ParseUint(r.FormValue("seed"), 10, 64)
		page := sceneOf(seed).page()
		if seed >= uint64(len(scenes)) {
			page, _ = sceneOf(seed).mutated(seed)
		}
		fmt.Fprint(w, page.served(seed))
	})
	s.HandleFunc("/used", func(_ http.ResponseWriter, r *http.Request) {
		seed, _ := strconv.ParseUint(r.FormValue("seed"), 10, 64)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.used[seed] = slices.Compact(append(m.used[seed], r.FormValue("key")))
	})
	return m
}

func (m *mutatedSite) usedOn(seed uint64) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used[seed]
}

// teachScene makes the scene's workflow, with the seed of its page as a parameter.
func (r *rig) teachScene(t *testing.T, number int) workflow.Workflow {
	var script []any
	for _, key := range scenes[number].keys {
		control, _ := scenes[number].page().find(key)
		script = append(script, map[string]step{
			"input":  {Tool: "fill_input", Args: object{"selector": "#" + key, "value": "17"}},
			"select": {Tool: "select_option", Args: object{"selector": "#" + key, "option": "Two"}},
			"button": {Tool: "click_element", Args: object{"selector": "#" + key}},
		}[control.tag])
	}
	saved, _ := r.teach(t, "Do the errand", fmt.Sprint(r.site.URL, "/mutated?seed=", number), script...)
	saved.StartURL, saved.Params = r.site.URL+"/mutated?seed=${seed}", append(saved.Params, workflow.Parameter{Name: "seed"})
	return r.revise(t, saved)
}

// TestReplayOnMutatedPages is the replay benchmark. No backend is there, so a run that finishes made no model call.
func TestReplayOnMutatedPages(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	pages := newMutatedSite(r.site)
	var taught []workflow.Workflow
	for number := range scenes {
		taught = append(taught, r.teachScene(t, number))
	}
	r.removeBackends(t)
	var batches []string
	for number, saved := range taught {
		var rows []workflow.Values
		for seed := uint64(number); seed < *mutatedPages; seed += uint64(len(scenes)) {
			rows = append(rows, workflow.Values{"seed": fmt.Sprint(seed + uint64(len(scenes)))})
		}
		batches = append(batches, r.startBatch(t, saved.ID, object{"rows": rows}))
	}
	// A rename is saved as a new version, so each of these pages gets a copy of the workflow.
	for seed := uint64(firstRenameSeed); seed < firstRenameSeed+*renamedPages; seed++ {
		copied := call[workflow.Workflow](t, r, http.MethodPost, "/workflows/import", taught[seed%uint64(len(scenes))].Export())
		batches = append(batches, r.startBatch(t, copied.ID, object{"rows": []workflow.Values{{"seed": fmt.Sprint(seed)}}}))
		if *renamedPages > 8 && seed%8 == 7 {
			r.finishBatch(t, batches[len(batches)-1]) // not too many tabs at once
		}
	}

	type tally struct{ pages, present, finished, wrong int }
	tallies := map[string]tally{}
	for _, id := range batches {
		rows := r.finishBatch(t, id)
		for rows[len(rows)-1].State == workflow.Held { // after three stops in a row
			call[object](t, r, http.MethodPost, "/batches/"+id+"/resume", nil)
			rows = r.finishBatch(t, id)
		}
		for _, row := range rows {
			seed, _ := strconv.ParseUint(row.Params["seed"], 10, 64)
			_, applied := sceneOf(seed).mutated(seed)
			keys, used := sceneOf(seed).keys, pages.usedOn(seed)
			present := !slices.Contains([]string{otherMeaning, otherID}, applied[0]) && !slices.Contains(applied, removedTarget)
			wrong := len(used) > len(keys) || !slices.Equal(used, keys[:len(used)])
			finished := row.State == workflow.RowDone && slices.Equal(used, keys)
			assert.Equal(t, finished, row.State == workflow.RowDone, "seed %d is said to be done, having used %q", seed, used)
			if wrong || finished != present {
				t.Logf("seed %d (%s) used %q: %s", seed, strings.Join(applied, ", "), used, row.Result)
			}
			one := map[bool]int{true: 1}
			for _, name := range append(applied, "all") {
				sum := tallies[name]
				tallies[name] = tally{sum.pages + 1, sum.present + one[present], sum.finished + one[finished], sum.wrong + one[wrong]}
			}
		}
	}
	for _, change := range append(slices.Clone(mutations), mutation{name: renamedTarget}, mutation{name: otherID},
		mutation{name: otherMeaning}, mutation{name: "all"}) {
		t.Logf("%-30s %+v", change.name, tallies[change.name])
	}
	assert.Zero(t, tallies["all"].wrong)
	assert.GreaterOrEqual(t, tallies["all"].finished*100, tallies["all"].present*95)
}
