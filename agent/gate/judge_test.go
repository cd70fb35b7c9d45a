package gate_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/agent/tools"
)

func till(r *Rig) (address string, amount *Control) {
	amount = Textbox("Amount")
	amount.Value = "20"
	card := Textbox("Karte")
	card.Autocomplete = "cc-number"
	controls := []*Control{amount, card, Button("Weiter", posts("paid"))}
	return serve(r, "https://shop.test", func() []*Control { return controls }), amount
}

func composer(r *Rig) string {
	return serve(r, "https://mail.test", func() []*Control { return []*Control{Button("Send", posts("sent"))} })
}

func TestACardFormAsksHoweverItIsSent(t *testing.T) {
	for _, way := range []Call{Click("Weiter"), enter("Amount", "30"), press("Amount", "return"), press("Weiter", "Space")} {
		Run(t, func(t *testing.T, r *Rig) {
			r.Model.Plays(way)
			address, _ := till(r)
			id := r.Goal("Settle my bill", address)
			assert.Equal(t, []ask.Scope{ask.Once}, asked(t, r, id, risk.Pay).Scopes)
			r.Answer(id, ask.Refused)
			endsBlocked(t, r, id, "You refused this")
			assert.Empty(t, r.Browser.Posted())
		})
	}
}

func TestAnApprovalIsOfTheVeryActionShown(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Weiter"))
		address, amount := till(r)
		id := r.Goal("Settle my bill", address)
		before := r.Approval(id)
		r.Restart()
		synctest.Wait() // until the task has found its question again
		assert.Equal(t, before.ID, r.Approval(id).ID)

		r.Browser.With(func() { amount.Value = "900" })
		r.Answer(id, ask.Approved)
		r.Until("a second question", func() bool { _, asks := r.Store.PendingApproval(id); return asks })
		assert.Contains(t, asked(t, r, id, risk.Pay).Values, ask.Value{Name: "Amount", Value: "900"})
		assert.Empty(t, r.Browser.Posted())
		r.Answer(id, ask.Approved)
		smoothly(t, r, id)
		assert.Equal(t, []string{"paid"}, r.Browser.Posted())
	})
}

func TestAnApprovalExpiresAsARefusal(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Weiter"))
		address, _ := till(r)
		id := r.Goal("Settle my bill", address)
		r.Await(id)
		endsBlocked(t, r, id, "not approved in time")
		assert.Empty(t, r.Browser.Posted())
	})
}

func TestHighAsksInSupervisedModeUntilItIsGranted(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		send := func(changes ...func(*tasks.Task)) string {
			r.Model.Plays(Click("Send"))
			return r.Goal("Greet them", composer(r), changes...)
		}
		smoothly(t, r, send())
		id := send(Supervised)
		assert.Contains(t, r.Answer(id, ask.Approved, scoped(ask.ForSite)).Summary, `Click button "Send" at`)
		smoothly(t, r, id)
		smoothly(t, r, send(Supervised))
		assert.Len(t, r.Browser.Posted(), 3)
	})
}

func TestADeletionAsksOnceWithItsConfirmAndAConfirmAloneAsksToo(t *testing.T) {
	for name, tool := range map[string]string{"Supprimer": "click_element", "Tidy": "handle_dialog"} {
		Run(t, func(t *testing.T, r *Rig) {
			wipe := func(tab *Tab) { tab.Confirm("Delete it for good?", posts("gone")) }
			r.Model.Plays(Click(name), Call{Tool: "handle_dialog", Args: object{"accept": true}})
			id := r.Goal("Clean up", serve(r, "https://bin.test", func() []*Control { return []*Control{Button(name, wipe)} }))
			assert.Equal(t, tool, asked(t, r, id, risk.Delete).Tool)
			r.Answer(id, ask.Approved)
			smoothly(t, r, id)
			assert.Equal(t, []string{"gone"}, r.Browser.Posted())
		})
	}
}

func TestClosingItsOwnTabIsFreeAndAnothersAsks(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Visit(composer(r))
		r.Model.Plays(Call{Tool: "open_tab", Args: object{"url": composer(r)}},
			Call{Tool: "close_tab", Args: object{"tab": 2}}, Call{Tool: "close_tab", Args: object{"tab": 1}})
		assert.Equal(t, `"Page"`, asked(t, r, r.Goal("Tidy my tabs", composer(r), Supervised), risk.CloseTab).Target)
		assert.Len(t, r.Browser.OpenTabs(), 2)
	})
}

func TestInAssistiveModeTheUserActs(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Call{Tool: "highlight_element", On: "Send"}, Click("Send"))
		endsBlocked(t, r, r.Goal("Greet them", composer(r), func(task *tasks.Task) { task.Mode = gate.Assistive }), "assistive mode")

		setPolicy(r, gate.Policy{Sites: []gate.SiteRule{{Site: "mail.test", Mode: gate.Assistive}}})
		r.Model.Plays(Click("Send"))
		endsBlocked(t, r, r.Goal("Greet them", composer(r)), "On mail.test you act")
		assert.Empty(t, r.Browser.Posted())
	})
}

func TestAToolIsJudgedByWhatItSaysItDoes(t *testing.T) {
	find := func(name string) tools.Tool {
		tool, _ := tools.Browser(nil).Find(name)
		return tool
	}
	elements := []browser.Element{{Role: "button", Name: "Report"}, {Role: "button", Name: "Trash"}}
	for wanted, tool := range map[risk.Concern]tools.Tool{
		risk.Upload: find("upload_file"),
		risk.Replay: {Name: "undeclared", Risk: tools.Medium, Acts: true},
	} {
		assert.Equal(t, []risk.Concern{wanted}, gate.Foresee(tool, nil, elements, ""))
	}
	for name, args := range map[string]tools.Args{
		"drag": nil, "select_option": {"option": "Delete selected"}, "navigate": {"url": "https://a.test/posts/7/delete"},
	} {
		assert.Equal(t, []risk.Concern{risk.Delete}, gate.Foresee(find(name), args, elements, ""), name)
	}
	assert.Empty(t, gate.Foresee(find("hover"), nil, elements[1:], ""))
}

func TestTheStricterOfTheModesHolds(t *testing.T) {
	for ofSite, ofTask := range map[gate.Mode]gate.Mode{gate.Supervised: gate.Autonomous, gate.Autonomous: gate.Supervised} {
		Run(t, func(t *testing.T, r *Rig) {
			setPolicy(r, gate.Policy{Sites: []gate.SiteRule{{Site: "mail.test", Mode: ofSite}}})
			r.Model.Plays(Click("Send"))
			asked(t, r, r.Goal("Greet them", composer(r), func(task *tasks.Task) { task.Mode = ofTask }), risk.Send)
		})
	}
}

func TestNoGrantCoversAPayment(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Grants = []gate.Grant{{Site: "shop.test", Concern: risk.Pay}} })
		r.Model.Plays(Click("Weiter"))
		address, _ := till(r)
		asked(t, r, r.Goal("Settle my bill", address), risk.Pay)
	})
}

func TestASiteThatIsBlockedDuringTheWaitGetsNothing(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Send"))
		id := r.Goal("Greet them", composer(r), Supervised)
		r.Approval(id)
		setPolicy(r, gate.Policy{Block: []string{"mail.test"}})
		r.Answer(id, ask.Approved)
		endsBlocked(t, r, id, "You have blocked mail.test")
		assert.Empty(t, r.Browser.Posted())
	})
}
