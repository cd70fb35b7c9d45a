package query

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

func tableOf(lines ...string) browser.Table {
	table := browser.Table{Columns: strings.Split(lines[0], "|")}
	for _, line := range lines[1:] {
		table.Rows = append(table.Rows, strings.Split(line, "|"))
	}
	return table
}

func said(q Query, table browser.Table) string {
	q.Now = time.Date(2027, 3, 4, 12, 0, 0, 0, time.UTC)
	answer, err := q.On(table)
	if err != nil {
		return err.Error()
	}
	return strings.Join(append(answer.Findings, answer.Rows...), "\n")
}

func TestQuestions(t *testing.T) {
	invoices := tableOf("Customer|Due date|Status|Amount (EUR)|Notes",
		"Smith and Sons|25/02/2027|Paid|1.250|3 notes",
		"Ana Sousa|03/03/2027|Not paid|349,90|1 note",
		"Ana Lima|01/02/2027|Paid|87,45|12 notes",
		"Chen|04/03/2027|Unpaid|87,45|",
		"Draft||Draft|—|")
	for _, c := range []struct{ ask, column, where, want string }{
		{Count, "", "", "The table has 5 rows."},
		{Count, "", "status = paid", "2 of 5"},
		{Count, "", "paid", "2 of 5"},
		{Count, "", "Status is not Paid", "3 of 5"},
		{Count, "", `customer == "Ana"`, "2 of 5"},
		{Count, "", "Status contains paid", "4 of 5"},
		{Count, "", "Customer = Smith and Sons and Amount > 1,000", "1 of 5"},
		{Count, "", "amount >= 87.45, amount < 349.9", "2 of 5"},
		{Count, "", "due = 2027-02", "2 of 5"},
		{Count, "", "Due date < today", "3 of 5"},
		{Count, "", "Status = late", "0 of 5 rows match \"Status = late\".\nThe table begins:\nCustomer |"},
		{Sum, "amount", "", "The sum of Amount (EUR) is 1774.8.\nLeft out, since it has no such value: 1 of the rows"},
		{Sum, "amount", "Status = Paid", "is 1337.45."},
		{Average, "notes", "", "is 5.33."},
		{Most, "amount", "", "is 1.250."},
		{Most, "notes", "", "Ana Lima"},
		{Least, "Amount", "", "Ana Lima | 01/02/2027 | Paid | 87,45 | 12 notes\nChen"},
		{Most, "date", "Status = Paid", "is 25/02/2027."},
		{List, "", "Ana", "Notes\nAna Sousa | 03/03/2027 | Not paid | 349,90 | 1 note\nAna Lima"},

		{Sum, "price", "", "no one column \"price\". The table begins:\nCustomer | Due date"},
		{Sum, "date", "", "dates cannot be added up"},
		{Most, "customer", "", "neither amounts nor dates"},
		{Count, "", "amount > a lot", "with a number"},
	} {
		assert.Contains(t, said(Query{Ask: c.ask, Column: c.column, Where: c.where}, invoices), c.want, "%+v", c)
	}
}

func TestWhatCouldMisleadIsSaid(t *testing.T) {
	for want, rows := range map[string][]string{
		"own total, and is left out.\nThe sum of N is 5.": {"a|2", "b|3", "Total|5"},
		"rows.\nThe sum of N is 10.":                      {"a|2", "b|3", "c|5"},
		"is 2200.\n\"1,250\" was read as 1250.":           {"a|1,250", "b|950"},
		"mixes currencies":                                {"a|$2", "b|3 €"},
		"neither amounts nor dates":                       {"a|2 GB", "b|300 MB"},
		"is -1.":                                          {"a|(3.00)", "b|2.00", "short"},
	} {
		assert.Contains(t, said(Query{Ask: Sum, Column: "N"}, tableOf(append([]string{"Name|N"}, rows...)...)), want)
	}
	assert.Contains(t, said(Query{Ask: Most, Column: "N"}, tableOf("N", "03/04/2027", "04/03/2027")), "that code is sure of")
}

func FuzzQuery(f *testing.F) {
	f.Add("N > 1 and Name: a, b", "N", "1,5 kg")
	f.Add("N <= 2027", "", "4 March 2027")
	f.Fuzz(func(t *testing.T, where, column, text string) {
		for _, ask := range Asks {
			assert.NotEmpty(t, said(Query{Ask: ask, Column: column, Where: where}, tableOf("Name|N", "a|"+text, text)))
		}
	})
}
