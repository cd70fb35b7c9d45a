package batch

import (
	"slices"

	"errand/agent/workflow"
)

// Browsers knows which are connected.
type Browsers interface {
	Online(browserID string) bool
}

// crew counts the tabs that a batch has in each of its browsers.
type crew struct {
	links    Browsers
	browsers []string
	tabs     int
	open     map[string]int
	// A browser runs one row alone until one is done there, at first and after a failure. That one logs in, and gets the
	// approvals and the mends that the others would each ask for.
	proven map[string]bool
}

func newCrew(batch workflow.Batch, links Browsers) *crew {
	return &crew{
		links: links, browsers: batch.Browsers(), tabs: max(batch.Tabs, 1),
		open: map[string]int{}, proven: map[string]bool{},
	}
}

func (c *crew) hasRoom(browserID string) bool {
	return c.open[browserID] == 0 || c.proven[browserID] && c.open[browserID] < c.tabs
}

// freest returns the connected browser with room and the fewest tabs, or "". If none is connected and no row is out,
// it returns the first, so that one row waits for it and the user sees why.
func (c *crew) freest() string {
	best, out := "", 0
	for _, open := range c.open {
		out += open
	}
	for _, id := range c.browsers {
		if c.hasRoom(id) && c.links.Online(id) && (best == "" || c.open[id] < c.open[best]) {
			best = id
		}
	}
	if best == "" && out == 0 {
		return c.browsers[0]
	}
	return best
}

func (c *crew) take(browserID string) { c.open[browserID]++ }

func (c *crew) free(browserID string, done bool) {
	c.open[browserID]--
	c.proven[browserID] = done
}

// goOnWithout reports whether the batch can do without a browser that is away.
func (c *crew) goOnWithout(browserID string) bool {
	return !c.links.Online(browserID) && slices.ContainsFunc(c.browsers, c.links.Online)
}
