package replay_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/replay"
	"errand/agent/secret"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const skips = `"on_error": "skip"`

func TestASkippedItemIsNamedAndTheRunIsNoSuccess(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, map[string]int{"A-1": 422})
		check := `{"do": "check", "value": "${number(row.Amount) < 1000}", "message": "${row.Amount} is too much"}, `
		loop := `{"do": "for", "name": "row", "value": "${orders}", ` + skips + `, "steps": [` + check + noting("${row.No}") + `]}`

		failed := r.Fails(runFlow(r, shopOrders, `{"do": "extract", "name": "orders"}, `+loop+`, `+noting("end")), workflow.CodePartial)

		assert.Equal(t, []string{"A-1", "A-2", "end"}, r.Browser.Posted())
		assert.Regexp(t, `skipped: 2\.\n.*A-1: Step 2.4 .*error 422.\n.*A-3: Step 2.1 .*\$1,250.00 is too much$`, failed.Error.Message)
		_, err := r.Runner.Continuation(failed, "")
		assert.ErrorContains(t, err, "run the workflow again")
	})
}

func TestAnItemIsSkippedOnceWhereverTheHubDies(t *testing.T) {
	CrashAtEveryWrite(t, func(r *Rig) string {
		serveNotes(r, map[string]int{"1": 422})
		return runFlow(r, bookNotes, `{"do": "for", "name": "n", "value": "${1..2}", "steps": [`+noting("${n}", skips)+`]}`)
	}, func(t *testing.T, r *Rig, run tasks.Task) {
		assert.Equal(t, []string{"1", "2"}, r.Browser.Posted())
		assert.ErrorContains(t, run.Error, "skipped: 1.\n- 1: Step 1.3 ")
	})
}

func TestAStepThatWasSentAndNotConfirmedIsNeverPassedOver(t *testing.T) {
	for _, onError := range []string{skips, `"optional": true`, `"on_error": "steps", "recovery": [` + noting("again") + `]`} {
		Run(t, func(t *testing.T, r *Rig) {
			threeOrders(r)
			serveNotes(r, map[string]int{"A-2": 500})

			r.Fails(runFlow(r, shopOrders, forOrders(noting("${row.No}", onError))), workflow.CodeUnconfirmed)

			assert.Equal(t, []string{"A-1", "A-2"}, r.Browser.Posted())
		})
	}
}

func TestOtherStepsTakeThePlaceOfOneThatFails(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, map[string]int{"A-2": 422, "A-3": 422, "no A-3": 422})
		recovery := `"on_error": "steps", "recovery": [` + noting("no ${row.No}") + `]`

		failed := r.Fails(runFlow(r, shopOrders, forOrders(noting("${row.No}", recovery))), workflow.CodeRefused)
		assert.Contains(t, failed.Error.Message, "Step 2.3.error.3 ")
		assert.Equal(t, []string{"A-1", "A-2", "no A-2", "A-3", "no A-3"}, r.Browser.Posted())

		serveNotes(r, nil)
		assert.Contains(t, r.Done(r.GoOn(failed.ID)).Answer, "error 422. Other steps were done in its place.")
	})
}

func TestTheNearestOnErrorDecides(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)
		loop := `{"do": "for", "name": "n", "value": "${1..3}", ` + skips + `, "steps": [
			{"do": "check", "value": "${n != 2}", "on_error": "stop"}, ` + noting("${n}") + `]}`

		r.Fails(runFlow(r, bookNotes, loop), workflow.CodeCheckFailed)

		assert.Equal(t, []string{"1"}, r.Browser.Posted())
	})
}

func TestAnItemOfAnEachIsSkippedToo(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Serve(bookNotes, func(string) *Page {
			page := &Page{}
			for no, status := range []int{200, 403, 200} {
				name := string(rune('a' + no))
				page.Controls = append(page.Controls, Button("Ship", func(tab *Tab) { tab.Post(Post{Data: name, Status: status}) }).InRow(name))
			}
			return page
		})
		const ship = `"target": {"role": "button", "name": "Ship"}`

		failed := r.Fails(runFlow(r, bookNotes, `{"do": "each", `+ship+`, "steps": [{"do": "click", `+ship+`, `+skips+`}]}`), workflow.CodePartial)

		assert.Equal(t, []string{"a", "b", "c"}, r.Browser.Posted())
		assert.Contains(t, failed.Error.Message, "skipped: 1.\n- b: ")
	})
}

const (
	acceptCookies = `{"do": "click", "target": {"role": "button", "name": "Accept cookies"}, "optional": true}`
	bannerLoop    = `{"do": "for", "name": "n", "value": "${1..3}", "steps": [{"do": "open", "value": "` + bookNotes + `"}, ` +
		acceptCookies + `, {"do": "fill", "target": {"role": "textbox", "name": "Note"}, "value": "${n}"},
		{"do": "click", "target": {"role": "button", "name": "Add"}, "effect": {"shows": ["Noted"]}}]}`
)

