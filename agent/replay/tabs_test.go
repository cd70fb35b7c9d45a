package replay_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// acrossTabs notes each order twice in a second tab, and then answers it on its own page in the first. One run of it
// has stopped at the last note, and its tabs are gone.
func acrossTabs(r *Rig, before string) string {
	serveOrders(r, []string{"1", "$1"}, []string{"2", "$2"})
	serveNotes(r, map[string]int{"2 b": 422})
	order := func(address string) *Page {
		answer := func(tab *Tab) { tab.Post(Post{Data: address, Then: func(tab *Tab) { tab.Show("Answered") }}) }
		return &Page{Controls: []*Control{Textbox("Text"), Button("Answer", answer)}}
	}
	r.Browser.Serve("https://desk.test/order/1", order)
	r.Browser.Serve("https://desk.test/order/2", order)
	id := keepFlow(r, shopOrders, byNumber(
		`{"do": "open", "value": "https://desk.test/order/${row.No}"}`+before,
		strings.Replace(noting("${row.No} a"), `"open"`, `"open_tab"`, 1),
		noting("${row.No} b"),
		`{"do": "switch_tab", "value": "https://desk.test/order/1"}`,
		clicking("Answer"),
		fmt.Sprintf(`{"do": "switch_tab", "value": %q}, {"do": "close_tab"}, {"do": "switch_tab", "value": "https://desk.test/order/1"}`, bookNotes),
	))
	r.Await(runApproved(r, id), tasks.Failed)
	require.Equal(r.T, []string{"1 a", "1 b", "https://desk.test/order/1", "2 a", "2 b"}, r.Browser.Posted())
	serveNotes(r, nil)
	r.Browser.Relaunch()
	return id
}

func TestANewRunOpensTheTabThatItsItemHadLeft(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := acrossTabs(r, "")

		r.Done(runApproved(r, id))

		assert.Equal(t, []string{"2 b", "https://desk.test/order/2"}, r.Browser.Posted()[5:])
	})
}

func TestAStopDuringAPlainLinkLeavesNothingUnconfirmed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"1", "$1"})
		serveNotes(r, nil)
		r.Browser.Serve("https://desk.test/", func(string) *Page { return &Page{Controls: []*Control{Link("Notes", bookNotes)}} })
		link := `{"do": "click", "target": {"role": "link", "name": "Notes"}, "effect": {"address": "books.test/notes"}}`
		id := keepFlow(r, shopOrders, byNumber(`{"do": "open", "value": "https://desk.test/"}`, link, noting("${row.No}")))
		var loading atomic.Bool
		r.Browser.Intercept(func(ctx context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			if command.Op.Click == nil || loading.Swap(true) {
				return run(), nil
			}
			<-ctx.Done()
			unknown := browser.Failure(browser.FaultUnknown, "The click was cut short.")
			unknown.Receipt = &browser.Receipt{}
			return unknown, nil
		})
		first := runApproved(r, id)
		r.Until("the click", loading.Load)

		r.Runner.Stop(first)

		assert.Nil(t, r.Await(first).Unconfirmed)
		r.Done(runApproved(r, id))
		assert.Equal(t, []string{"1"}, r.Browser.Posted())
	})
}

func TestATabWithAHalfFilledFormIsNotOpenedAgain(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := acrossTabs(r, `, {"do": "fill", "target": {"role": "textbox", "name": "Text"}, "value": "Thanks"}`)

		r.Fails(runApproved(r, id), workflow.CodeNoTarget)

		assert.NotContains(t, r.Browser.Posted(), "https://desk.test/order/2")
	})
}
