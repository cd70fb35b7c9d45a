package model_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
)

var (
	rightInJSON = []any{
		`{"ref": 4, "do": "click"}`, "```json\n" + `{"ref": "2", "do": "click"}` + "\n```",
		`{"ref": 0, "do": "answer", "text": "It was sent."}`, `{"ref": 2, "do": "fill", "text": "4"}`,
	}
	rightCall = Call{Tool: "fill", On: "City", Args: map[string]any{"text": "Porto"}}
	wrongMove = `{"ref": 2, "do": "click"}`
)

func strong(last any) []any { return append(slices.Clone(rightInJSON), last) }

func unprobed(r *Rig, contextTokens int, replies ...any) {
	edit(r, func(b *tasks.Backend) { b.Probe, b.ContextTokens = nil, contextTokens })
	r.Model.Aside(InTurn(replies...))
}

func probed(r *Rig) model.Model {
	m, err := load(r).Probed(r.T.Context())
	require.NoError(r.T, err)
	return m
}

func TestTheProbesVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		replies    []any
		context    int
		claim      llm.Support
		json, help bool
		requests   int
	}{
		"a strong model in a small context":  {strong(rightCall), 4096, llm.No, false, false, 5},
		"a weak model in a large one":        {[]any{wrongMove}, 32768, llm.Yes, true, true, 1},
		"a slip in a later turn":             {[]any{rightInJSON[0], "I would click Post."}, 32768, llm.Yes, true, true, 2},
		"a reply that never ends":            {[]any{&llm.Error{Code: llm.CodeTruncated}}, 32768, llm.Yes, true, true, 1},
		"a server that refuses tools":        {strong(&llm.Error{Code: llm.CodeToolsUnsupported}), 4096, llm.Yes, true, false, 5},
		"a server that ignores them":         {strong("I set it."), 4096, llm.Yes, true, false, 5},
		"no action, so the server is heeded": {[]any{"Nothing to add."}, 4096, llm.No, true, true, 1},
		"no action, and no claim":            {[]any{"Nothing to add."}, 32768, llm.Unknown, false, false, 1},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			unprobed(r, c.context, c.replies...)
			r.Model.Claims(llm.Traits{Tools: c.claim})
			first := probed(r)
			r.Restart()
			for _, m := range []model.Model{first, probed(r)} {
				assert.Equal(t, c.json, m.JSON, "json")
				assert.Equal(t, c.help, m.NeedsHelp(), "help")
			}
			assert.Equal(t, make([]bool, c.requests), thoughts(r))
		})
	}
}

func TestWhenTheProbeRuns(t *testing.T) {
	const shop = "https://shop.example/"
	goal := func(r *Rig) string {
		r.Browser.Serve(shop, func(string) *Page { return &Page{Title: "Shop", Text: []string{"Tea."}} })
		return r.Goal("What is this?", shop)
	}

	scene(t, "before the first turn, once for tasks that start together", func(t *testing.T, r *Rig) {
		unprobed(r, 32768)
		r.Model.Aside(func(context.Context, Prompt) any {
			time.Sleep(time.Minute)
			return wrongMove
		})
		for _, id := range []string{goal(r), goal(r)} {
			r.Done(id)
		}
		turns, sides := r.Model.Requests()
		assert.Len(t, sides, 1)
		for _, turn := range turns {
			assert.NotNil(t, turn.Schema)
		}
	})

	scene(t, "not by itself where the user has chosen the mode", func(t *testing.T, r *Rig) {
		unprobed(r, 32768)
		edit(r, func(b *tasks.Backend) { b.ToolMode = tasks.NativeMode })
		r.Done(goal(r))
		assert.Empty(t, thoughts(r))
	})

	scene(t, "again once a server that was away is back", func(t *testing.T, r *Rig) {
		loading := &llm.Error{Code: llm.CodeLoading, MayPass: true}
		unprobed(r, 32768, loading, wrongMove)
		r.Model.Plays(loading)
		r.Done(goal(r))
		assert.True(t, load(r).NeedsHelp())
	})

	for name, script := range map[string]Script{
		"a refusal": InTurn(&llm.Error{Code: llm.CodeRateLimited, MayPass: true}),
		"silence": func(ctx context.Context, _ Prompt) any {
			<-ctx.Done()
			return nil
		},
	} {
		scene(t, "not again after "+name+", which fails no task", func(t *testing.T, r *Rig) {
			unprobed(r, 32768)
			r.Model.Aside(script)
			r.Done(goal(r))
			r.Done(goal(r))
			assert.Len(t, thoughts(r), 1)
			assert.Nil(t, load(r).Probe)
		})
	}

	scene(t, "and is not kept for a model that has been replaced meanwhile", func(t *testing.T, r *Rig) {
		unprobed(r, 32768)
		r.Model.Aside(func(context.Context, Prompt) any {
			edit(r, func(b *tasks.Backend) { b.Model = "another" })
			return wrongMove
		})
		probed(r)
		assert.Nil(t, load(r).Probe)
	})
}

func TestSettingsOverruleTheProbe(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		unprobed(r, 4096, wrongMove)
		probed(r)
		edit(r, func(b *tasks.Backend) { b.ToolMode, b.Hints = tasks.NativeMode, tasks.Off })
		assert.False(t, load(r).JSON || load(r).NeedsHelp())
	})
}
