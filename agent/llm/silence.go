package llm

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"errand/internal/wake"
)

// Together these let the user hear of a dead tunnel within a minute.
const (
	checkAfter   = 15 * time.Second // of silence, and between two checks
	checkTimeout = 15 * time.Second
	longSilence  = 40 * time.Second // worth telling, though the server answers
)

// Silence is why a request that is still open has had no word.
type Silence struct {
	Why *Error
	// ServerAnswers says that the server is there, so its model is only slow.
	ServerAnswers bool
}

// Away reports whether there is a silence, and the server seems to have gone.
func (s *Silence) Away() bool { return s != nil && !s.ServerAnswers }

// silenceWatch tells a slow model from a server that has gone, by asking the server something else while a request is silent.
// Only a tunnel's own word ends the request: a server with one thread answers no check while it works.
type silenceWatch struct {
	client  *Client
	backend Backend
	state   *backendState
	heardAt atomic.Pointer[time.Time] // nil while the request is in the queue

	checkedAt time.Time
	checked   *Silence
}

func (w *silenceWatch) heard() { w.heardAt.Store(new(time.Now())) }

// start watches until stop is called. It calls tell, which may be nil, whenever the silence begins, changes or ends.
func (w *silenceWatch) start(ctx context.Context, tell func(*Silence), giveUp context.CancelCauseFunc) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		var told *Silence
		for wake.Sleep(ctx, time.Second, nil) == nil {
			found, err := w.look(ctx)
			switch {
			case ctx.Err() != nil:
			case err != nil:
				giveUp(err)
			case tell != nil && !alike(found, told):
				told = found
				tell(found)
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
		w.note(nil)
	}
}

func alike(a, b *Silence) bool {
	return a == b || a != nil && b != nil && a.ServerAnswers == b.ServerAnswers
}

// look returns the silence that is worth telling, if any. Its error says that the tunnel is offline.
func (w *silenceWatch) look(ctx context.Context) (*Silence, error) {
	heardAt := w.heardAt.Load()
	switch {
	case heardAt == nil:
		return w.state.unanswered.Load(), nil
	case time.Since(*heardAt) < checkAfter:
		w.note(nil)
	case time.Since(w.checkedAt) >= checkAfter:
		answers, err := w.client.check(ctx, w.backend)
		w.checkedAt = time.Now()
		switch {
		case w.heardAt.Load() != heardAt:
			w.note(nil)
		case err != nil:
			return nil, err
		case !answers:
			w.note(&Silence{Why: passing(CodeTimeout, serverSilent.New(), cureSilent)})
		case time.Since(*heardAt) >= longSilence:
			w.note(&Silence{Why: cureless(modelSlow), ServerAnswers: true})
		default:
			w.note(nil)
		}
	}
	return w.checked, nil
}

// note keeps what a check found. The requests in the queue and the backend's health learn of a server that is silent.
func (w *silenceWatch) note(found *Silence) {
	if w.checked != nil {
		w.state.unanswered.CompareAndSwap(w.checked, nil)
	}
	w.checked = found
	if found.Away() {
		w.state.unanswered.Store(found)
	}
}

// check asks for the API's base, without the key. A refusal is an answer too. Any real route might wait for the model:
// llama-cpp-python even breaks off a reply to list its models.
func (c *Client) check(ctx context.Context, b Backend) (answers bool, offline error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	response, err := c.send(ctx, b, http.MethodGet, b.URL, http.Header{}, nil)
	if err == nil {
		_ = response.Body.Close()
		return true, nil
	}
	refusal, refused := errors.AsType[*Error](err)
	if refused && refusal.Code == CodeTunnelOffline {
		return false, refusal
	}
	return refused && !slices.Contains([]Code{CodeUnreachable, CodeServerError, CodeTimeout}, refusal.Code), nil
}
