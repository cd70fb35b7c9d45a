package model

import (
	"context"
	"errors"
	"time"

	"errand/agent/llm"
	"errand/agent/tasks"
)

// thinkingTime is how long auto lets a model on the user's own machine think about one reply.
const thinkingTime = 20 * time.Second

var errSlowThought = errors.New("the model thought for too long")

// Thinks reports whether the model is let think before it replies, if it is one that does.
func (m Model) Thinks() bool {
	return m.Thinking.Or(!m.Tight() && !m.pool.learnt(m.ID).overthinks)
}

// Chat asks the model. If its thinking leaves no room for the reply, or takes too long, it is asked again without.
func (m Model) Chat(ctx context.Context, request llm.Request) (llm.Reply, error) {
	brief := request.MaxTokens > 0 && m.Thinking != tasks.On
	request.NoThinking = request.NoThinking || brief || !m.Thinks()
	send := m.send
	if !request.NoThinking {
		request.MaxTokens = 0 // that limit was reckoned for the answer alone
		if m.Thinking != tasks.On && !llm.Remote(m.URL) {
			send = m.sendTimingThought
		}
	}
	reply, err := send(ctx, request)
	if !lostInThought(reply, err) || request.NoThinking && request.MaxTokens == 0 {
		return reply, err
	}
	if !request.NoThinking && !llm.Remote(m.URL) {
		m.pool.learn(m.ID, func(l *lesson) { l.overthinks = true })
	}
	request.NoThinking = true
	request.MaxTokens = 0 // some models cannot stop
	return m.send(ctx, request)
}

func lostInThought(reply llm.Reply, err error) bool {
	if fault, known := errors.AsType[*llm.Error](err); known {
		return fault.InThought
	}
	return errors.Is(err, errSlowThought) || reply.Cut && reply.Thinking != ""
}

// sendTimingThought gives up on a reply that is still only thinking after thinkingTime.
func (m Model) sendTimingThought(ctx context.Context, request llm.Request) (llm.Reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var began time.Time
	show := request.OnPartial
	request.OnPartial = func(partial llm.Partial) {
		if began.IsZero() {
			began = time.Now()
		}
		if partial.Thinking != "" && partial.Text == "" && time.Since(began) > thinkingTime {
			cancel(errSlowThought)
		}
		if show != nil {
			show(partial)
		}
	}
	reply, err := m.send(ctx, request)
	if err != nil && errors.Is(context.Cause(ctx), errSlowThought) {
		return reply, errSlowThought
	}
	return reply, err
}
