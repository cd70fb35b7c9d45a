package memory

import (
	"errand/agent/goal"
)

// OnlyAsks is goal.Parse(text).OnlyAsks.
func OnlyAsks(text string) bool { return goal.Parse(text).OnlyAsks }

// StatedIn is Preferences(goal.Parse(said)).
func StatedIn(said string) []goal.Statement { return Preferences(goal.Parse(said)) }
