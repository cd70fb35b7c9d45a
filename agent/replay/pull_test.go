package replay_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

var (
	extracts    = Call{Tool: "extract_data"}
	extractStep = workflow.Step{Do: workflow.Extract, Effect: &workflow.Effect{Columns: []string{"No", "Customer"}}}
)

func linkNamed(name string) *workflow.Target { return &workflow.Target{Role: "link", Name: name} }

func pagesBy(name string, limit int) workflow.Step {
	return workflow.Step{Do: workflow.Pages, Target: linkNamed(name), Limit: limit, Steps: []workflow.Step{extractStep}}
}

func TestHoweverAPullWasTaughtItGetsEveryRow(t *testing.T) {
	for name, c := range map[string]struct {
		list   ledger
		lesson []any
	}{
		"on two pages of three": {ledger{rows: invoices(9)}, []any{extracts, Click("Next"), extracts}},
		"with one extraction":   {ledger{rows: invoices(9)}, []any{extracts}},
		"on a list of one page": {ledger{rows: invoices(2)}, []any{extracts}},
		"by numbers":            {ledger{rows: invoices(9), numbered: true}, []any{extracts, Click("2"), extracts, Click("3"), extracts}},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				r.Model.Plays(c.lesson...)
				taught := r.Done(r.Goal("Save all invoices", c.list.serve(r)))
				assert.Len(t, r.Workflow(taught.WorkflowID).Steps, 1)
				c.list.rows = invoices(14)
				c.list.remembers = 3

				run := r.Done(r.Replay(taught.WorkflowID, nil))

				assert.Equal(t, invoices(14), onlyTable(r, run).Rows)
				assert.Zero(t, run.Usage.ModelCalls)
			})
		})
	}
}

func TestAGoalThatAsksForLessGetsLessAndSaysSo(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := ledger{rows: invoices(9), counts: true}
		r.Model.Plays(extracts, Click("Next"), extracts)
		taught := r.Done(r.Goal("Save the first two pages of invoices", list.serve(r)))

		run := r.Done(r.Replay(taught.WorkflowID, nil))

		assert.Equal(t, invoices(6), onlyTable(r, run).Rows)
		assert.Contains(t, run.Answer, "goes on after page 2")
	})
}

func TestAStoredPagerOfNumbersIsFollowedToItsEndOnce(t *testing.T) {
	for _, knowsPagers := range []bool{true, false} {
		Run(t, func(t *testing.T, r *Rig) {
			list := ledger{rows: invoices(14), numbered: true, opens: func(_ int, page *Page) {
				if !knowsPagers {
					page.Pager = nil
				}
			}}
			third := workflow.Step{Do: workflow.Click, Target: linkNamed("3")}

			run := r.Done(runSteps(r, list.serve(r), pagesBy("2", 2), third, extractStep))

			assert.Equal(t, invoices(14), onlyTable(r, run).Rows)
		})
	}
}

func onPage(wanted int, change func(*Page)) func(int, *Page) {
	return func(number int, page *Page) {
		if number == wanted {
			change(page)
		}
	}
}

func TestAShortPullKeepsItsRowsAndSaysWhy(t *testing.T) {
	for name, c := range map[string]struct {
		limit  int
		second func(*Page)
		says   string
	}{
		"a limit":          {2, func(*Page) {}, "6 of 9 rows. The step ends after page 2"},
		"a failed request": {0, func(p *Page) { p.Pager.Next.OnUse = func(tab *Tab) { tab.FailToLoad(500) } }, "6 of 9 rows. The site answered with error 500"},
		"no list":          {0, func(p *Page) { p.Pager.Next.OnUse = func(tab *Tab) { tab.Go("https://office.test/oops") } }, "no longer shown"},
		"no way on":        {0, func(p *Page) { p.Pager.Next, p.Controls = nil, p.Controls[:1] }, "6 of 9 rows. No way"},
		"no answer":        {0, func(p *Page) { p.Pager.Next.OnUse = func(*Tab) { p.Pager.Loading = true } }, "did not answer"},
		"too many rows":    {0, func(p *Page) { p.Pager.Next, p.Controls, p.Table.Omitted = nil, nil, 500 }, "6 of 506 rows"},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				list := ledger{rows: invoices(9), counts: true, opens: onPage(2, c.second)}

				run := r.Fails(runSteps(r, list.serve(r), pagesBy("Next", c.limit)), workflow.CodePartial)

				assert.Contains(t, run.Error.Message, c.says)
				assert.Equal(t, invoices(6), onlyTable(r, run).Rows)
				run = r.Fails(r.GoOn(run.ID), workflow.CodePartial)
				list.opens = nil
				if c.limit == 0 {
					assert.Equal(t, invoices(9), onlyTable(r, r.Done(r.GoOn(run.ID))).Rows)
				}
			})
		})
	}
}

func TestASlowPageIsWaitedFor(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := ledger{rows: invoices(6)}
		list.opens = onPage(1, func(page *Page) {
			page.Pager.Next.OnUse = func(tab *Tab) {
				page.Pager.Loading = true
				tab.After(20*time.Second, func(tab *Tab) { tab.Page = list.page(2) })
			}
		})
		assert.Equal(t, invoices(6), onlyTable(r, r.Done(runSteps(r, list.serve(r), extractStep))).Rows)
	})
}

