package replay

import (
	"maps"
	"sync"

	"errand/agent/workflow"
)

const rememberedBatches = 100

// absences pass on from row to row of a batch which banners were waited for in vain. Forgetting them costs one wait.
type absences struct {
	mu    sync.Mutex
	known map[batchVersion]map[string]workflow.Absence
}

type batchVersion struct {
	batchID string
	version int
}

// share gives a row what earlier ones have learnt, and returns what takes in its own once it has run.
func (a *absences) share(batchID string, version int, progress *workflow.Progress) (learn func()) {
	if batchID == "" {
		return func() {}
	}
	key := batchVersion{batchID, version}
	a.mu.Lock()
	defer a.mu.Unlock()
	if progress.Absences == nil {
		progress.Absences = maps.Clone(a.known[key])
	}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.known == nil || len(a.known) > rememberedBatches {
			a.known = map[batchVersion]map[string]workflow.Absence{}
		}
		a.known[key] = maps.Clone(progress.Absences)
	}
}
