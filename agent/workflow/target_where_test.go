package workflow_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/workflow"
)

// servePages serves a list whose rows each have a button that sends their first cell, unless that is "bare".
func servePages(r *Rig, size, total int, columns []string, rows ...[]string) string {
	pages := slices.Collect(slices.Chunk(rows, size))
	addressOf := func(page int) string { return fmt.Sprint("https://mail.example/inbox/", page) }
	for i, own := range pages {
		r.Browser.Serve(addressOf(i+1), func(string) *Page {
			table := &browser.Table{Columns: columns, Rows: own, Total: total}
			page := &Page{Table: table, Pager: &Pager{Pager: browser.Pager{Page: i + 1, Pages: len(pages)}}}
			for number, row := range own {
				if row[0] != "bare" {
					fetch := Button("Fetch", func(tab *Tab) { tab.Post(Post{Data: row[0]}) })
					page.Controls = append(page.Controls, fetch.InListRow(table, number))
				}
			}
			if i > 0 {
				page.Pager.Back = Link("First", addressOf(1))
				page.Controls = append(page.Controls, page.Pager.Back)
			}
			if i+1 < len(pages) {
				page.Pager.Next = Link("Next", addressOf(i+2))
				page.Controls = append(page.Controls, page.Pager.Next)
			}
			return page
		})
	}
	return addressOf(1)
}

func fetching(r *Rig, address string, where workflow.Where) string {
	click := workflow.Step{Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Fetch", Where: &where}}
	return approving(r, r.Keep("Fetch", workflow.Definition{Format: 2, StartURL: address, Steps: []workflow.Step{click}}).ID)
}

var mailColumns = []string{"Id", "Subject", "Date"}

var mails = [][]string{
	{"a", "Report 12", "03/02/1999"}, {"b", "Lunch", "25/03/1999"},
	{"c", "Réport 123", "02/04/1999"}, {"d", "Memo", "01/01/1999"},
	{"e", "Reports", "05/01/1999"}, {"f", "Memo", "01/01/1999"},
	{"bare", "Lunch", "26/03/1999"},
}

func TestWhereChoosesARowOnAnyPage(t *testing.T) {
	for _, one := range []struct {
		where  workflow.Where
		wanted string
	}{
		{workflow.Where{Column: "subject", Holds: "report", Pick: "newest"}, "c"},
		{workflow.Where{Column: "Subject", Holds: "report", Pick: "oldest"}, "e"},
		{workflow.Where{Holds: "memo", Pick: "first"}, "d"},
		{workflow.Where{Holds: "memo", Pick: "last"}, "f"},
		{workflow.Where{Holds: "Report 12"}, "a"},
		{workflow.Where{Holds: "Report ${100 + 23}"}, "c"},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			r.Done(fetching(r, servePages(r, 2, 0, mailColumns, mails...), one.where))
			assert.Equal(t, []string{one.wanted}, r.Browser.Posted(), one.where)
		})
	}
}

func TestWhereFailsWhereItCannotBeSure(t *testing.T) {
	twoDates := [][]string{{"a", "1999-01-01", "1999-03-01"}, {"b", "1999-02-01", "1999-02-02"}}
	for _, one := range []struct {
		where      workflow.Where
		rows       [][]string
		total      int
		code, says string
	}{
		{workflow.Where{Holds: "report"}, mails, 0, workflow.CodeAmbiguous, `2 rows hold "report"`},
		{workflow.Where{Holds: "memo", Pick: "newest"}, mails, 0, workflow.CodeAmbiguous, `show "01/01/1999"`},
		{workflow.Where{Holds: "lunch", Pick: "newest"}, mails, 0, workflow.CodeNoTarget, "has no such control"},
		{workflow.Where{Holds: "tea"}, mails, 0, workflow.CodeNoTarget, "None of the list's 7 rows"},
		{workflow.Where{Column: "From", Holds: "a"}, mails, 0, workflow.CodeFailed, `no column "From"`},
		{workflow.Where{Holds: `${""}`, Pick: "first"}, mails, 0, workflow.CodeBadValue, "is empty"},
		{workflow.Where{Holds: "report", Pick: "newest"}, mails, 40, workflow.CodeAmbiguous, "goes on after the 7 rows"},
		{workflow.Where{Holds: "report", Pick: "newest"}, [][]string{mails[0], mails[2]}, 0, workflow.CodeAmbiguous, "no dates"},
		{workflow.Where{Pick: "newest"}, twoDates, 0, workflow.CodeAmbiguous, "speak for different rows"},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			id := fetching(r, servePages(r, 2, one.total, mailColumns, one.rows...), one.where)
			assert.Contains(t, r.Fails(id, one.code).Error.Message, one.says)
			assert.Empty(t, r.Browser.Posted())
		})
	}
}

