package loop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/internal/wake"
)

const (
	receiptPause  = 500 * time.Millisecond
	lastLookLimit = 2 * time.Second
)

// judged is an action, with what became of it.
type judged struct {
	act.Action
	verdict  evidence.Verdict
	confirms *gate.Footprint // the action whose dialog was open before it
	late     bool            // its answer was waited for, so its text is out of date
}

// do does an action, asks first if it may send something a second time, and waits for the site's answer.
func (r *run) do(ctx context.Context, id string, tool tools.Tool, arguments string) (judged, error) {
	withScene := tool.Acts && r.leavesDraft() && !r.sceneKept
	action, err := r.env.Actor.Do(ctx, r.session(), act.Request{
		ID: id, Tool: tool, Arguments: arguments, Mode: r.task.Mode, WithScene: withScene,
		MaybeSent: func(at gate.Footprint) bool { return r.state.Evidence.MaybeSent(r.task.ID, at) },
	})
	r.sceneKept = (r.sceneKept || withScene) && !showsNews(action)
	done := judged{Action: action, confirms: r.state.Evidence.Asking}
	if action.ID == "" {
		return done, err
	}
	if err := errors.Join(err, r.note(context.WithoutCancel(ctx), &done)); err != nil {
		return done, err
	}
	if !awaitsAnswer(action) && (action.State != act.Unknown || done.verdict.State != evidence.Open) {
		return done, nil
	}
	if err := r.save(ctx, tasks.WaitingTool); err != nil {
		return done, err
	}
	done.late = true
	err = r.awaitAnswer(ctx, &done.Action)
	return done, errors.Join(err, r.note(ctx, &done))
}

// showsNews reports whether an action has shown more of a page than the one field that it changed.
func showsNews(action act.Action) bool {
	return action.Navigated || len(action.Lines) > 1 || len(action.Lines.Appeared()) > 0
}

func awaitsAnswer(action act.Action) bool {
	requests := evidence.Requests(action)
	pending := func(request browser.Request) bool { return request.State == browser.RequestPending }
	return len(requests) > 0 && (action.Receipt.Loading || slices.ContainsFunc(requests, pending))
}

func (r *run) awaitAnswer(ctx context.Context, action *act.Action) error {
	for deadline := time.Now().Add(workflow.AnswerPatience); ; {
		known, err := r.env.Actor.UpdateReceipt(ctx, r.session(), action)
		if err != nil || !known || !awaitsAnswer(*action) || time.Now().After(deadline) {
			return err
		}
		if err := wake.Sleep(ctx, receiptPause, nil); err != nil {
			return err
		}
	}
}

// note adds an action to the evidence. For a workflow, the evidence is its own task.
func (r *run) note(ctx context.Context, done *judged) error {
	defer r.publishSends()
	if done.Footprint == nil || !done.Footprint.Opaque || done.State == act.Blocked {
		done.verdict = r.state.Evidence.Note(done.Action)
		return nil
	}
	ran, err := r.job.Store.TaskByRunKey(ctx, r.task.OwnerID, done.ID)
	if errors.Is(err, tasks.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("find the workflow's run: %w", err)
	}
	target := ""
	if ran.Sent {
		done.verdict.State = evidence.Taken
	}
	if ran.Unconfirmed != nil {
		done.verdict = evidence.Verdict{State: evidence.Open, Requests: ran.Unconfirmed.Requests}
		target = ran.Unconfirmed.Target
	} else if ran.Error != nil && slices.Contains([]string{tasks.CodeBlocked, evidence.CodeRefused}, ran.Error.Code) {
		done.verdict.Refusal = ran.Error
	}
	r.state.Evidence.NoteRun(done.Action, done.verdict, target)
	return nil
}

// noteRevised takes in an action whose page has sent a request late, which the gate has now settled.
func (r *run) noteRevised(action act.Action) {
	r.state.Evidence.Note(action)
	r.publishSends()
}

// settleHeld keeps a task from ending on a request that waits in its tab. It waits for no browser.
func (r *run) settleHeld(ctx context.Context) error {
	session := r.session()
	session.AwaitBrowser = session.WithoutWaiting().AwaitBrowser
	if !r.env.Actor.Guards(session) {
		return nil
	}
	if err := r.env.Actor.SettleHeld(ctx, session); !errors.Is(err, browser.ErrOffline) {
		return err
	}
	return nil
}

func (r *run) publishSends() {
	r.task.Unconfirmed = r.state.Evidence.Unconfirmed()
	r.task.Sent = r.task.Sent || len(r.state.Evidence.Own(evidence.Taken)) > 0
}

// noteInterrupted takes in the action that the hub last stopped in, since this run may end before it gets that far.
func (r *run) noteInterrupted(ctx context.Context) error {
	turn, results := r.lastTurn()
	if turn == nil || len(results) >= len(turn.Calls) {
		return nil
	}
	action, err := r.env.Actor.Journal.FindAction(ctx, r.task.OwnerID, actionID(*turn, len(results)))
	if err != nil || action == nil {
		return err
	}
	return r.note(ctx, &judged{Action: *action})
}

// lookForAnswers asks once more what became of all that is open. A browser that does not say leaves it open.
func (r *run) lookForAnswers(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lastLookLimit)
	defer cancel()
	for _, open := range r.state.Evidence.Open() {
		action, err := r.env.Actor.Journal.FindAction(ctx, r.task.OwnerID, open.ActionID)
		if err != nil || action == nil || open.At.Opaque {
			continue
		}
		if known, _ := r.env.Actor.UpdateReceipt(ctx, r.env.Session().WithoutWaiting(), action); known {
			r.state.Evidence.Revise(*action)
		}
	}
	r.publishSends()
}

// inherit takes over what the conversation's unfinished tasks have sent.
func (r *run) inherit() {
	if r.task.ContinuesID != "" || r.state.Prepared || len(r.earlier) == 0 {
		return
	}
	last := r.earlier[len(r.earlier)-1]
	before := stateOf(last).Evidence
	finished := last.Status == tasks.Done && !slices.Contains(r.state.Retried, last.ThreadID)
	r.state.Evidence.Sends = before.HandOn(finished)
	if last.Kind != tasks.GoalKind {
		r.state.Evidence.Sends = evidence.LeftBy(last)
	}
}
