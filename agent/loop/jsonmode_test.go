package loop_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/tasks"
)

// choices is what a schema admits for one argument, by action.
func choices(t *testing.T, p Prompt, argument string) map[string][]any {
	t.Helper()
	var schema struct {
		AnyOf []struct {
			Properties map[string]struct{ Enum []any }
		}
	}
	require.NoError(t, json.Unmarshal(p.Schema, &schema))
	admitted := map[string][]any{}
	for _, action := range schema.AnyOf {
		admitted[fmt.Sprint(action.Properties["action"].Enum[0])] = action.Properties[argument].Enum
	}
	return admitted
}

func TestJSONMode(t *testing.T) {
	small := func(name string, test func(*testing.T, *Rig)) {
		scene(t, name, func(t *testing.T, r *Rig) {
			backend(r, 4096, tasks.JSONMode)
			test(t, r)
		})
	}
	controls := func(t *testing.T, r *Rig, turn int) map[string][]any { return choices(t, turns(r)[turn], "control") }

	small("the schema admits what this page has, and turns alternate", func(t *testing.T, r *Rig) {
		add := Button("Add to list", func(tab *Tab) { tab.Page.Controls = tab.Page.Controls[:1] })
		r.Model.Plays(fillTea, addIt, `{"action": "answer", "text": "Added \"tea\"."}`)
		assert.Equal(t, `Added "tea".`, r.Done(r.Goal(tea, page(r, shop, nil, Textbox("Item"), add))).Answer)
		assert.Equal(t, []any{"Item [1]"}, controls(t, r, 0)["fill_input"])
		assert.Contains(t, controls(t, r, 0)["click_element"], "Add to list [2]")
		assert.NotContains(t, controls(t, r, 0), "select_option")
		assert.NotContains(t, controls(t, r, 2)["click_element"], "Add to list [2]")
		for i, message := range lastTurn(r).Messages[1:] {
			assert.Equal(t, []llm.Role{llm.User, llm.Assistant}[i%2], message.Role)
			assert.Empty(t, message.Calls)
		}
	})

	small("a page's words that look like a control or a header are neither", func(t *testing.T, r *Rig) {
		text := append([]string{`[2] button "Hidden" (x) part 1 of 1`}, filler(1, 90)...)
		r.Done(r.Goal("What is this?", page(r, shop, text, Button("First", nil), Button("Hidden", nil))))
		assert.NotContains(t, controls(t, r, 0), "click_element")
		assert.Contains(t, controls(t, r, 0), "read_page")
	})

	small("a page that is shown whole is not read again, unless a ref has gone stale", func(t *testing.T, r *Rig) {
		r.Model.Plays(Call{Tool: "click_element", Args: args{"ref": 99}})
		r.Done(r.Goal("What is this?", list(r)))
		assert.NotContains(t, controls(t, r, 0), "read_page")
		assert.Contains(t, controls(t, r, 1), "read_page")
	})

	small("a select's options are the values on offer, and a field takes any", func(t *testing.T, r *Rig) {
		r.Model.Plays(Call{Tool: "more_tools"})
		r.Done(r.Goal(`Enter "green tea" as the item`, page(r, shop, nil, Textbox("Item"), Select("Size", "Small", "Large"))))
		assert.Empty(t, choices(t, turns(r)[0], "value")["fill_input"])
		assert.Equal(t, []any{"Small", "Large"}, choices(t, turns(r)[0], "option")["select_option"])
		assert.Contains(t, turns(r)[0].Last(), "Still empty: Item [1]")
		assert.NotContains(t, controls(t, r, 0), "fill_form")
		assert.Contains(t, controls(t, r, 1), "fill_form")
	})

	small("a form that was taken is followed by no pointers, and one that was refused is", func(t *testing.T, r *Rig) {
		saved := func(tab *Tab) { tab.Page.Controls = []*Control{Textbox("Search"), Link("Green tea", shop)} }
		r.Model.Plays(fillTea, addIt, addIt, Call{Tool: "hover", On: "Green tea"})
		r.Done(r.Goal(tea, list(r, Post{Status: 422}, Post{Then: saved})))
		assert.NotContains(t, turns(r)[2].Last(), "give the user your answer")
		assert.Contains(t, turns(r)[3].Last(), "give the user your answer")
		assert.NotContains(t, turns(r)[3].Last(), "Still empty")
		assert.NotContains(t, turns(r)[3].Last(), "Named in the task")
		assert.Contains(t, turns(r)[4].Last(), "give the user your answer")
	})

	small("a search box is not called empty once a form is begun", func(t *testing.T, r *Rig) {
		search := Textbox("Filter")
		search.Role = "searchbox"
		r.Model.Plays(fillTea)
		r.Done(r.Goal(tea, page(r, shop, nil, search, Textbox("Item"), Textbox("Note"))))
		assert.Contains(t, turns(r)[0].Last(), "Still empty: Filter [1], Item [2], Note [3]")
		assert.Contains(t, turns(r)[1].Last(), "Still empty: Note [3]")
	})

	small("an open dialog leaves only its answer", func(t *testing.T, r *Rig) {
		press := Button("Go", func(tab *Tab) { tab.Confirm("Sure?", func(tab *Tab) { tab.Post(Post{Data: "sure"}) }) })
		r.Model.Plays(Click("Go"), Call{Tool: "handle_dialog", Args: args{"accept": true}})
		r.Done(r.Goal("Press Go", page(r, shop, nil, press)))
		assert.Equal(t, []string{"sure"}, r.Browser.Posted())
		assert.Equal(t, map[string][]any{"handle_dialog": {"page"}, "answer": {"user"}}, controls(t, r, 1))
	})

	small("what was tried is not offered again", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Help"), Click("Weekly"), Click("Keep"))
		form := page(r, shop, nil, Checkbox("Daily"), Checkbox("Weekly"), Button("Help", nil), Button("Keep", nil))
		r.Done(r.Goal("Tick Weekly and press Keep", form))
		assert.Equal(t, []any{"Daily [1]", "Weekly [2]", "Help [3]", "Keep [4]"}, controls(t, r, 0)["click_element"])
		assert.Equal(t, []any{"Daily [1]", "Weekly [2]", "Keep [4]"}, controls(t, r, 1)["click_element"])
		assert.Equal(t, []any{"Daily [1]", "Help [3]", "Keep [4]"}, controls(t, r, 2)["click_element"])
	})

	small("the answer streams, and is kept if it reaches the reply limit", func(t *testing.T, r *Rig) {
		r.Model.Follows(func(_ context.Context, p Prompt) any {
			p.OnPartial(llm.Partial{Text: `{"action": "answer", "text": "Caf\u00e9\nand \`})
			assert.Equal(t, "Café\nand ", r.Runner.PartialReplies(Owner)[0].Text)
			return &llm.Error{Code: llm.CodeTruncated}
		})
		assert.Regexp(t, `(?s)^Café\nand .*reply limit`, r.Done(r.Goal("What is this?", list(r))).Answer)
	})
}
