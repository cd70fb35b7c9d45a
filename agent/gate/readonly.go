package gate

import (
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/internal/failure"
)

var wouldChange = refusal("would_change", "A dry run does not do this, since it may change something.")

// WouldChange is the refusal of an action, or of its request, in a session that may only read.
func WouldChange() error { return blocked(wouldChange.New(), "this may change something.") }

// IsWouldChange reports whether a refusal is WouldChange.
func IsWouldChange(reason *failure.Failure) bool { return isAny(reason, wouldChange) }

// GuardAgainstWrites has the browser hold back every request that may write, whatever it is called.
func GuardAgainstWrites() *browser.Guard { return &browser.Guard{Deletes: true, Words: "^"} }

// JudgeReadOnly is Judge for a session that changes nothing and asks nothing. A login may enter its password, which
// the vault gives to its own site alone.
func (g *Guard) JudgeReadOnly(ctx context.Context, intent Intent, logsIn bool) (Verdict, error) {
	verdict, err := g.Judge(ctx, intent)
	if err != nil {
		return verdict, err
	}
	concerns := verdict.Concerns
	if verdict.Approval != nil {
		concerns = slices.Concat(concerns, verdict.Approval.Action.Concerns)
	}
	verdict.Approval = nil
	changes := func(concern risk.Concern) bool {
		return !logsIn || concern != risk.Password && concern != risk.Secret
	}
	if slices.ContainsFunc(concerns, changes) {
		return verdict, WouldChange()
	}
	return verdict, nil
}
