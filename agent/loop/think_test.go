package loop_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/tasks"
)

var (
	tunnelOffline = &llm.Error{Code: llm.CodeTunnelOffline, Cause: "The tunnel is offline.", MayPass: true}
	badKey        = &llm.Error{Code: llm.CodeAuth, Cause: "The key is wrong."}
)

// backends adds backends with these ids beside the rig's own, and has each follow its script.
func backends(r *Rig, scripts map[string]Script) {
	r.Store.With(func(rows *Rows) {
		for id := range scripts {
			added := rows.Backends[0]
			added.ID = id
			rows.Backends = append(rows.Backends, added)
		}
	})
	r.Model.Follows(func(ctx context.Context, p Prompt) any { return scripts[p.BackendID](ctx, p) })
}

func TestBackendFaults(t *testing.T) {
	scene(t, "one that may pass is retried, not before Retry-After", func(t *testing.T, r *Rig) {
		r.Model.Plays(&llm.Error{Code: llm.CodeRateLimited, MayPass: true, RetryAfter: 40 * time.Second})
		task := r.Done(r.Goal("What is this?", list(r)))
		assert.Equal(t, 2, task.Usage.ModelCalls)
		assert.GreaterOrEqual(t, task.EndedAt.Sub(task.CreatedAt), 40*time.Second)
	})

	scene(t, "a lasting one ends the task with its code, and no other backend is asked", func(t *testing.T, r *Rig) {
		backends(r, map[string]Script{BackendID: always(badKey), "other": InTurn()})
		assert.Equal(t, 1, r.Fails(r.Goal("What is this?", list(r)), "auth").Usage.ModelCalls)
	})

	scene(t, "an outage is waited out up to a deadline", func(t *testing.T, r *Rig) {
		r.Model.Follows(always(tunnelOffline))
		id := r.Goal("What is this?", list(r))
		assert.Equal(t, "The tunnel is offline.", r.Await(id, tasks.WaitingBackend).WaitingFor)
		r.Fails(id, "tunnel_offline")

		id = r.GoOn(id)
		r.Await(id, tasks.WaitingBackend)
		r.Model.Plays(badKey) // the user pastes the address before the key
		r.Models.Edited(BackendID)
		r.Done(id)
	})

	scene(t, "fallbacks are tried in the user's order", func(t *testing.T, r *Rig) {
		backends(r, map[string]Script{
			BackendID: always(tunnelOffline), "first": always(badKey),
			"second": InTurn(fillTea, "From the second."), "last": always("From the last."),
		})
		r.Store.With(func(rows *Rows) { rows.Settings.FallbackBackendIDs = []string{"first", "second", "last"} })
		assert.Equal(t, "From the second.", r.Done(r.Goal("Type green tea", list(r))).Answer)
		var asked []string
		for _, turn := range turns(r) {
			asked = append(asked, turn.BackendID)
		}
		assert.Equal(t, []string{BackendID, BackendID, "first", "second", "second"}, asked)
	})

	scene(t, "a backend that was removed ends the task, if no other becomes the default", func(_ *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Backends = nil })
		r.Fails(r.Goal("What is this?", list(r)), tasks.CodeNoBackend)
	})

	scene(t, "an overflow makes the prompt smaller, three times at most", func(t *testing.T, r *Rig) {
		part := func(n int) Call { return Call{Tool: "read_page", Args: args{"part": n}} }
		replies := InTurn(part(2), part(3))
		r.Model.Follows(func(ctx context.Context, p Prompt) any {
			if size(p) > 4*3000 {
				return &llm.Error{Code: llm.CodeContextOverflow, PromptTokens: size(p) / 4, ContextTokens: 3600}
			}
			return replies(ctx, p)
		})
		r.Done(r.Goal("What is this page about?", page(r, shop, filler(1, 400))))
		assert.Greater(t, len(turns(r)), 3, "the backend never refused")

		r.Models.Edited(BackendID)
		r.Model.Follows(always(&llm.Error{Code: llm.CodeContextOverflow}))
		assert.LessOrEqual(t, r.Fails(r.Goal("What is this?", list(r)), "context_overflow").Usage.ModelCalls, 4)
	})

	scene(t, "a goal that cannot fit is refused rather than cut", func(t *testing.T, r *Rig) {
		backend(r, 4096, tasks.NativeMode)
		r.Fails(r.Goal(`Type "`+strings.Repeat("word ", 4000)+`"`, list(r)), "context_overflow")
		assert.Empty(t, turns(r))
	})

	scene(t, "auto turns to json mode when tools are refused", func(t *testing.T, r *Rig) {
		replies := InTurn(fillTea, addIt)
		r.Model.Follows(func(ctx context.Context, p Prompt) any {
			if len(p.Tools) > 0 {
				return &llm.Error{Code: llm.CodeToolsUnsupported}
			}
			return replies(ctx, p)
		})
		r.Done(r.Goal(tea, list(r)))
		assert.Equal(t, once, r.Browser.Posted())
	})

	scene(t, "a price gives a cost", func(t *testing.T, r *Rig) {
		r.Model.Claims(llm.Traits{Price: &llm.Price{Prompt: 250, Completion: 1000}})
		r.Model.Plays(llm.Reply{Partial: llm.Partial{Text: "Hello."}, Usage: llm.Usage{PromptTokens: 900, CompletionTokens: 25}})
		usage := r.Done(r.Goal("What is this?", list(r))).Usage
		assert.Equal(t, tasks.Usage{ModelCalls: 1, PromptTokens: 900, CompletionTokens: 25, CostUSD: 0.25}, usage)
	})
}

func TestVision(t *testing.T) {
	look := Call{Tool: "vision_read", Args: args{"question": "What is drawn?"}}

	scene(t, "is offered only with a backend that sees", func(t *testing.T, r *Rig) {
		r.Model.Plays(look)
		r.Done(r.Goal("What is this?", list(r)))
		assert.Contains(t, lastTurn(r).Last(), `no tool "vision_read"`)
	})

	scene(t, "gives the model words, never the picture", func(t *testing.T, r *Rig) {
		r.Model.Claims(llm.Traits{Vision: llm.Yes})
		r.Model.Aside(InTurn("A red square.", badKey, `{"x": 300, "y": 300, "confidence": 0.39}`))
		r.Model.Plays(look, look, Call{Tool: "vision_click", Args: args{"description": "the red square"}})
		r.Done(r.Goal("What is this?", list(r)))
		assert.Regexp(t, `(?s)A red square.*The vision backend failed.*39% sure`, lastTurn(r).Text())
		_, sides := r.Model.Requests()
		assert.Len(t, sides[0].Messages[0].Images, 1)
	})
}
