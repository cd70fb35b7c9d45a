package gate_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/limit"
	"errand/agent/tasks"
)

func TestASecretIsTypedOnlyOnItsSiteAndNeverShown(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		const value = "plum-stone-42"
		r.Store.AddSecret("word", "bank.test", value)
		login := func(address string) string {
			echo := func(tab *Tab) {
				tab.Post(Post{Data: tab.Value("Password")})
				tab.Show("You typed " + tab.Value("Password"))
			}
			return serve(r, address, func() []*Control { return []*Control{Password("Password"), Button("Log in", echo)} })
		}
		r.Model.Plays(enter("Password", "{{word}}"))
		endsBlocked(t, r, r.Goal("Log in", login("https://bank.test.other.test")), "may be typed only on bank.test")

		r.Model.Plays(enter("Password", "{{word}}"), Call{Tool: "take_screenshot"})
		id := r.Goal("Log in", login("https://login.bank.test"))
		r.Answer(id, ask.Approved)
		endsBlocked(t, r, id, "no screenshot")
		assert.Equal(t, []string{value}, r.Browser.Posted())
		turns, _ := r.Model.Requests()
		last := turns[len(turns)-1].Text()
		assert.Contains(t, last, "Secrets to type as written: {{word}}")
		assert.Contains(t, last, "You typed {{word}}")
		assert.NotContains(t, last, value)
	})
}

func TestASitesDailyNumberHoldsAndSparesOtherSites(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		setPolicy(r, gate.Policy{Timezone: "UTC", Sites: []gate.SiteRule{{Site: "mail.test", Limits: limit.Limits{DailyActions: 1}}}})
		r.Model.Plays(Click("Send"))
		endsBlocked(t, r, r.Goal("Greet them", composer(r)), "A limit holds on mail.test. Today's 1 actions are used up.")
		standings, err := r.Actor.Gate.Standings(t.Context(), Owner)
		require.NoError(t, err)
		assert.Equal(t, "daily_actions", standings[1].Hold.Limit)
		assert.Empty(t, r.Browser.Posted())

		r.Model.Plays(visit(offer))
		smoothly(t, r, r.Goal(balance, bank(r)))
	})
}

func TestOutsideTheActiveHoursNothingHappens(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		from := time.Now().UTC().Add(2 * time.Hour)
		setPolicy(r, gate.Policy{Timezone: "UTC", Limits: limit.Limits{From: from.Format("15:04"), Until: from.Add(time.Hour).Format("15:04")}})
		r.Model.Plays(Call{Tool: "click_element", Args: object{"text": "Send"}})
		endsBlocked(t, r, r.Goal("Greet them", composer(r)), "This lifts at "+from.Format(time.RFC3339))
		assert.Empty(t, r.Browser.Posted())
	})
}

func TestABadPolicySaysWhatIsWrong(t *testing.T) {
	for words, policy := range map[string]gate.Policy{
		"time zone":            {Timezone: "Mars/Olympus"},
		"is not a site":        {Block: []string{"a b"}},
		"has a rule already":   {Sites: []gate.SiteRule{{Site: "a.test"}, {Site: "https://a.test"}}},
		"a.test: Active hours": {Sites: []gate.SiteRule{{Site: "a.test", Limits: limit.Limits{From: "09:00"}}}},
	} {
		assert.ErrorContains(t, policy.Tidy(), words)
	}
}

func TestSecretsAreTakenOutOfWhatTheUserAndTheModelWrite(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		const value = "plum-stone-42"
		r.Store.AddSecret("word", "bank.test", value)
		r.Model.Plays(Call{Tool: "find_in_page", Args: object{"query": value}}, Call{Tool: "ask_user", Args: object{"question": "Which?"}})
		id := r.Goal("Look for "+value, bank(r))
		r.Approval(id)
		remark, err := r.Runner.Tell(t.Context(), r.Await(id, tasks.WaitingUser), "It is "+value)
		require.NoError(t, err)
		r.Answer(id, ask.Approved)

		assert.Equal(t, "It is {{word}}", remark.Text)
		assert.Equal(t, "Look for {{word}}", r.Done(id).Goal)
		r.Store.With(func(rows *Rows) {
			assert.Contains(t, fmt.Sprint(rows.Actions), `"query":"{{word}}"`)
			assert.NotContains(t, fmt.Sprint(rows.Actions), value)
		})
	})
}

func TestALongRunEndsUntilItHasRested(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		setPolicy(r, gate.Policy{Limits: limit.Limits{RunMinutes: 5}})
		r.Model.Follows(waitingBefore(1, 6*time.Minute, Click("Send")))
		endsBlocked(t, r, r.Goal("Greet them", composer(r)), "The limit is 5 minutes at a stretch")
		assert.Empty(t, r.Browser.Posted())

		time.Sleep(limit.Rest)
		r.Model.Plays(Click("Send"))
		smoothly(t, r, r.Goal("Greet them", composer(r)))
	})
}
