package tools

import (
	"context"
	"fmt"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/query"
)

// Query is the name of the tool that QueryTable returns.
const Query = "query_table"

// QueryTable has code count, add up and compare a table's rows. now is the time in the user's zone.
func QueryTable(now func(context.Context) (time.Time, error)) Tool {
	return Tool{
		Name: Query, Description: `Count, add up or compare all rows of a table or list. where is like "Total > 50".`,
		Risk: Safe, Core: true, Targets: elementIfGiven, Record: RecordedAs("read", ""),
		Params: targeted(Param{Rare: true},
			Param{Name: "ask", Aliases: []string{"op", "operation"}, Type: String, Enum: query.Asks, Required: true},
			Param{Name: "column", Type: String},
			Param{Name: "where", Aliases: []string{"filter"}, Type: String}),
		Run: func(ctx context.Context, call *Call) (browser.Result, error) {
			at, err := now(ctx)
			if err != nil {
				return browser.Result{}, err
			}
			return runQuery(ctx, call, query.Query{
				Ask: call.Args.String("ask"), Column: call.Args.String("column"), Where: call.Args.String("where"), Now: at,
			})
		},
	}
}

func runQuery(ctx context.Context, call *Call, question query.Query) (browser.Result, error) {
	found, err := call.Send(ctx, browser.Op{Extract: &browser.Extract{Ref: call.Ref(), Sweep: true}})
	if err != nil || found.Table == nil {
		return found, err
	}
	answer, err := question.On(*found.Table)
	if err != nil { // it quotes the page, so it is no fault of arguments, whose text is trusted
		return browser.Result{Fault: browser.FaultOther, Text: "Not answered: " + err.Error(), Page: found.Page}, nil //nolint:nilerr // it is the tool's result
	}
	text := strings.TrimSpace(strings.Join(answer.Findings, " ") + " " + missingRows(*found.Table, found.Pager))
	for i, row := range answer.Rows {
		if call.MaxChars > 0 && len(text)+len(row) > call.MaxChars-40 {
			text += fmt.Sprintf("\n(%d more rows. Narrow it with where.)", len(answer.Rows)-max(i, 1))
			break
		}
		text += "\n" + row
	}
	return browser.Result{OK: true, Text: text, Page: found.Page}, nil
}

// missingRows warns of the rows that an answer did not take in, or is "".
func missingRows(table browser.Table, pager *browser.Pager) string {
	total := max(table.Total, len(table.Rows)+table.Omitted)
	switch {
	case total > len(table.Rows):
		return fmt.Sprintf("This is partial: it covers %d of %d rows.", len(table.Rows), total)
	case pager != nil && !pager.Doubtful && (pager.Next != nil || pager.Back != nil || pager.Pages > 1):
		return "This is partial: the table has other pages."
	case table.Partial:
		return "This may be partial: not every row could be reached."
	}
	return ""
}
