package scheduler_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/scheduler"
)

var (
	whole = scheduler.Watch{}
	price = scheduler.Watch{Part: "Price"}
)

func TestTheModelIsAskedOnlyAboutAChange(t *testing.T) {
	watch(t, scheduler.Watch{Condition: "the price is under 50"}, func(t *testing.T, w *watching) {
		w.Model.Aside(func(_ context.Context, p Prompt) any {
			if strings.Contains(p.Text(), "Now: Price: 40") {
				return `{"answer": "yes"}`
			}
			return "No."
		})
		w.sees(scheduler.Done, lines("In stock", "Price: 80"))
		assert.Zero(t, w.Await(w.sees(scheduler.Unchanged, lines("In stock", "Price: 80")).TaskID).Usage.ModelCalls)
		assert.Equal(t, 1, w.Await(w.sees(scheduler.Unmet, lines("In stock", "Price: 60")).TaskID).Usage.ModelCalls)
		assert.Empty(t, w.told())
		assert.Equal(t, " In stock\n-Price: 60\n+Price: 40", w.sees(scheduler.Changed, lines("In stock", "Price: 40")).Difference)
		notices := w.Browser.Notices()
		assert.Contains(t, notices[len(notices)-1].Failure.Message, "+Price: 40")
	})
}

func TestLateDrawingAndAnErrorPageAreNoChange(t *testing.T) {
	watch(t, whole, func(t *testing.T, w *watching) {
		w.sees(scheduler.Done, lines("Loading..."), lines("Loading..."), lines("No slots"))
		assert.Contains(t, w.sees(scheduler.Failed, browser.Content{Status: http.StatusServiceUnavailable}).Text, "503")
		assert.Equal(t, scheduler.RunFailed, w.told()[0].Event)
		w.sees(scheduler.Unchanged, lines(), lines("Loading..."), lines("No slots"))
	})
}

func TestAChangeBetweenTwoLoadsIsToldByTheNextCheck(t *testing.T) {
	watch(t, whole, func(t *testing.T, w *watching) {
		open := func(count int) browser.Content { return lines("Tickets", fmt.Sprint(count, " open")) }
		w.sees(scheduler.Done, open(6))
		w.sees(scheduler.Unchanged, open(7), open(7), open(8))
		assert.Contains(t, w.sees(scheduler.Changed, open(8)).Difference, "-6 open\n+8 open")
		assert.NotContains(t, w.Browser.OpenTabs(), address)
	})
}

func TestAPartThatIsGoneIsSaid(t *testing.T) {
	watch(t, price, func(t *testing.T, w *watching) {
		gone := lines("Sold out", "We match any price that you find elsewhere.")
		w.sees(scheduler.Done, lines("Price: 59", gone.Lines[1]))
		assert.Contains(t, w.sees(scheduler.Changed, gone).Text, "no longer on the page")
		for range 4 {
			assert.Contains(t, w.sees(scheduler.Failed, gone).Text, "no longer on the page")
		}
		assert.Len(t, w.told(), 1)
		assert.False(t, w.rows.schedule.Paused)
		assert.Equal(t, "+Price: 44", w.sees(scheduler.Changed, lines("Price: 44")).Difference)
	})
}

func TestALongDifferenceSaysHowMuchIsLeftOut(t *testing.T) {
	watch(t, whole, func(t *testing.T, w *watching) {
		list := func(state string) (texts []string) {
			for i := range 300 {
				texts = append(texts, fmt.Sprint(i, state, strings.Repeat(".", 200)))
			}
			return texts
		}
		w.sees(scheduler.Done, lines(list(" open")...))
		run := w.sees(scheduler.Changed, lines(list(" shut")...))
		assert.Positive(t, run.MoreChanges)
		assert.Equal(t, 600, strings.Count(run.Difference, "\n")+run.MoreChanges)
		message := w.told()[0].Message
		assert.True(t, strings.HasSuffix(message, fmt.Sprint(": ", 600-strings.Count(message, "\n-"))), message)
	})
}

