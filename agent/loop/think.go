package loop

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/internal/wake"
)

const (
	maxShrinks     = 3
	maxOddReplies  = 4 // tries for a fault that is not an outage
	firstPause     = time.Second
	longestPause   = 15 * time.Second
	noticeablePace = 5 * time.Second // a longer pause shows as waiting_backend at once
)

// outage reports whether the backend is away, rather than answering badly. A task waits for it up to a deadline.
func outage(fault *llm.Error) bool {
	away := []llm.Code{llm.CodeTunnelOffline, llm.CodeUnreachable, llm.CodeLoading, llm.CodeRateLimited, llm.CodeTimeout}
	return fault.MayPass && slices.Contains(away, fault.Code)
}

// think gets the model's next turn. It retries what may pass, goes down the user's fallbacks, and waits out an outage.
func (r *run) think(ctx context.Context) (llm.Reply, error) {
	edited, done := r.job.Models.WatchEdits()
	defer done()
	givenUp := map[string]bool{}
	oddReplies := map[string]int{}
	var final *llm.Error
rounds:
	for round := 1; ; round++ {
		chain, err := r.backendChain(ctx)
		if err != nil {
			return llm.Reply{}, err
		}
		var passing *llm.Error
		pause := min(firstPause<<min(round-1, 8), longestPause)
		for _, id := range slices.DeleteFunc(chain, func(id string) bool { return givenUp[id] }) {
			reply, err := r.adaptedTurn(ctx, id)
			if model.IsRemoved(err) {
				if err := r.loadOwnModel(ctx); err != nil {
					return llm.Reply{}, err
				}
				continue rounds
			}
			var fault *llm.Error
			if !errors.As(err, &fault) {
				return reply, err
			}
			if !outage(fault) {
				oddReplies[id]++
			}
			if !r.worthRetrying(fault, oddReplies[id]) {
				givenUp[id] = true
				final = cmp.Or(final, fault)
				continue
			}
			passing = cmp.Or(passing, fault)
			pause = max(pause, fault.RetryAfter)
			if round == 1 && pause <= noticeablePace {
				break // one quick retry before page text goes anywhere else
			}
		}
		if passing == nil {
			return llm.Reply{}, final.Failure()
		}
		if err := r.pauseFor(ctx, passing, pause, round, edited); err != nil {
			return llm.Reply{}, err
		}
		if outage(passing) || r.task.Status == tasks.WaitingBackend {
			if err := r.takeUpChanges(ctx); err != nil {
				return llm.Reply{}, err
			}
		}
	}
}

func (r *run) worthRetrying(fault *llm.Error, oddReplies int) bool {
	// A user who is mending the backend may paste a wrong address, or the right one before its key or model.
	slip := fault.WrongAddress() || slices.Contains([]llm.Code{llm.CodeAuth, llm.CodeModelNotFound, llm.CodeHostRefused}, fault.Code)
	mending := slip && r.task.Status == tasks.WaitingBackend
	return outage(fault) || mending || fault.MayPass && oddReplies < maxOddReplies
}

// backendChain is the task's backend and the user's fallbacks, starting with the one that answered last.
func (r *run) backendChain(ctx context.Context) ([]string, error) {
	settings, err := r.job.Store.Settings(ctx, r.task.OwnerID)
	var chain []string
	allowed := append([]string{r.task.BackendID}, settings.FallbackBackendIDs...)
	for _, id := range append([]string{r.model.ID}, allowed...) {
		if slices.Contains(allowed, id) && !slices.Contains(chain, id) {
			chain = append(chain, id)
		}
	}
	return chain, err
}

func (r *run) pauseFor(ctx context.Context, fault *llm.Error, pause time.Duration, round int, edited <-chan struct{}) error {
	r.env.ShowPartial("", "")
	lasts := round > 1 || fault.Code == llm.CodeTimeout // a time-out has kept the user waiting already
	if r.task.Status == tasks.WaitingBackend || outage(fault) && lasts || pause > noticeablePace {
		deadline, err := r.env.Wait(ctx, tasks.WaitingBackend, fault.Failure())
		if err != nil {
			return err
		}
		if !time.Now().Add(fault.RetryAfter).Before(deadline) {
			return fault.Failure()
		}
		pause = min(pause, time.Until(deadline))
	}
	return wake.Sleep(ctx, pause, edited)
}

// adaptedTurn asks one backend, and asks again at once when the failure shows how to do better.
func (r *run) adaptedTurn(ctx context.Context, backendID string) (llm.Reply, error) {
	previous := 0
	for shrinks := 0; ; {
		m, err := r.loadModel(ctx, backendID, r.task.ToolMode)
		if err == nil {
			m, err = m.Probed(ctx)
		}
		if err != nil {
			return llm.Reply{}, err
		}
		before := r.model
		r.model = m
		request, err := r.fittedRequest(ctx)
		var reply llm.Reply
		if err == nil {
			previous = model.Cost(request)
			reply, err = r.turn(ctx, request)
		}
		var fault *llm.Error
		switch {
		case !errors.As(err, &fault):
			return reply, err
		case fault.Code == llm.CodeToolsUnsupported && m.ToolMode == tasks.AutoMode && !m.JSON:
			m.LearnNoTools()
		case fault.Code == llm.CodeContextOverflow && shrinks < maxShrinks && request.Messages != nil:
			shrinks++
			m.LearnOverflow(fault, previous)
		default:
			if fault.Code == llm.CodeContextOverflow {
				m.ForgetSizes()
			}
			if before.ID != m.ID {
				r.model = before
			}
			return reply, err
		}
	}
}

func (r *run) turn(ctx context.Context, request llm.Request) (llm.Reply, error) {
	m := r.model
	var answer string // in json mode, as far as it has come
	request.OnPartial = func(partial llm.Partial) {
		if m.JSON {
			answer = steer.AnswerSoFar(partial.Text)
			partial.Text = answer
		}
		r.env.ShowPartial(partial.Text, partial.Thinking)
	}
	var reply llm.Reply
	err := r.env.UntilRemark(ctx, func(ctx context.Context) (err error) {
		reply, err = m.Chat(ctx, request)
		return err
	})
	fault, failed := errors.AsType[*llm.Error](err)
	if failed && fault.Code == llm.CodeTruncated && !fault.MayPass && answer != "" {
		return llm.Reply{Partial: llm.Partial{Text: answer}, Cut: true}, nil // unlike a call, half an answer is worth having
	}
	if err != nil {
		return reply, err
	}
	m.LearnCount(model.Cost(request), reply.Usage.PromptTokens)
	if m.JSON {
		reply.Text, reply.Calls = steer.ReadAction(reply.Text, len(r.messages))
	}
	if reply.Text == "" && len(reply.Calls) == 0 {
		return reply, llm.EmptyReply()
	}
	return reply, nil
}
