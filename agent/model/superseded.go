package model

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"errand/agent/llm"
	"errand/agent/tasks"
)

const trialPrefix = "trial of "

// TrialID is the id of a backend that a person tries without saving it.
func TrialID(ownerID string) string { return trialPrefix + ownerID }

// askUntilSuperseded sends a request, and gives it up once the user has pointed its task elsewhere. It would otherwise
// wait out its time-out on an address that is dead.
func (m Model) askUntilSuperseded(ctx context.Context, endpoint llm.Backend, request llm.Request) (llm.Reply, error) {
	edited, done := m.pool.WatchEdits()
	defer done()
	var watching sync.WaitGroup
	defer watching.Wait()
	asking, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)

	var silent atomic.Pointer[llm.Silence]
	away := func() bool { return silent.Load().Away() }
	check := func() {
		if m.changed(asking) || away() && m.noLongerDefault(asking) {
			giveUp(errSuperseded)
		}
	}
	check()
	watching.Go(func() {
		for {
			select {
			case <-edited:
				check()
			case <-asking.Done():
				return
			}
		}
	})
	request.OnSilence = func(silence *llm.Silence) {
		silent.Store(silence)
		check()
		m.tellOf(asking, silence)
	}
	reply, err := m.pool.client.Chat(asking, endpoint, request)
	if silent.Load() != nil && (err == nil || !away()) {
		m.tellOf(ctx, nil)
	}
	if err != nil && errors.Is(context.Cause(asking), errSuperseded) {
		return reply, llm.Superseded()
	}
	return reply, err
}

var errSuperseded = errors.New("the backend has changed")

// changed reports whether the backend has been removed, or has another address or model by now.
func (m Model) changed(ctx context.Context) bool {
	if strings.HasPrefix(m.ID, trialPrefix) {
		return false
	}
	stored, err := m.pool.store.Backend(ctx, m.ID)
	return errors.Is(err, tasks.ErrNotFound) || err == nil && !stored.SameModel(m.Backend)
}

func (m Model) noLongerDefault(ctx context.Context) bool {
	if m.ID != m.user.DefaultID {
		return false
	}
	settings, err := m.pool.store.Settings(ctx, m.user.OwnerID)
	return err == nil && settings.ActingBackendID != "" && settings.ActingBackendID != m.ID
}

func (m Model) tellOf(ctx context.Context, silence *llm.Silence) {
	if m.user.OnSilence == nil || ctx.Err() != nil {
		return
	}
	if silence != nil {
		silence = &llm.Silence{Why: m.forUser(ctx, silence.Why), ServerAnswers: silence.ServerAnswers}
	}
	m.user.OnSilence(silence)
}
