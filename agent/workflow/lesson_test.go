package workflow_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/workflow"
)

const (
	bills  = office + "/invoices"
	ledger = office + "/ledger"
)

// serveBills serves a list whose rows each have a link and a box, and a ledger that takes a note.
func serveBills(r *Rig, rows ...string) {
	r.Browser.Serve(ledger, func(string) *Page {
		add := Button("Add", func(tab *Tab) { tab.Post(Post{Data: tab.Value("Note")}) })
		return &Page{Title: "Ledger", Controls: []*Control{Textbox("Note"), add}}
	})
	r.Browser.Serve(bills, func(string) *Page {
		page := &Page{Title: "Invoices", Table: &browser.Table{Columns: []string{"No", "Customer", "Amount", "Paid"}}}
		for y, row := range rows {
			cells := strings.Split(row, "|")
			page.Table.Rows = append(page.Table.Rows, cells)
			archive := item("button", "Archive", func(tab *Tab) { tab.Post(Post{Data: cells[0]}) })
			page.Controls = append(page.Controls, item("link", cells[0], func(tab *Tab) {
				tab.Page.Controls = append(slices.Clone(page.Controls[:len(rows)]), archive)
			}).InListRow(page.Table, y))
		}
		return page
	})
}

var (
	taughtBills = []string{"A-1|Acme|$900.00|No", "A-2|Borealis|$20.00|No", "A-3|Acme|$1,250.00|Yes", "A-4|Zenith|$700.00|No"}
	laterBills  = append([]string{"A-7|Zenith|$30.00|Yes", "A-6|Acme|$40.00|No", "A-5|Borealis|$501.00|No"}, taughtBills...)
)

func goingTo(address string) Call {
	return Call{Tool: "navigate", Args: map[string]any{"url": address}}
}

func inLedger(notes ...string) (calls []any) {
	for _, note := range notes {
		calls = append(calls, goingTo(ledger), Fill("Note", note), Click("Add"))
	}
	return calls
}

func archiving(numbers ...string) (calls []any) {
	for _, number := range numbers {
		calls = append(calls, Click(number), Click("Archive"))
	}
	return calls
}

func teachGoal(t *testing.T, r *Rig, goal, start string, calls []any) workflow.Workflow {
	t.Helper()
	r.Model.Plays(calls...)
	task := r.Done(r.Goal(goal, start))
	require.NotEmpty(t, task.WorkflowID, "the task left no workflow")
	withoutModel(r)
	return r.Workflow(task.WorkflowID)
}

// sentBy returns what a run that must succeed has posted.
func sentBy(r *Rig, id string, given values) []string {
	before := len(r.Browser.Posted())
	r.Done(r.Replay(id, given))
	return r.Browser.Posted()[before:]
}

func TestRoundsBecomeALoopOverTheRowsThatTheGoalMeans(t *testing.T) {
	for goal, c := range map[string]struct {
		calls []any
		later []string
	}{
		"Note each invoice in the ledger": {
			inLedger("A-1 for Acme", "A-2 for Borealis", "A-3 for Acme", "A-4 for Zenith"),
			[]string{"A-7 for Zenith", "A-6 for Acme", "A-5 for Borealis"},
		},
		"Note the amounts of invoices over $500 in the ledger": {inLedger("900", "1250", "700"), []string{"501"}},
		"Archive the unpaid invoices over 500":                 {archiving("A-4", "A-1"), []string{"A-5"}},
		"Archive all invoices from Acme":                       {archiving("A-1", "A-3"), []string{"A-6"}},
		"Arquive todas as invoices da Acme":                    {archiving("A-1", "A-3"), []string{"A-6"}},
		"Archive every invoice that is not paid":               {archiving("A-1", "A-2", "A-4"), []string{"A-6", "A-5"}},
	} {
		t.Run(goal, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				serveBills(r, taughtBills...)
				draft := teachGoal(t, r, goal, bills, c.calls)
				assert.Empty(t, draft.Params)
				assert.Empty(t, sentBy(r, draft.ID, nil), "the task's own rows are finished")
				serveBills(r, laterBills...)
				assert.Equal(t, c.later, sentBy(r, draft.ID, nil))
			})
		})
	}
}

func TestRoundsOverASenderSpareARowThatOnlyMentionsIt(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveBills(r, "A-1|Acme 10:02 Spring sale|1|No", "A-2|Ana 09:15 Lunch|2|No", "A-3|Acme 08:40 Last call|3|No")
		draft := teachGoal(t, r, "Archive all mails from Acme", bills, archiving("A-1", "A-3"))
		serveBills(r, "A-4|Ana 11:00 Acme is hiring|4|No", "A-5|Acme 11:30 Summer sale|5|No")
		assert.Equal(t, []string{"A-5"}, sentBy(r, draft.ID, nil))
	})
}

