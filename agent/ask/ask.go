// Package ask puts a question to the user and waits for the answer, across restarts of the hub.
package ask

import (
	"context"
	"time"

	"errand/agent/plan"
	"errand/internal/failure"
	"errand/internal/wake"
)

// Kind is what the user is asked for.
type Kind string

// The kinds.
const (
	PlanKind   Kind = "plan"     // approve, edit or reject a plan
	Question   Kind = "question" // answer in words
	Handover   Kind = "handover" // do something in the tab, such as log in, and say when it is done
	ActionKind Kind = "action"   // let a step through the gate
	// ConsentKind is for all that a workflow's run puts at stake.
	ConsentKind Kind = "consent"
	// StepKind is for the next step of a run that goes step by step. With ForTask, it is for all the rest.
	StepKind Kind = "step"
)

// State is what became of an approval.
type State string

// The states. Only Pending is not final.
const (
	Pending  State = "pending"
	Approved State = "approved"
	Refused  State = "refused"
	Expired  State = "expired"
)

// Approval is something that a task waits for the user to answer.
type Approval struct {
	ID         string           `json:"id"`
	OwnerID    string           `json:"-"`
	TaskID     string           `json:"task_id" doc:"Empty for a direct call."`
	Kind       Kind             `json:"kind" enum:"plan,question,handover,action,consent,step"`
	Summary    string           `json:"summary"`
	Wording    *failure.Failure `json:"wording,omitempty" gorm:"serializer:json" doc:"The summary, for translations, where a workflow's run asks."`
	Plan       *plan.Plan       `json:"plan,omitempty" gorm:"serializer:json"`
	Action     *Details         `json:"action,omitempty" gorm:"serializer:json"`
	StepNumber string           `json:"step_number,omitempty" doc:"Of the step that a run waits before."`
	Scope      Scope            `json:"scope,omitempty" enum:"once,task,site" doc:"How far an action was approved."`
	State      State            `json:"state" enum:"pending,approved,refused,expired"`
	Answer     string           `json:"answer,omitempty"`
	CreatedAt  time.Time        `json:"created_at"`
	ExpiresAt  time.Time        `json:"expires_at"`
	EndedAt    *time.Time       `json:"ended_at,omitempty" doc:"When it was answered, or given up."`
}

// Store keeps approvals.
type Store interface {
	// EnsureApproval stores the approval unless its id is taken, and returns the stored one.
	EnsureApproval(ctx context.Context, approval Approval) (Approval, error)
	// SettleApproval stores the answer to an approval, with what it grants, and reports whether it was still pending.
	SettleApproval(ctx context.Context, approval Approval) (bool, error)
}

// Approvals is where tasks wait for answers.
type Approvals struct {
	Store    Store
	Patience time.Duration
	answered wake.Group
}

// Ask returns the approval once it is no longer pending. Asking again with the same id asks nothing new.
// waiting is called once, if there is anything to wait for. An ExpiresAt may only shorten the wait.
func (a *Approvals) Ask(ctx context.Context, approval Approval, waiting func(Approval) error) (Approval, error) {
	answered, done := a.answered.Watch(approval.ID)
	defer done()
	approval.State = Pending
	approval.CreatedAt = time.Now()
	if latest := approval.CreatedAt.Add(a.Patience); approval.ExpiresAt.IsZero() || approval.ExpiresAt.After(latest) {
		approval.ExpiresAt = latest
	}
	approval, err := a.Store.EnsureApproval(ctx, approval)
	if err != nil || approval.State != Pending {
		return approval, err
	}
	if err := waiting(approval); err != nil {
		return approval, err
	}
	select {
	case <-ctx.Done():
		return approval, context.Cause(ctx)
	case <-answered:
	case <-time.After(time.Until(approval.ExpiresAt)):
		approval.State = Expired
		if _, err := a.Store.SettleApproval(ctx, approval); err != nil {
			return approval, err
		}
	}
	return a.Store.EnsureApproval(ctx, approval)
}

// Settle stores the user's answer and wakes the task. It reports false if the answer came too late.
func (a *Approvals) Settle(ctx context.Context, approval Approval) (bool, error) {
	if time.Now().After(approval.ExpiresAt) {
		return false, nil
	}
	settled, err := a.Store.SettleApproval(ctx, approval)
	if settled {
		a.answered.Wake(approval.ID)
	}
	return settled, err
}
