package model_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
)

var cutInThought = &llm.Error{Code: llm.CodeTruncated, InThought: true}

func scene(t *testing.T, name string, test func(*testing.T, *Rig)) {
	t.Run(name, func(t *testing.T) { Run(t, test) })
}

func edit(r *Rig, change func(*tasks.Backend)) {
	r.Store.With(func(rows *Rows) { change(&rows.Backends[0]) })
}

func load(r *Rig) model.Model {
	m, err := r.Models.LoadFor(r.T.Context(), Owner, "")
	require.NoError(r.T, err)
	return m
}

func ask(r *Rig, maxTokens int) (string, error) {
	reply, err := load(r).Chat(r.T.Context(), llm.Request{MaxTokens: maxTokens})
	return reply.Text, err
}

// thoughts lists, for each request so far, whether the model was let think.
func thoughts(r *Rig) (let []bool) {
	_, sides := r.Model.Requests()
	for _, request := range sides {
		let = append(let, !request.NoThinking)
	}
	return let
}

// ponders thinks aloud for so long, unless it is told not to.
func ponders(duration time.Duration) Script {
	return func(ctx context.Context, p Prompt) any {
		for end := time.Now().Add(duration); !p.NoThinking && ctx.Err() == nil && time.Now().Before(end); time.Sleep(time.Second) {
			if p.OnPartial != nil {
				p.OnPartial(llm.Partial{Thinking: "Hm."})
			}
		}
		return "Yes."
	}
}

func TestWhenAModelIsLetThink(t *testing.T) {
	for name, c := range map[string]struct {
		setting            tasks.Switch
		context, maxTokens int
		thinks             bool
	}{
		"auto, with room":        {tasks.Auto, 32768, 0, true},
		"auto, in a tight spot":  {tasks.Auto, 4096, 0, false},
		"auto, for a short note": {tasks.Auto, 32768, 100, false},
		"on":                     {tasks.On, 4096, 100, true},
		"off":                    {tasks.Off, 32768, 0, false},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			edit(r, func(b *tasks.Backend) { b.Thinking, b.ContextTokens = c.setting, c.context })
			_, err := ask(r, c.maxTokens)
			require.NoError(t, err)
			assert.Equal(t, []bool{c.thinks}, thoughts(r))
			if _, sides := r.Model.Requests(); c.thinks {
				assert.Zero(t, sides[0].MaxTokens, "a thought needs the whole reply limit")
			}
		})
	}
}

func TestAReplyThatIsLostInThought(t *testing.T) {
	halfAnAnswer := llm.Reply{Partial: llm.Partial{Thinking: "Hm.", Text: "Ye"}, Cut: true}
	for name, first := range map[string]any{"cut off": cutInThought, "left no room": halfAnAnswer} {
		scene(t, name+" is asked for again without, and so are later ones", func(t *testing.T, r *Rig) {
			r.Model.Aside(InTurn(first, "Yes."))
			text, err := ask(r, 0)
			require.NoError(t, err)
			assert.Equal(t, "Yes.", text)
			assert.False(t, load(r).Thinks())
			assert.Equal(t, []bool{true, false}, thoughts(r))
			r.Models.Edited(BackendID)
			assert.True(t, load(r).Thinks())
		})
	}

	scene(t, "by a model that cannot stop gets the whole limit, once", func(t *testing.T, r *Rig) {
		r.Model.Aside(InTurn(cutInThought, cutInThought))
		_, err := ask(r, 100)
		assert.Equal(t, cutInThought, err)
		_, sides := r.Model.Requests()
		require.Len(t, sides, 2)
		assert.Zero(t, sides[1].MaxTokens)
	})

	for name, c := range map[string]struct {
		change   func(*tasks.Backend)
		duration time.Duration
		want     []bool
	}{
		"for too long is given up": {func(*tasks.Backend) {}, time.Hour, []bool{true, false}},
		"briefly is awaited":       {func(*tasks.Backend) {}, 10 * time.Second, []bool{true}},
		"by choice is awaited":     {func(b *tasks.Backend) { b.Thinking = tasks.On }, time.Minute, []bool{true}},
		"on a service is awaited":  {func(b *tasks.Backend) { b.URL = "https://api.example.com/v1" }, time.Minute, []bool{true}},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			edit(r, c.change)
			r.Model.Aside(ponders(c.duration))
			text, err := ask(r, 0)
			require.NoError(t, err)
			assert.Equal(t, "Yes.", text)
			assert.Equal(t, c.want, thoughts(r))
		})
	}
}

func TestAHostedModelIsNotTakenForASmallOne(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		edit(r, func(b *tasks.Backend) { b.URL, b.ContextTokens = "https://api.openai.com/v1", 0 })
		m := load(r)
		assert.True(t, m.Assumed)
		assert.False(t, m.Tight() || m.NeedsHelp())

		edit(r, func(b *tasks.Backend) { b.ContextTokens = 400_000 })
		assert.Equal(t, 400_000, load(r).Window.Context)
		assert.False(t, load(r).Assumed)
	})
}
