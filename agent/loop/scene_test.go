package loop_test

import (
	"context"
	"testing"

	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/tasks"
)

type args = map[string]any

const (
	shop = "https://shop.test/list"
	tea  = "Put green tea on my list"
)

var (
	fillTea  = Fill("Item", "green tea")
	addIt    = Click("Add to list")
	readPage = Call{Tool: "read_page"}
)

// scene runs a subtest on a rig of its own.
func scene(t *testing.T, name string, test func(*testing.T, *Rig)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { Run(t, test) })
}

// list serves a form that posts its item. The site answers as given, in turn, and then takes all at once.
func list(r *Rig, answers ...Post) string {
	submit := func(tab *Tab) {
		post := Post{Then: func(tab *Tab) { tab.Show("Added.") }}
		if len(answers) > 0 {
			post = answers[0]
			answers = answers[1:]
		}
		post.Data = tab.Value("Item")
		tab.Post(post)
	}
	return r.Browser.Serve(shop, func(string) *Page {
		controls := []*Control{Textbox("Item"), Button("Add to list", submit), Link("Help", "https://shop.test/help")}
		return &Page{Title: "List", Text: []string{"Your shopping list."}, Controls: controls}
	})
}

func page(r *Rig, address string, text []string, controls ...*Control) string {
	return r.Browser.Serve(address, func(string) *Page { return &Page{Title: "Page", Text: text, Controls: controls} })
}

func goTo(address string) Call { return Call{Tool: "navigate", Args: args{"url": address}} }

func askUser(question string) Call { return Call{Tool: "ask_user", Args: args{"question": question}} }

func always(reply any) Script { return func(context.Context, Prompt) any { return reply } }

// thinking plays the replies, and in the place of each nil thinks until it is interrupted, which the channel tells.
func thinking(r *Rig, replies ...any) <-chan struct{} {
	began := make(chan struct{}, len(replies))
	script := InTurn(replies...)
	r.Model.Follows(func(ctx context.Context, p Prompt) any {
		reply := script(ctx, p)
		if reply == nil {
			began <- struct{}{}
			<-ctx.Done()
		}
		return reply
	})
	return began
}

func turns(r *Rig) []Prompt {
	asked, _ := r.Model.Requests()
	return asked
}

func lastTurn(r *Rig) Prompt { return turns(r)[len(turns(r))-1] }

func backend(r *Rig, contextTokens int, mode tasks.ToolMode) {
	r.Store.With(func(rows *Rows) {
		rows.Backends[0].ContextTokens = contextTokens
		rows.Backends[0].ToolMode = mode
	})
}

func after(earlier tasks.Task) func(*tasks.Task) {
	return func(task *tasks.Task) { task.ConversationID = earlier.ConversationID }
}

func actions(r *Rig) (all []act.Action) {
	r.Store.With(func(rows *Rows) { all = append(all, rows.Actions...) })
	return all
}