func TestALoopWhoseRuleIsNotBorneOutDoesNotRun(t *testing.T) {
	all := archiving("A-1", "A-2", "A-3", "A-4")
	for goal, calls := range map[string][]any{
		"Archive all invoices":                        archiving("A-1", "A-3"),
		"Archive all disputed invoices":               all,
		"Archive all invoices except from Dunder":     all,
		"Archive all 4 invoices":                      all,
		"Archive all invoices from last month":        all,
		"Archive all paid invoices":                   all,
		"Archive all overdue invoices from Acme":      archiving("A-1", "A-3"),
		"Archive invoices over 500":                   archiving("A-1", "A-3"),
		"Archive all invoices from Acme or Evergreen": archiving("A-1", "A-3"),
	} {
		t.Run(goal, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				serveBills(r, taughtBills...)
				draft := teachGoal(t, r, goal, bills, calls)
				taught := r.Browser.Posted()
				serveBills(r, laterBills...)
				assert.Contains(t, r.Await(r.Replay(draft.ID, nil), "error").Error.Message, "Write the condition")

				draft.Steps = draft.Steps[1:] // the check alone is removed
				r.Done(r.Replay(r.Keep("Unchecked", draft.Definition).ID, nil))
				assert.Equal(t, slices.Concat(taught, taught), r.Browser.Posted())
			})
		})
	}
}

func TestRowsThatFollowNoRuleKeepTheirOwnSteps(t *testing.T) {
	for goal, calls := range map[string][]any{
		"Archive A-1 and A-3":                    archiving("A-1", "A-3"),
		"Archive the first two invoices":         archiving("A-1", "A-2"),
		"Tidy up":                                archiving("A-1", "A-2", "A-3", "A-4"),
		"Write a note on each of those invoices": inLedger("A-1 looks fine", "A-2 is rather small"),
	} {
		t.Run(goal, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				serveBills(r, taughtBills...)
				draft := teachGoal(t, r, goal, bills, calls)
				taught := slices.Clone(r.Browser.Posted())
				serveBills(r, laterBills...)
				assert.Equal(t, taught, sentBy(r, draft.ID, nil))
			})
		})
	}
}

func TestTicksBecomeALoopThatKeepsToOnePage(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serve := func(paged bool, rows ...string) {
			r.Browser.Serve(bills, func(string) *Page {
				page := &Page{Title: "Invoices", Table: &browser.Table{Columns: []string{"No", "Customer", "Amount", "Paid"}}}
				for y, row := range rows {
					page.Table.Rows = append(page.Table.Rows, strings.Split(row, "|"))
					page.Controls = append(page.Controls, Checkbox("Pick "+page.Table.Rows[y][0]).InListRow(page.Table, y))
				}
				boxes := page.Controls
				page.Controls = append(slices.Clip(boxes), Button("Archive", func(tab *Tab) {
					for _, box := range boxes {
						if box.Value == "true" {
							tab.Post(Post{Data: box.Name})
						}
					}
				}))
				if paged {
					page.Pager = &Pager{Next: Link("Next", ledger)}
					page.Controls = append(page.Controls, page.Pager.Next)
				}
				return page
			})
		}
		serve(false, taughtBills...)
		draft := teachGoal(t, r, "Archive the invoices from Acme", bills, []any{Click("Pick A-1"), Click("Pick A-3"), Click("Archive")})
		serve(false, laterBills[:3]...)
		assert.Equal(t, []string{"Pick A-6"}, sentBy(r, draft.ID, nil))
		serve(true, laterBills...)
		r.Fails(r.Replay(draft.ID, nil), workflow.CodePartial)
		assert.Len(t, r.Browser.Posted(), 3)
	})
}

func TestACellThatWasTypedIsReadAnew(t *testing.T) {
	for goal, c := range map[string]struct {
		note  string
		given values
		want  string
	}{
		"Note the amount of A-3":                {"$1,250.00", values{"no": "A-5"}, "$501.00"},
		"Note the amount of the newest invoice": {"Owed: $900.00", nil, "Owed: $30.00"},
		"Note the odd one":                      {"$20.00", values{"no": "A-6"}, "$40.00"},
		"Note $20.00":                           {"$20.00", nil, "$20.00"},
	} {
		t.Run(goal, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				serveBills(r, taughtBills...)
				draft := teachGoal(t, r, goal, bills, inLedger(c.note))
				serveBills(r, laterBills...)
				assert.Equal(t, []string{c.want}, sentBy(r, draft.ID, c.given))
			})
		})
	}
}

