package model

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"errand/agent/llm"
	"errand/agent/tasks"
)

// probeTime allows for a CPU that has yet to load the model.
const probeTime = 5 * time.Minute

var errOtherModel = errors.New("the backend has become another model")

// Probed returns the model as its probe found it. It runs the probe first if the tool mode is auto and there has been
// none. A probe that fails leaves the model as it was; the error is only that of ctx or of the store.
func (m Model) Probed(ctx context.Context) (Model, error) {
	if !m.awaitsProbe() {
		return m, nil
	}
	done, err := m.pool.takeProbing(ctx, m.ID)
	if err != nil {
		return m, err
	}
	done = sync.OnceFunc(done)
	defer done()
	// Whoever waits here would never hear of a server that has gone silent, so they are let ask it themselves.
	tell := m.user.OnSilence
	m.user.OnSilence = func(silence *llm.Silence) {
		if silence.Away() {
			done()
		}
		if tell != nil {
			tell(silence)
		}
	}
	// Another task may have probed it meanwhile.
	if m, err = m.pool.Load(ctx, m.user, m.ID, m.ToolMode); err != nil || !m.awaitsProbe() {
		return m, err
	}
	return m.probed(ctx)
}

// Welcome probes a new backend, so that its first task need not. That task tries again if this fails.
func (p *Pool) Welcome(ctx context.Context, backend tasks.Backend) {
	_, _ = p.modelOf(ctx, User{Party: backend.ID, Usage: &tasks.Usage{}}, backend).Probed(ctx)
}

// ProbeAfresh forgets what was learnt of a backend and probes it. The backend need not be a stored one.
func (p *Pool) ProbeAfresh(ctx context.Context, user User, backend tasks.Backend) (Model, error) {
	p.learn(backend.ID, func(l *lesson) { *l = lesson{scale: 1} })
	m := p.modelOf(ctx, user, backend)
	done, err := p.takeProbing(ctx, backend.ID)
	if err != nil {
		return m, err
	}
	defer done()
	return m.probed(ctx)
}

func (m Model) awaitsProbe() bool {
	return m.ToolMode == tasks.AutoMode && m.Probe == nil && !m.pool.learnt(m.ID).unprobed
}

// takeProbing waits until nobody else probes the backend.
func (p *Pool) takeProbing(ctx context.Context, backendID string) (done func(), err error) {
	for {
		p.mu.Lock()
		ended, taken := p.probing[backendID]
		if !taken {
			ended = make(chan struct{})
			p.probing[backendID] = ended
		}
		p.mu.Unlock()
		if !taken {
			return func() {
				p.mu.Lock()
				defer p.mu.Unlock()
				delete(p.probing, backendID)
				close(ended)
			}, nil
		}
		select {
		case <-ended:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (m Model) probed(ctx context.Context) (Model, error) {
	limited, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	found, err := m.runTrials(limited)
	if ctx.Err() != nil {
		return m, context.Cause(ctx)
	}
	if err != nil {
		slog.Info("a backend's probe failed", "backend", m.ID, "error", err)
		if !away(err) {
			m.pool.learn(m.ID, func(l *lesson) { l.unprobed = true })
		}
		return m, nil
	}
	found.Model, found.At = m.Model, time.Now()
	m.Probe = &found
	m.keepProbe(ctx)
	return m.pool.modelOf(ctx, m.user, m.Backend), nil
}

// away reports whether the server has not taken the request at all, so that asking again costs nothing.
func away(err error) bool {
	fault, known := errors.AsType[*llm.Error](err)
	return known && slices.Contains([]llm.Code{llm.CodeUnreachable, llm.CodeTunnelOffline, llm.CodeLoading}, fault.Code)
}

func (m Model) keepProbe(ctx context.Context) {
	_, err := m.pool.store.ChangeBackend(ctx, m.ID, func(stored *tasks.Backend) error {
		if !stored.SameModel(m.Backend) {
			return errOtherModel
		}
		stored.Probe = m.Probe
		return nil
	})
	if err != nil && !errors.Is(err, errOtherModel) && !errors.Is(err, tasks.ErrNotFound) {
		slog.Warn("a backend's probe was not stored", "backend", m.ID, "error", err)
		m.pool.learn(m.ID, func(l *lesson) { l.unprobed = true })
	}
}

// runTrials asks the model the trial turns, and stops at the first wrong move. JSON comes first: a weak model then costs
// few requests, and a server that gives no action at all is never sent tools that no task offered.
func (m Model) runTrials(ctx context.Context) (tasks.Probe, error) {
	m.Temperature = 0
	for i, turn := range trialTurns {
		made, err := m.move(ctx, turn.asJSON())
		if err != nil || i == 0 && made.Action == "" {
			return tasks.Probe{}, err
		}
		if !turn.right(made) {
			return tasks.Probe{ToolMode: tasks.JSONMode, NeedsHelp: true}, nil
		}
	}
	made, err := m.move(ctx, nativeTurn.asNative())
	if err != nil && !refusesCalls(err) {
		return tasks.Probe{}, err
	}
	if !nativeTurn.right(made) {
		return tasks.Probe{ToolMode: tasks.JSONMode}, nil
	}
	return tasks.Probe{ToolMode: tasks.NativeMode}, nil
}

func refusesCalls(err error) bool {
	fault, known := errors.AsType[*llm.Error](err)
	return known && (fault.Code == llm.CodeToolsUnsupported || fault.Code == llm.CodeBadReply)
}

// move is the model's reply to a trial turn. One that runs on and on is a wrong move.
func (m Model) move(ctx context.Context, request llm.Request) (move, error) {
	request.MaxTokens = trialTokens
	reply, err := m.Chat(ctx, request)
	if fault, known := errors.AsType[*llm.Error](err); known && fault.Code == llm.CodeTruncated && !fault.InThought && !fault.MayPass {
		return move{Action: "unfinished"}, nil
	}
	return moveIn(reply, request), err
}
