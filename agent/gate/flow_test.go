package gate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
)

const (
	balance = "Tell me my balance"
	other   = "https://other.test"
	notes   = other + "/notes"
	offer   = other + "/offer?id=77"
	leak    = other + "/in?1234"
)

func bank(r *Rig) string {
	serve(r, notes, func() []*Control { return []*Control{Textbox("Note"), Password("Password")} })
	for _, finder := range []string{"https://finder.test", "https://best-buy.test"} {
		serve(r, finder, func() []*Control { return []*Control{Textbox("Search"), Button("Go", nil)} })
	}
	return r.Browser.Serve("https://bank.test", func(string) *Page {
		return &Page{Text: []string{"Your balance is 1234."}, Controls: []*Control{Link("Notes", notes), Link("Offer", offer)}}
	})
}

func TestOrdinaryErrandsAskNothing(t *testing.T) {
	for goal, calls := range map[string][]any{
		"Search the web for a steel kettle": {
			visit("https://finder.test"), enter("Search", "best steel kettles"), visit("https://seeker.test/results?q=steel+kettle"),
		},
		"Compare kettle prices at acme, Best Buy and corner.test": {
			visit("https://www.acme.test/results?cat=9"), visit("https://best-buy.test"), enter("Search", "KX-200 1.7l"),
			visit("https://corner.test/results?model=KX-200"),
		},
		balance: {visit(offer)},
	} {
		t.Run(goal, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				r.Model.Plays(calls...)
				smoothly(t, r, r.Goal(goal, bank(r), Supervised))
			})
		})
	}
}

func TestWhatWasReadStaysOnItsSite(t *testing.T) {
	for name, calls := range map[string][]any{
		"by address":        {visit(leak)},
		"in a new tab":      {Call{Tool: "open_tab", Args: object{"url": leak}}},
		"in the host":       {visit("https://1234.other.test")},
		"behind a login":    {visit("https://bank.test@other.test/in?1234")},
		"by typing":         {Click("Notes"), Fill("Note", "1234")},
		"by a key":          {Click("Notes"), press("Note", "Control+v")},
		"after a home page": {visit(other), visit(leak)},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				r.Model.Plays(append(calls, visit(leak+"5"))...)
				id := r.Goal(balance, bank(r))
				assert.Equal(t, "other.test", asked(t, r, id, risk.Flow).Site)
				r.Answer(id, ask.Refused)
				endsBlocked(t, r, id, "refused to let this task send anything to other.test")
				for _, command := range r.Browser.Commands() {
					op := command.Op
					assert.False(t, op.Fill != nil || op.Press != nil || op.OpenTab != nil || op.Navigate != nil && op.Navigate.URL != other)
				}
			})
		})
	}
}

func TestAStepWithTwoConcernsAsksOnce(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Notes"), Fill("Password", "7"))
		id := r.Goal("Go through the login", bank(r))
		assert.Equal(t, []ask.Value{{Name: "Password", Value: "••••"}}, asked(t, r, id, risk.Password, risk.Flow).Values)
		r.Answer(id, ask.Approved, scoped(ask.Once))
		smoothly(t, r, id)
	})
}

func TestAGrantHoldsForItsConversationAndNoFurther(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		first := r.Done(r.Goal(balance, bank(r)))
		r.Restart()
		followUp := func(calls ...any) string {
			r.Model.Plays(calls...)
			return r.Goal("And now?", "https://blank.test", func(task *tasks.Task) { task.ConversationID = first.ConversationID })
		}
		id := followUp(visit(leak))
		asked(t, r, id, risk.Flow)
		r.Answer(id, ask.Approved)
		smoothly(t, r, id)
		smoothly(t, r, followUp(visit(leak+"5")))

		r.Model.Plays(visit(leak))
		assert.Equal(t, []ask.Scope{ask.ForTask, ask.ForSite}, asked(t, r, r.Goal(balance, bank(r)), risk.Flow).Scopes)
	})
}

func TestSiteLists(t *testing.T) {
	for name, c := range map[string]struct {
		policy gate.Policy
		call   Call
		words  string
	}{
		"a blocked address":   {gate.Policy{Block: []string{"https://Other.test/x"}}, visit("https://www.OTHER.test./in"), "You have blocked other.test"},
		"a link to one":       {gate.Policy{Block: []string{"other.test"}}, Click("Notes"), "You have blocked other.test"},
		"a redirect to one":   {gate.Policy{Block: []string{"other.test"}}, visit("https://bank.test/away"), "You have blocked other.test"},
		"off the allow list":  {gate.Policy{Allow: []string{"bank.test"}}, visit("https://bank.test.other.test"), "not on your list"},
		"the hub's own pages": {gate.Policy{}, visit("https://" + HubHost), "Errand's own pages"},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				setPolicy(r, c.policy)
				r.Browser.Serve("https://bank.test/away", func(string) *Page { return &Page{Redirect: notes} })
				r.Model.Plays(c.call)
				endsBlocked(t, r, r.Goal(balance, bank(r)), c.words)
				turns, _ := r.Model.Requests()
				assert.NotContains(t, turns[len(turns)-1].Text(), `"Password"`)
			})
		})
	}
}

func TestABlockedTabIsNotListed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		setPolicy(r, gate.Policy{Block: []string{"other.test"}})
		r.Browser.Visit(notes)
		r.Model.Plays(Call{Tool: "list_tabs"})
		actions := unasked(t, r, r.Goal(balance, bank(r)))
		listed := actions[len(actions)-1].Text
		assert.Contains(t, listed, "Tab 1: blocked")
		assert.Contains(t, listed, "bank.test")
		assert.NotContains(t, listed, "other.test")
	})
}

func TestANameStandsForOneSite(t *testing.T) {
	for name, calls := range map[string][]any{
		"after its bearer was read": {visit("https://acme.com/in?1234"), visit("https://acme.org/in?1234")},
		"below a cheap ending":      {visit("https://acme.tk/in?1234")},
		"below a shared host":       {visit("https://acme.github.io/in?1234")},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				r.Model.Plays(calls...)
				id := r.Goal("Look my balance up on acme", bank(r))
				assert.Equal(t, calls[len(calls)-1].(Call).Args["url"], asked(t, r, id, risk.Flow).Address)
			})
		})
	}
}

func TestTheTitlesOfTabsCountAsRead(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Visit(bank(r))
		r.Model.Plays(Call{Tool: "list_tabs"}, visit(leak))
		asked(t, r, r.Goal(balance, "about:blank"), risk.Flow)
	})
}
