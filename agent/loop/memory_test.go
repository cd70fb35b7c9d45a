package loop_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/memory"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/search"
)

func remembering(t *testing.T, name string, test func(*testing.T, *Rig)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		r := New(t)
		r.Remember()
		test(t, r)
	})
}

// learnt returns the memories of a kind, once the tasks that have ended have stored theirs.
func learnt(r *Rig, kind search.Type) []search.Memory {
	r.Restart()
	found, err := r.Memory.Store.Memories(r.T.Context(), Owner, search.Selection{Filter: search.Filter{Type: kind}})
	require.NoError(r.T, err)
	return found
}

func keep(r *Rig, kind search.Type, text, address string) {
	_, err := r.Memory.Keep(r.T.Context(), search.Memory{OwnerID: Owner, Type: kind, Text: text, URL: address, Untrusted: address != ""})
	require.NoError(r.T, err)
}

func TestMemory(t *testing.T) {
	const away = "https://other.test/"

	remembering(t, "six at most, within a tenth of the context, and the same in every turn", func(t *testing.T, r *Rig) {
		backend(r, 4096, tasks.NativeMode)
		for i := range 9 {
			keep(r, search.Conversation, strings.Repeat(fmt.Sprintf("Sencha price list number %d has many more words. ", i), 30), "")
		}
		replies := InTurn(readPage)
		r.Model.Follows(func(ctx context.Context, p Prompt) any {
			keep(r, search.Preference, "I like the lowest sencha price", "")
			return replies(ctx, p)
		})
		assert.Len(t, r.Done(r.Goal("Find the sencha price", list(r))).Memories, memory.MaxRecalled)
		assert.True(t, strings.HasPrefix(turns(r)[1].Text(), turns(r)[0].Text()))
		_, recalled, _ := strings.Cut(turns(r)[0].Last(), "Find the sencha price")
		assert.LessOrEqual(t, budget.Estimate(recalled), 4096/10)
	})

	remembering(t, "a page's words stay on their site", func(t *testing.T, r *Rig) {
		r.Model.Plays("Your savings balance is 1234 euros.")
		r.Done(r.Goal("What is my savings balance?", list(r)))
		assert.True(t, learnt(r, search.Conversation)[0].Untrusted)
		r.Done(r.Goal("Check the savings balance", shop))
		assert.Regexp(t, `<page>\n- \(shop.test, a minute ago\) .*1234`, lastTurn(r).Text())
		assert.Empty(t, r.Done(r.Goal("Check the savings balance", away)).Memories)
		assert.Len(t, r.Done(r.Goal("Check the savings balance at "+shop, away)).Memories, 1)
	})

	remembering(t, "recalling a site's words is reading it", func(t *testing.T, r *Rig) {
		keep(r, search.ExtractedData, "The door code is 9876", "https://bank.test/")
		r.Model.Plays(Call{Tool: "recall", Args: args{"query": "door code"}}, goTo(away+"?9876"))
		id := r.Goal("Greet me", "")
		assert.Equal(t, []risk.Concern{risk.Flow}, r.Answer(id, ask.Refused).Action.Concerns)
		assert.Equal(t, memory.ViaTool, r.Done(id).Memories[0].Via)
		assert.Regexp(t, `<page>\n- \(bank.test, .*9876`, lastTurn(r).Text())
	})

	remembering(t, "a table is kept, and so is how a workflow goes", func(t *testing.T, r *Rig) {
		table := &browser.Table{Columns: []string{"Tea", "Price"}, Rows: [][]string{{"Sencha", "6.50"}}}
		r.Model.Plays(Call{Tool: "extract_data"})
		r.Done(r.Goal("Extract the teas", r.Browser.Serve(shop, func(string) *Page { return &Page{Title: "Teas", Table: table} })))
		assert.Contains(t, learnt(r, search.ExtractedData)[0].Text, "Sencha | 6.50")
		assert.Len(t, learnt(r, search.WorkflowLearning), 1)
	})

	remembering(t, "an unchanged page is not read again", func(t *testing.T, r *Rig) {
		const gist = "An essay on growing green tea in the hills."
		text := append([]string{"Marker paragraph.", "Harvest falls in May."}, filler(1, 200)...)
		r.Model.Plays(gist, readPage, "In May.")
		r.Done(r.Goal("Summarise this page", page(r, shop, text)))
		first := learnt(r, search.PageSummary)

		r.Done(r.Goal("When is the harvest?", shop+"?utm_source=mail"))
		assert.Regexp(t, `(?s)`+gist+`.*Harvest falls in May.*summary from a minute ago`, turns(r)[1].Text())
		assert.NotContains(t, turns(r)[1].Text(), "Marker paragraph")
		assert.Contains(t, turns(r)[2].Last(), "Marker paragraph")
		assert.Equal(t, first, learnt(r, search.PageSummary))

		r.Done(r.Goal("Is the essay about green tea?", page(r, shop, append(text, "A change far below the first part."))))
		assert.Contains(t, lastTurn(r).Text(), "Marker paragraph")
		assert.NotContains(t, lastTurn(r).Text(), gist)
	})

	remembering(t, "a long page's own sentences are kept, and nothing that was typed", func(t *testing.T, r *Rig) {
		note := Textbox("Note")
		note.Value = "canary 4711"
		r.Done(r.Goal("What is this page about?", page(r, shop, filler(1, 40), note)))
		kept := learnt(r, search.PageSummary)
		require.Len(t, kept, 1)
		assert.Contains(t, kept[0].Text, "was quiet")
		assert.NotContains(t, kept[0].Text, "canary")
	})

	remembering(t, "a captured page loses its secrets, and is kept once", func(t *testing.T, r *Rig) {
		place := search.Memory{OwnerID: Owner, URL: shop, Title: "Wifi", Fingerprint: "1"}
		shown := budget.Page{Lines: budget.LinesOf("The guest network is open all day.\nPassword: hunter2hunter2")}
		for _, want := range []bool{true, false} {
			stored, err := memory.Capture(t.Context(), r.Memory, place, shown)
			require.NoError(t, err)
			assert.Equal(t, want, stored)
		}
		assert.Contains(t, learnt(r, search.PageSummary)[0].Text, "guest network")
		assert.NotContains(t, learnt(r, search.PageSummary)[0].Text, "hunter2")
	})
}