func TestAWatchOfTheReleaseGoesOn(t *testing.T) {
	stored := []byte(`{"of":["browser","` + address + `","","Price"],"url":"` + address + `","lines":["link \"Price\" 59"]}`)
	page := func(amount string) browser.Content {
		return browser.Content{Lines: []string{`link "Price" ` + amount}, Blocks: lines("Price " + amount).Blocks}
	}
	watch(t, price, func(t *testing.T, w *watching) {
		w.rows.baseline = stored
		w.sees(scheduler.Unchanged, page("59"))
		assert.Equal(t, "-Price 59\n+Price 44", w.sees(scheduler.Changed, page("44")).Difference)

		w.rows.baseline = stored
		w.sees(scheduler.Changed, page("44"))

		derived := page("59")
		derived.Derived = true
		derived.Blocks[0].Text = "Price: 59"
		w.rows.baseline = stored
		w.sees(scheduler.Unchanged, derived)
		w.sees(scheduler.Unchanged, page("59"))
	})
}

func TestWhatCountsAsLoggedOut(t *testing.T) {
	with := func(form browser.LoginForm, texts ...string) browser.Content {
		content := lines(texts...)
		content.Password = true
		content.Login = form
		return content
	}
	orders, boxed := lines("Orders", "A1"), with(browser.LoginBox, "Kettle", "59")
	signIn := with(browser.LoginPage, "Sign in")
	for name, c := range map[string]struct {
		first *browser.Content
		at    string
		then  browser.Content
		state scheduler.State
	}{
		"a redirect to a login address":  {&orders, "https://id.test/sso", browser.Content{LoginAddress: true}, scheduler.LoggedOut},
		"a login page in its place":      {&orders, "", signIn, scheduler.LoggedOut},
		"a login page at the first look": {nil, "", signIn, scheduler.LoggedOut},
		"a login page after a box":       {&boxed, "", signIn, scheduler.LoggedOut},
		"a new box, and the rest gone":   {&orders, "", boxed, scheduler.LoggedOut},
		"the status 401":                 {&orders, "", browser.Content{Status: 401}, scheduler.LoggedOut},
		"a box at the first look":        {nil, address + "/en", boxed, scheduler.Done},
		"a box that was always there":    {&boxed, address + "?visit=2", with(browser.LoginBox, "Kettle", "44"), scheduler.Changed},
		"a new box beside the same":      {&orders, "", with(browser.LoginBox, "Orders", "A1"), scheduler.Unchanged},
		"a redirect elsewhere":           {&orders, "https://shop.test/authors", lines("Authors"), scheduler.Changed},
	} {
		t.Run(name, func(t *testing.T) {
			watch(t, whole, func(_ *testing.T, w *watching) {
				if c.first != nil {
					w.sees(scheduler.Done, *c.first)
				}
				w.at = c.at
				w.sees(c.state, c.then)
			})
		})
	}
}

func TestAPreviewShowsThePartAndClosesItsTab(t *testing.T) {
	watch(t, price, func(t *testing.T, w *watching) {
		w.shows = func() browser.Content { return lines("Kettle", "Price", "€59") }
		job := w.rows.schedule.Job
		preview, err := w.Preview(t.Context(), Owner, job)
		require.NoError(t, err)
		assert.Equal(t, scheduler.WatchPreview{Lines: []string{"Price: €59"}}, preview)
		assert.NotContains(t, w.Browser.OpenTabs(), address)

		for start, code := range map[string]string{address: scheduler.CodeBadPage, "http://" + HubHost: "blocked"} {
			preview, err = w.Preview(t.Context(), Owner, scheduler.Job{BrowserID: BrowserID, StartURL: start, Watch: &scheduler.Watch{Part: "Weight"}})
			require.NoError(t, err)
			assert.Equal(t, code, preview.Problem.Code)
		}
	})
}
