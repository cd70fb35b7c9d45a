package gate

import (
	"context"

	"errand/agent/ask"
	"errand/agent/risk"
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