func TestAListThatMovesGivesEachRowOnce(t *testing.T) {
	names := [][]string{{"Ada", "x"}, {"Bo", "x"}, {"Cy", "x"}, {"Di", "x"}, {"Ed", "x"}}
	added := append([][]string{{"Zoe", "x"}}, names...)
	twice := slices.Insert(slices.Clone(names), 3, names[2])
	for name, c := range map[string]struct {
		counts              bool
		before, after, want [][]string
	}{
		"a row is added, and numbers tell": {false, invoices(5), append([][]string{{"INV-0", "Acme"}}, invoices(5)...), invoices(5)},
		"a row is added, and totals tell":  {true, names, added, names},
		"a row is added, and nothing does": {false, names, added, added},
		"a row is removed":                 {true, names, names[1:], names[1:]},
		"two rows are equal":               {false, twice, twice, twice},
		"two counted rows are equal":       {true, twice, twice, twice},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				list := ledger{rows: c.before, counts: c.counts}
				list.opens = func(int, *Page) { list.rows = c.after }
				assert.Equal(t, c.want, onlyTable(r, r.Done(runSteps(r, list.serve(r), extractStep))).Rows)
			})
		})
	}
}

func TestPagesAreJoinedByColumn(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := ledger{rows: invoices(4), opens: onPage(2, func(page *Page) {
			page.Table = &browser.Table{Columns: []string{"Customer", "Note", "No"}, Rows: [][]string{{"Cove", "late", "INV-4"}}}
		})}

		table := onlyTable(r, r.Done(runSteps(r, list.serve(r), extractStep)))

		assert.Equal(t, []string{"No", "Customer", "Note"}, table.Columns)
		assert.Equal(t, [][]string{{"INV-3", "Acme", ""}, {"INV-4", "Cove", "late"}}, table.Rows[2:])
	})
}

func TestScrollingBringsTheRestOfAList(t *testing.T) {
	for name, window := range map[string]int{"that grows": 100, "that draws only what is in view": 4} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				list := ledger{rows: invoices(3), touch: func(*Tab, []string) {}, opens: onPage(1, func(page *Page) {
					end := 3
					page.Pager.OnScroll = func(*Tab) {
						end = min(end+2, 10)
						page.Table.Rows = invoices(end)[max(end-window, 0):]
					}
				})}
				assert.Equal(t, invoices(10), onlyTable(r, r.Done(runSteps(r, list.serve(r), extractStep))).Rows)
			})
		})
	}
}

func TestRowsThatComeAfterTheExtractionAreNotMissed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		var shown *Page
		list := ledger{rows: invoices(3), opens: func(_ int, page *Page) { shown = page }}
		id := runSteps(r, list.serve(r), extractStep)
		time.Sleep(100 * time.Millisecond)
		r.Browser.With(func() { shown.Table.Rows = invoices(5) })
		assert.Equal(t, invoices(5), onlyTable(r, r.Done(id)).Rows)
	})
}

func TestAnotherTableIsNotSaved(t *testing.T) {
	for _, step := range []workflow.Step{extractStep, {Do: workflow.Extract}} {
		Run(t, func(t *testing.T, r *Rig) {
			home := r.Browser.Serve("https://office.test/", func(string) *Page {
				menu := &browser.Table{Columns: []string{"title", "link"}, Rows: [][]string{{"Home", "/"}}, Shape: "ul"}
				return &Page{Table: menu, Pager: &Pager{Pager: browser.Pager{Menu: true}}}
			})
			assert.Empty(t, r.Fails(runSteps(r, home, step), workflow.CodeNoTarget).Replay.Tables)
		})
	}
}

func TestTheNextOfAFormIsNoPager(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := ledger{rows: invoices(9), opens: func(_ int, page *Page) { page.Pager.Doubtful = true }}
		next := workflow.Step{Do: workflow.Click, Target: linkNamed("Next")}

		run := r.Done(runSteps(r, list.serve(r), extractStep, next))

		assert.Equal(t, invoices(3), onlyTable(r, run).Rows)
		assert.Contains(t, run.Answer, `"Next" was not taken for a pager`)
	})
}

func TestLaterStepsGetThePageThatTheyWereRecordedOn(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := ledger{rows: invoices(9), touch: func(tab *Tab, row []string) { tab.Post(Post{Data: row[0]}) }}

		run := r.Done(runSteps(r, list.serve(r), extractStep, workflow.Step{Do: workflow.Click, Target: linkNamed("INV-2")}))

		assert.Equal(t, invoices(9), onlyTable(r, run).Rows)
		assert.Equal(t, []string{"INV-2"}, r.Browser.Posted())
	})
}

func TestATableThatIsEmptyForWantOfItsDataIsNoResult(t *testing.T) {
	for status, ends := range map[int]tasks.Status{0: tasks.Done, 500: tasks.Failed} {
		Run(t, func(_ *testing.T, r *Rig) {
			start := r.Browser.Serve("https://office.test/empty", func(string) *Page {
				return &Page{Table: &browser.Table{Columns: []string{"No"}, FailedStatus: status}}
			})
			pull := r.Keep("Pull", workflow.Definition{StartURL: start, Steps: []workflow.Step{{Do: workflow.Extract}}})
			r.Await(r.Replay(pull.ID, nil), ends)
		})
	}
}