func TestTheNewestOfASortedListNeedsNoFurtherPage(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		var rows [][]string
		for day := 28; day > 0; day-- {
			rows = append(rows, []string{fmt.Sprint(day), fmt.Sprint("Kind ", day%5), fmt.Sprintf("1999-01-%02d", day)})
		}
		task := r.Done(fetching(r, servePages(r, 10, 28, mailColumns, rows...), workflow.Where{Holds: "Kind 0", Pick: "newest"}))
		assert.Equal(t, []string{"25"}, r.Browser.Posted())
		assert.Contains(t, task.Answer, "chosen from its first 10 rows")
	})
}

func TestAnExtractedRowIsFoundByItsWholeCells(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		rows := [][]string{{"a", "Report (2)"}, {"b", "Report"}, {"c", "Report (3)"}, {"d", "Tea"}, {"e", "Jam"}}
		fetch := &workflow.Target{Role: "button", Name: "Fetch", Row: []string{"${row.Subject}"}}
		id := r.Keep("Fetch all", workflow.Definition{
			Format: 2, StartURL: servePages(r, 3, 0, []string{"Id", "Subject"}, rows...),
			Steps: []workflow.Step{
				{Do: workflow.Extract, Name: "rows"},
				{Do: workflow.For, Name: "row", Value: "${rows}", Steps: []workflow.Step{{Do: workflow.Click, Target: fetch}}},
			},
		}).ID
		r.Done(approving(r, id))
		assert.Equal(t, []string{"a", "b", "c", "d", "e"}, r.Browser.Posted())
	})
}

func TestARowThatAValueNamesIsFoundOnAnEarlierPage(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		servePages(r, 2, 0, mailColumns, mails[:6]...)
		fetch := &workflow.Target{Role: "button", Name: "Fetch", Row: []string{"${subject}"}}
		id := approving(r, r.Keep("Fetch", workflow.Definition{
			StartURL: "https://mail.example/inbox/3", Params: []workflow.Parameter{{Name: "subject", Default: "Réport 123"}},
			Steps: []workflow.Step{{Do: workflow.Click, Target: fetch}},
		}).ID)
		r.Done(id)
		assert.Equal(t, []string{"c"}, r.Browser.Posted())
	})
}

func TestTicksAreNotCarriedToAnotherPage(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		addresses := []string{"https://mail.example/inbox/1", "https://mail.example/inbox/2"}
		for i, address := range addresses {
			r.Browser.Serve(address, func(string) *Page {
				table := &browser.Table{Columns: mailColumns, Rows: mails[i : i+1]}
				page := &Page{Table: table, Pager: &Pager{Pager: browser.Pager{Page: i + 1, Pages: 2}}}
				turn := Link("Turn", addresses[1-i])
				if i == 0 {
					page.Pager.Next = turn
				} else {
					page.Pager.Back = turn
				}
				page.Controls = []*Control{Checkbox("Pick").InListRow(table, 0), turn, Button("Archive", posting(Post{}))}
				return page
			})
		}
		tick := step{Do: workflow.Fill, Value: "true", Target: &workflow.Target{Role: "checkbox", Name: "Pick", Row: []string{"${row.Subject}"}}}
		saved := r.Keep("Archive all", workflow.Definition{Format: 2, StartURL: addresses[0], Steps: []step{
			{Do: workflow.Extract, Name: "rows"},
			{Do: workflow.For, Name: "row", Value: "${rows}", Steps: []step{tick}},
			click("Archive"),
		}})

		task := r.Fails(approving(r, saved.ID), workflow.CodeFailed)
		assert.Contains(t, task.Error.Message, "Narrow the list to one page")
		_, err := r.Runner.Continuation(task, "")
		assert.ErrorContains(t, err, "it would stop at the same row")
		assert.Empty(t, r.Browser.Posted())
	})
}
