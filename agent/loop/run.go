package loop

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/failure"
)

var (
	stepLimitReached = failure.Define(tasks.CodeStepLimit, "step_limit",
		"The task reached its step limit ({limit}). You can let it go on.")
	answerCut = failure.Define("", "answer_cut", "(The answer stops here, at the backend's reply limit.)")
)

// run is a goal while it is being worked on. One goroutine owns it.
type run struct {
	*thread
	job   *Job
	env   *agent.Env
	tools tools.Set // those that need nothing of this run
	model model.Model

	sceneKept bool // the journal has the page as it is now
	longPage  longPage
}

func (r *run) work(ctx context.Context) (string, error) {
	if err := r.prepare(ctx); err != nil {
		return "", err
	}
	for {
		if err := r.answerCalls(ctx); err != nil {
			return "", err
		}
		if err := r.readRemarks(ctx); err != nil {
			return "", err
		}
		if answer, given := r.answer(); given {
			if advice := r.secondThought(); advice != "" {
				if err := r.sendBack(ctx, advice); err != nil {
					return "", err
				}
			} else if r.env.StopListening() {
				return answer, r.settleHeld(ctx)
			}
			continue
		}
		if err := r.takeTurn(ctx); err != nil && !errors.Is(err, agent.ErrRemarked) {
			return "", err
		}
	}
}

// takeTurn gets the model's next turn, and stores it.
func (r *run) takeTurn(ctx context.Context) error {
	if err := steer.Stuck(r.results()); err != nil {
		return err
	}
	if r.task.Steps >= r.task.StepLimit {
		return stepLimitReached.New("limit", r.task.StepLimit)
	}
	reply, err := r.think(ctx)
	if err != nil {
		return err
	}
	r.task.Steps++
	if reply.Cut {
		reply.Text += "\n\n" + answerCut.New().Message
	}
	turn := turnOf(reply)
	status := tasks.WaitingTool
	if len(turn.Calls) == 0 {
		status = tasks.Running
	}
	if err := r.save(ctx, status, turn); err != nil {
		return err
	}
	r.env.ShowPartial("", "")
	return nil
}

// readRemarks adds the remarks that the model has not had yet to its messages.
func (r *run) readRemarks(ctx context.Context) error {
	return r.env.ReadRemarks(ctx, func(remarks []tasks.Remark) error {
		for _, remark := range remarks {
			if slices.ContainsFunc(r.messages, func(read tasks.Message) bool { return read.Outcome.Remark == remark.ID }) {
				continue
			}
			r.heed(ctx, goal.Parse(remark.Text))
			r.state.Destination = nil // arriving is no longer all that was asked
			r.state.MayNameSite = nil
			// It counts as an answer to ask_user: kept like the goal, and the user's own words to the gate.
			outcome := tasks.Outcome{Remark: remark.ID, Tool: steer.AskUser, Trusted: true, Said: remark.Text}
			message := tasks.Message{Role: llm.User, Content: userSays + remark.Text, Outcome: outcome}
			if err := r.save(ctx, tasks.Running, message); err != nil {
				return err
			}
		}
		return nil
	})
}

// save stores the task with a new status, and with any new messages.
func (r *run) save(ctx context.Context, status tasks.Status, added ...tasks.Message) error {
	for i := range added {
		message := &added[i]
		message.ID = act.NewID()
		message.OwnerID = r.task.OwnerID
		message.TaskID = r.task.ID
		message.ThreadID = r.task.ThreadID
		message.Position = len(r.messages) + i
		message.CreatedAt = time.Now()
	}
	if err := r.env.Save(ctx, status, added...); err != nil {
		return err
	}
	r.messages = append(r.messages, added...)
	return nil
}

func (r *run) session() act.Session {
	session := r.env.Session()
	session.MaxChars = r.readingChars()
	session.Recorded = r.leavesDraft()
	session.UserWords = r.userWords()
	session.Revised = r.noteRevised
	return session
}

func (r *run) prompter() prompter { return prompter{r.thread, r.model} }

// leavesDraft reports whether the task's actions are to become a workflow.
func (r *run) leavesDraft() bool { return r.task.ScheduleID == "" && !r.state.WithoutWorkflow }

// saveDraft keeps what a task that succeeded did as a draft workflow. The task's answer does not depend on it.
func (r *run) saveDraft(ctx context.Context) {
	if !r.leavesDraft() {
		return
	}
	all, err := r.fullToolbox(ctx)
	if err == nil {
		err = r.job.Workflows.SaveDraft(ctx, r.env, r.session(), all)
	}
	if err != nil {
		slog.Warn("a task left no workflow", "task", r.task.ID, "error", err)
	}
}
