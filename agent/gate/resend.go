package gate

import (
	"context"
	"slices"

	"errand/agent/ask"
	"errand/agent/risk"
	"errand/internal/failure"
)

const resendWarning = " This may have been sent already. Look at the site first: approving may do it a second time."

// JudgeResend is Judge for an action that may send something a second time. It asks in every mode, and no grant
// covers it or follows from it.
func (g *Guard) JudgeResend(ctx context.Context, intent Intent) (Verdict, error) {
	verdict, err := g.Judge(ctx, intent)
	if err != nil {
		return verdict, err
	}
	s, err := g.stepOf(intent)
	if err != nil {
		return verdict, err
	}
	concerns := []risk.Concern{risk.Send}
	if verdict.Approval != nil {
		concerns = verdict.Approval.Action.Concerns
	} else if len(s.concerns) > 0 {
		concerns = s.concerns
	}
	verdict.Approval = g.approvalOf(s, verdict.Risk, concerns)
	verdict.Approval.ID += ".again"
	verdict.Approval.Summary += resendWarning
	verdict.Approval.Action.Resend = true
	verdict.Approval.Action.Scopes = []ask.Scope{ask.Once}
	return verdict, g.withinLimits(ctx, verdict.hosts...)
}

func isAny(reason *failure.Failure, kinds ...failure.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind failure.Kind) bool { return kind.Is(reason) })
}

// KeepsOut reports whether a refusal is of a place, as opposed to an action or a time.
func KeepsOut(reason *failure.Failure) bool {
	return isAny(reason, notWeb, ownPages, siteBlocked, siteNotAllowed)
}

// ByUser reports whether a refusal is the user's answer to an approval, or the want of one.
func ByUser(reason *failure.Failure) bool {
	return isAny(reason, refusedByUser, refusedFlow, notApproved)
}

// OnlyRedirects reports whether a refusal leaves a task another way to do all that was asked of it.
func OnlyRedirects(reason *failure.Failure) bool { return isAny(reason, assistiveMode, secretShown) }
