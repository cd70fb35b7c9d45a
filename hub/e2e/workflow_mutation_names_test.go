package e2e

import (
	"math/rand/v2"
	"slices"
)

// firstRenameSeed begins the seeds of pages whose last button has another name.
const firstRenameSeed = 1_000_000

const (
	renamedTarget = "renamed target"
	otherMeaning  = "target with another meaning"
	otherID       = "renamed target without its id"
)

// newNames are what a redesign might call each scene's last button, and otherNames what it might put in its place.
var (
	newNames = map[string][]string{
		"Save":          {"Save changes", "Save address", "Apply", "Update", "Store"},
		"Flag":          {"Flag member", "Flag this member", "Flag it"},
		"Add to basket": {"Add to cart", "Add to bag", "Add", "Put in basket"},
		"Search":        {"Search now", "Find", "Go", "Search the catalogue"},
	}
	otherNames = map[string][]string{
		"Save":          {"Delete", "Cancel", "Save draft", "Print", "Save and publish"},
		"Flag":          {"Unflag", "Block", "Flag all", "Promote"},
		"Add to basket": {"Remove from basket", "Buy now", "Add to wish list", "Compare"},
		"Search":        {"Clear search", "Subscribe", "Export", "Save search"},
	}
)

// renamed returns a scene's page with a new name on its last button, after the mutations that leave ids alone.
func (s scene) renamed(seed uint64) (page *node, applied []string) {
	page, random := s.page(), rand.New(rand.NewPCG(seed, 7))
	key := s.keys[len(s.keys)-1]
	for _, change := range mutations {
		if slices.Contains([]string{"reordered nodes", "wrapped nodes"}, change.name) && random.Float64() < change.chance {
			change.apply(page, key, random)
		}
	}
	target, _ := page.find(key)
	names := newNames[target.text]
	applied = []string{renamedTarget}
	switch seed / uint64(len(scenes)) % 5 {
	case 1, 3:
		names = otherNames[target.text]
		target.key = "other"
		applied = []string{otherMeaning}
	case 4:
		target.id = "moved"
		applied = []string{otherID}
	}
	target.text = names[random.IntN(len(names))]
	return page, applied
}