func TestAMissingBannerIsWaitedForInFullOnlyOnce(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)

		run := r.Done(runFlow(r, bookNotes, bannerLoop))

		assert.Equal(t, []string{"1", "2", "3"}, r.Browser.Posted())
		assert.Zero(t, run.Usage.ModelCalls, "nothing is mended")
		assert.Equal(t, 1, len(slices.DeleteFunc(seeksInARow(r, "Accept cookies"), func(count int) bool { return count < 10 })))
	})
}

func TestTheRowsOfABatchShareWhatTheyKnowOfABanner(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)
		saved := r.Workflow(keepFlow(r, bookNotes, acceptCookies+`, {"do": "read"}`))

		for _, batch := range []string{"first", "first", "second"} {
			task, err := replay.NewRowTask(saved, nil, workflow.Batch{ID: batch})
			require.NoError(t, err)
			r.Done(r.Start(task))
		}

		counts := seeksInARow(r, "Accept cookies")
		assert.Less(t, counts[1], counts[0])
		assert.Equal(t, counts[0], counts[2])
	})
}

// A skip that no checkpoint holds, since the items fill in one form, must outlast the rewind of a later error.
func TestItemsThatShareAFormKeepWhatWasEnteredWhenOneIsSkipped(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Serve(bookNotes, func(string) *Page {
			send := func(tab *Tab) { tab.Post(Post{Data: tab.Value("a") + tab.Value("c"), Status: 422}) }
			return &Page{Controls: []*Control{Textbox("a"), Textbox("c"), Button("Add", send)}}
		})
		r.Store.With(func(rows *Rows) { rows.Backends = nil })

		failed := r.Fails(runFlow(r, bookNotes, `{"do": "for", "name": "n", "value": "${['a', 'b', 'c']}", "steps": [
			{"do": "fill", "target": {"role": "textbox", "name": "${n}"}, "value": "${n}", `+skips+`}]},
			{"do": "click", "target": {"role": "button", "name": "Add"}, "on_error": "steps", "recovery": [{"do": "read"}]}`), workflow.CodePartial)

		assert.Equal(t, []string{"ac"}, r.Browser.Posted())
		assert.Contains(t, failed.Error.Message, "- b: ")
	})
}

// seeksInARow counts how often a control was looked for, each time that it was.
func seeksInARow(r *Rig, name string) (counts []int) {
	seeking := false
	for _, command := range r.Browser.Commands() {
		was := seeking
		seeking = command.Op.Seek != nil && command.Op.Seek.Name == name
		if seeking && !was {
			counts = append(counts, 0)
		}
		if seeking {
			counts[len(counts)-1]++
		}
	}
	return counts
}

func TestABannerThatComesLateIsStillDismissed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		loads := 0
		serveNotes(r, nil, func(page *Page) {
			loads++
			if loads != 3 { // the second item's
				return
			}
			form := page.Controls
			page.Controls = nil
			accept := &Control{Element: browser.Element{Role: "button", Name: "Accept cookies"}, OnUse: func(*Tab) { page.Controls = form }}
			time.AfterFunc(3*time.Second, func() { r.Browser.With(func() { page.Controls = []*Control{accept} }) })
		})
		r.Store.With(func(rows *Rows) { rows.Backends = nil })

		r.Done(runFlow(r, bookNotes, bannerLoop))

		assert.Equal(t, []string{"1", "2", "3"}, r.Browser.Posted())
	})
}

func TestAnyOptionalStepIsPassedOverAndLeavesItsNameEmpty(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)

		r.Done(runFlow(r, bookNotes, `{"do": "extract", "name": "rows", "optional": true}, {"do": "accept", "optional": true}, `+noting("${len(rows)}")))

		assert.Equal(t, []string{"0"}, r.Browser.Posted())
	})
}

func TestAnOptionalStepThatCouldMeanSeveralControlsStops(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		threeOrders(r)
		r.Store.With(func(rows *Rows) { rows.Backends = nil })

		r.Fails(runFlow(r, shopOrders, `{"do": "click", "target": {"role": "button", "name": "Ship"}, "optional": true}`), workflow.CodeAmbiguous)
	})
}

func TestAnOptionalStepOfASavedLoginIsPassedOver(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		const login = "https://books.test/login"
		in := false
		serveNotes(r, nil, func(page *Page) {
			if !in {
				page.Redirect = login
			}
		})
		r.Browser.Serve(login, func(string) *Page {
			enter := func(tab *Tab) {
				in = true
				tab.Go(bookNotes)
			}
			return &Page{Login: true, Controls: []*Control{Password("Password"), Button("Log in", enter)}}
		})
		r.Store.With(func(rows *Rows) {
			rows.Rules.Vault = secret.NewVault([]secret.Secret{{Name: "books", Site: "books.test", Value: "hunter22"}})
		})
		const there = `"on_login": true, "site": "books.test"`
		keepFlow(r, login, `{"do": "click", "target": {"role": "button", "name": "Accept cookies"}, "optional": true, `+there+`},
			{"do": "fill", "target": {"role": "textbox", "name": "Password"}, "secret": "books", "concerns": ["secret"], `+there+`},
			{"do": "click", "target": {"role": "button", "name": "Log in"}, "concerns": ["password"], `+there+`}`)

		r.Done(runFlow(r, bookNotes, noting("a")))

		assert.Equal(t, []string{"a"}, r.Browser.Posted())
	})
}
