package replay_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const ledgerURL = "https://office.test/invoices"

// ledger is a list of three rows a page, whose cells are a number and a customer.
type ledger struct {
	rows      [][]string
	remembers int // the page that it opens on
	numbered  bool
	counts    bool // it states its total
	// opens is called as a page is loaded, and may change it.
	opens func(number int, page *Page)
	// touch is what the link of a row does.
	touch func(tab *Tab, row []string)
}

func invoices(count int) (rows [][]string) {
	for n := range count {
		rows = append(rows, []string{fmt.Sprint("INV-", n+1), []string{"Acme", "Borealis"}[n%2]})
	}
	return rows
}

func (l *ledger) serve(r *Rig) string {
	return r.Browser.Serve(ledgerURL, func(address string) *Page {
		parsed, _ := url.Parse(address)
		number, err := strconv.Atoi(parsed.Query().Get("p"))
		if err != nil {
			number = max(l.remembers, 1)
		}
		page := l.page(number)
		if l.opens != nil {
			l.opens(number, page)
		}
		return page
	})
}

func (l *ledger) page(number int) *Page {
	rows := slices.Clone(l.rows[min(number*3-3, len(l.rows)):min(number*3, len(l.rows))])
	page := &Page{Title: "Invoices", Table: &browser.Table{Columns: []string{"No", "Customer"}, Rows: rows}, Pager: &Pager{}}
	if l.counts {
		page.Table.Total = len(l.rows)
	}
	link := func(name string, to int) *Control {
		if l.numbered {
			name = strconv.Itoa(to)
		}
		page.Controls = append(page.Controls, Link(name, fmt.Sprint(ledgerURL, "?p=", to)))
		return page.Controls[len(page.Controls)-1]
	}
	if number > 1 {
		page.Pager.Back = link("Previous", number-1)
	}
	if number*3 < len(l.rows) {
		page.Pager.Next = link("Next", number+1)
	}
	for _, row := range rows {
		if l.touch != nil {
			open := Link(row[0], "").InRow(row[1])
			open.OnUse = func(tab *Tab) { l.touch(tab, row) }
			page.Controls = append(page.Controls, open)
		}
	}
	return page
}

func runSteps(r *Rig, start string, steps ...workflow.Step) string {
	return r.Replay(r.Keep("List", workflow.Definition{StartURL: start, Steps: steps}).ID, nil)
}

func onlyTable(r *Rig, task tasks.Task) (table browser.Table) {
	r.T.Helper()
	require.Len(r.T, task.Replay.Tables, 1)
	file, err := r.Store.File(r.T.Context(), Owner, task.Replay.Tables[0])
	require.NoError(r.T, err)
	require.NoError(r.T, json.Unmarshal(file.Data, &table))
	return table
}