func TestAValueThatWasReadAndTypedIsCaptured(t *testing.T) {
	serveBill := func(r *Rig, lines ...string) {
		serveBills(r)
		r.Browser.Serve(office+"/", func(string) *Page { return &Page{Controls: []*Control{Link("Latest bill", office+"/bill")}} })
		r.Browser.Serve(office+"/bill", func(string) *Page {
			page := &Page{Text: lines, Values: map[string][]string{}}
			for _, line := range lines {
				label, value, _ := strings.Cut(line, ": ")
				page.Values[label] = []string{value}
			}
			return page
		})
	}
	for goal, c := range map[string][2]string{
		"Note the bill's total and customer":    {"Café Zoë owes 12,50 €", "Ada ${1 + 1} owes 1.300,00 €"},
		"Note the total as a number":            {"12.50", "1300"},
		"Note the reference":                    {"R-77", "R-78"},
		"Note that Café Zoë owes the total":     {"Café Zoë owes 12,50 €", "Café Zoë owes 1.300,00 €"},
		"Note the sum, which two labels have":   {"12,50 €", "12,50 €"},
		"Note something that is not on the web": {"All is well", "All is well"},
	} {
		t.Run(goal, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
					if to := command.Op.Navigate; to != nil && to.URL == "" { // the rig's tabs have no history
						to.URL = office + "/"
					}
					return run(), nil
				})
				serveBill(r, "Customer: Café Zoë", "Reference: R-77", "Subtotal: 12,50 €", "Total: 12,50 €")
				draft := teachGoal(t, r, goal, office+"/", append([]any{Click("Latest bill"), goingTo("back")}, inLedger(c[0])...))
				serveBill(r, "Customer: Ada ${1 + 1}", "Reference: R-78", "Subtotal: 1.000,00 €", "Total: 1.300,00 €")
				assert.Equal(t, c[1:], sentBy(r, draft.ID, nil))
			})
		})
	}
}

// The rig's clock begins on 1 January 2000.
func TestADateThatTheGoalGaveAsMovingStaysSo(t *testing.T) {
	months := []string{"November 1999", "December 1999", "January 2000", "February 2000"}
	serveReports := func(r *Rig) {
		r.Browser.Serve(office+"/reports", func(address string) *Page {
			send := func(tab *Tab) { tab.Post(Post{Data: tab.Value("From") + tab.Value("Month") + tab.Value("Year")}) }
			page := &Page{Controls: []*Control{
				Textbox("From"), Select("Month", "Jan", "Feb", "Dec"), Select("Year", "1999", "2000"), Button("Export", send),
				Button("Print", func(tab *Tab) { tab.Post(Post{Data: address}) }),
			}}
			for _, month := range months {
				fetch := func(tab *Tab) { tab.Post(Post{Data: month}) }
				report := item("link", "Report "+month, fetch)
				report.Href = office + "/files/" + strings.ReplaceAll(month, " ", "")
				page.Controls = append(page.Controls, report)
				if month == months[1] {
					defer func() { page.Controls = append(page.Controls, item("button", "Fetch", fetch).InRow(month, "12 kB")) }()
				} else {
					page.Controls = append(page.Controls, item("button", "Fetch", fetch).InRow(month, "14 kB"))
				}
			}
			for _, day := range []string{"03/02/2000", "04/01/2000", "02/12/1999"} {
				page.Controls = append(page.Controls, item("button", "Statement", func(tab *Tab) { tab.Post(Post{Data: day}) }).InRow(day))
			}
			return page
		})
	}
	for title, c := range map[string]struct {
		goal  string
		calls []any
		want  string
	}{
		"a link":         {"Get last month's report", []any{Click("Report December 1999")}, "February 2000"},
		"a row":          {"Get last month's report", []any{Click("Fetch")}, "February 2000"},
		"a day in a row": {"Get last month's statement", []any{Click("Statement")}, "03/02/2000"},
		"typed":          {"Exporte as vendas de ontem", []any{Fill("From", "31/12/1999"), Click("Export")}, "01/03/2000"},
		"chosen":         {"Export last month", []any{choose("Year", "1999"), choose("Month", "Dec"), Click("Export")}, "Feb2000"},
		"an address":     {"Print last month", []any{goingTo(office + "/reports?of=1999-12"), Click("Print")}, office + "/reports?of=2000-02"},
		"not moving":     {"Get the report of December", []any{Click("Report December 1999")}, "December 1999"},
	} {
		t.Run(title, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				serveReports(r)
				draft := teachGoal(t, r, c.goal, office+"/reports", c.calls)
				assert.Empty(t, draft.Params)
				time.Sleep(61*24*time.Hour + 12*time.Hour)
				assert.Equal(t, []string{c.want}, sentBy(r, draft.ID, nil))
			})
		})
	}
}

func TestARecordedDateIsOfferedAsMoving(t *testing.T) {
	made := time.Date(2026, 12, 30, 9, 0, 0, 0, time.UTC)
	recorded := workflow.Definition{
		StartURL: office, Params: []workflow.Parameter{{Name: "name", Default: "29.12.2026"}},
		Steps: []step{enterName("${name}"), click("Report 2026-11")},
	}
	offers := recorded.DateOffers(made)
	require.Len(t, offers, 2)
	assert.Equal(t, []string{"29.12.2026", "2026-11"}, []string{offers[0].Text, offers[1].Text})
	moved, found := recorded.WithMovingDate(offers[0].Period, made)
	require.True(t, found)
	assert.Empty(t, moved.Params)
	assert.Equal(t, []step{enterName(`${format(addDays(today(), -1), "dd.MM.yyyy")}`), recorded.Steps[1]}, moved.Steps)
}
