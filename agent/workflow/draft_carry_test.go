package workflow

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

const (
	listPage = "https://shop.example/invoices"
	wikiPage = "https://wiki.example/edit"
)

var invoices = &browser.Table{
	Columns: []string{"Customer", "Due sum", "State", "link"},
	Rows: [][]string{
		{"Ada Byron", "$50.00", "Open", listPage + "/1"},
		{"Bo Lind", "$1,250.00", "Open", listPage + "/2"},
	},
}

func typedIn(page, field, value string) RecordedAction {
	return RecordedAction{Do: Fill, Before: page, Value: value, Elements: []browser.Element{{Role: "textbox", Name: field}}}
}

func clickedIn(role, name string, twins int, row ...string) RecordedAction {
	meaning := &browser.Meaning{Row: row, Keys: row, Twins: twins, Shape: "a<td0<tr"}
	return RecordedAction{Do: Click, Before: listPage, Elements: []browser.Element{{Role: role, Name: name, Meaning: meaning}}}
}

func drafted(t *testing.T, actions ...RecordedAction) Definition {
	t.Helper()
	definition, err := FromRecording(listPage, actions, Known{})
	require.NoError(t, err)
	return definition.Definition
}

func valuesIn(steps []Step) (values []string) {
	for _, step := range steps {
		values = append(values, step.Value)
	}
	return values
}

func TestACapturedValueIsTypedByItsName(t *testing.T) {
	definition := drafted(t,
		typedIn(listPage, "Before", "#12"),
		RecordedAction{Do: Capture, Before: listPage, Label: "Ticket", Value: "#12"},
		RecordedAction{Do: Capture, Before: listPage, Name: "body", Place: "div.body", Value: "One\nTwo"},
		RecordedAction{Do: Open, Before: wikiPage, Value: wikiPage + "?id=ticket:12&rev=123"},
		typedIn(wikiPage, "Text", "${a} #12:\nOne\n\nTwo"),
		typedIn(wikiPage, "Count", "12.5"),
	)
	assert.Equal(t, []string{
		"${before}", "", "", wikiPage + `?id=ticket:${trimPrefix(ticket, "#")}&rev=123`,
		`${"${"}a} ${ticket}:` + "\n${body}", "${count}",
	}, valuesIn(definition.Steps))
	assert.Len(t, definition.Params, 2)
	assert.Equal(t, &Target{Role: "text", Shape: "div.body"}, definition.Steps[2].Target)
}

func TestWhatIsShownForOneRowBecomesALoop(t *testing.T) {
	chosen := []Field{{Name: "who", Value: "Customer"}, {Name: "sum", Value: "Due sum"}, {Name: "state", Value: "State"}}
	definition := drafted(t,
		RecordedAction{Do: Extract, Before: listPage, Name: "rows", With: chosen, Table: invoices},
		RecordedAction{Do: For, Before: listPage, Name: "row", Value: "${number(row.sum) > 100}"},
		clickedIn("button", "Open", 1, "Bo Lind", "$1,250.00", "Open"),
		clickedIn("link", "Bo Lind", 0, "$1,250.00", "Open"),
		clickedIn("link", "Open", 0),
		RecordedAction{Do: OpenTab, Before: wikiPage, Value: wikiPage},
		typedIn(wikiPage, "Title", "Remind Bo Lind"),
		typedIn(wikiPage, "Amount", "1250"),
		typedIn(wikiPage, "Other", "Ada Byron"),
		RecordedAction{Do: EndFor, Before: listPage},
		typedIn(wikiPage, "Summary", "Bo Lind"),
	)
	extract, repeat := definition.Steps[0], definition.Steps[1]
	assert.Equal(t, append(chosen, Field{Name: "link", Value: "link"}), extract.With)
	assert.Equal(t, invoices.Columns[:3], extract.Effect.Columns)
	assert.Equal(t, []string{"${rows}", "${row.link}", "${number(row.sum) > 100}"}, []string{repeat.Value, repeat.Key, repeat.Steps[0].Value})

	round := repeat.Steps[0].Steps
	assert.Equal(t, &Target{Role: "button", Name: "Open", Row: []string{"${row.link}"}}, round[0].Target)
	assert.Equal(t, &Target{Role: "link", Name: "${row.who}", Row: []string{"${row.link}"}, Shape: "a<td0<tr"}, round[1].Target)
	assert.False(t, round[2].Target.varies(), "a filter beside the list is no control of a row")
	assert.Equal(t, Open, round[3].Do)
	assert.Equal(t, []string{"Remind ${row.who}", "${number(row.sum)}", "${other}"}, valuesIn(round[4:]))
	assert.Equal(t, "${summary}", definition.Steps[2].Value)
}

func TestARoundClosesTheTabThatItOpened(t *testing.T) {
	definition := drafted(t,
		RecordedAction{Do: Extract, Before: listPage, Name: "rows", Table: invoices},
		RecordedAction{Do: For, Before: listPage},
		RecordedAction{Do: OpenTab, Before: wikiPage, Value: wikiPage},
		RecordedAction{Do: SwitchTab, Before: listPage, Value: listPage},
		RecordedAction{Do: SwitchTab, Before: wikiPage, Value: wikiPage},
		typedIn(wikiPage, "Title", "Ada Byron"),
		RecordedAction{Do: SwitchTab, Before: listPage, Value: listPage},
		clickedIn("button", "Done", 1, "Ada Byron", "$50.00", "Open"),
	)
	var kinds []Kind
	for _, step := range definition.Steps[1].Steps {
		kinds = append(kinds, step.Do)
	}
	assert.Equal(t, []Kind{OpenTab, Fill, SwitchTab, Click, SwitchTab, CloseTab}, kinds)
}

func TestAKeySaysWhichRecordARowIs(t *testing.T) {
	for name, one := range map[string]struct {
		columns []string
		rows    [][]string
		wanted  []int
	}{
		"its number": {[]string{"Invoice", "link"}, [][]string{{"INV-7", listPage + "/7"}, {"INV-8", listPage + "/8"}}, []int{0}},
		"its link":   {[]string{"#", "Order no", "link"}, [][]string{{"1", "A-1", listPage + "/7"}, {"2", "A-2", listPage + "/8"}}, []int{2}},
		"its texts": {
			[]string{"Seen", "From", "Subject", "State", "Sent"},
			[][]string{{"2 days ago", "Ada", "Tea", "new", "1999-01-01"}, {"yesterday", "Ada", "Jam", "read", "1999-01-01"}},
			[]int{1, 2, 4},
		},
	} {
		assert.Equal(t, one.wanted, keyColumns(browser.Table{Columns: one.columns, Rows: one.rows}), name)
	}
}

func TestAnAmountIsCarriedWithinALongerText(t *testing.T) {
	around := Surroundings{Values: map[string]any{"row": map[string]any{"who": "Bo Lind", "sum": "$1,250.00"}}}
	for typed, want := range map[string]string{
		"Bo Lind owes 1250.":       "${row.who} owes ${number(row.sum)}.",
		"1250.00 by the 30th":      "${number(row.sum)} by the 30th",
		"Bo Lind: 21250 and A1250": "${row.who}: 21250 and A1250",
	} {
		more, err := StepsFrom(listPage, []RecordedAction{typedIn(listPage, "Note", typed)}, around, Known{})
		require.NoError(t, err)
		assert.Equal(t, []string{want}, valuesIn(more.Steps))
	}
}

func TestARowsShortNumberIsCarriedAtItsFirstMention(t *testing.T) {
	issues := &browser.Table{Columns: []string{"ID", "Title"}, Rows: [][]string{{"1", "Printer jams"}, {"2", "No sound"}}}
	definition := drafted(t,
		RecordedAction{Do: Extract, Before: listPage, Name: "rows", Table: issues},
		RecordedAction{Do: For, Before: listPage, Name: "row"},
		typedIn(wikiPage, "Note", "Issue 1, Printer jams, got 1 reminder in 10 days"),
	)
	assert.Equal(t, []string{"Issue ${row.ID}, ${row.Title}, got 1 reminder in 10 days"}, valuesIn(definition.Steps[1].Steps))
}

func TestMoreStepsUseWhatTheWorkflowHas(t *testing.T) {
	around := Surroundings{
		Params: []Parameter{{Name: "title", Default: "x"}}, Taken: []string{"note"},
		Values: map[string]any{"row": map[string]any{"who": "Bo Lind", "sum": "$1,250.00"}},
	}
	actions := []RecordedAction{
		clickedIn("button", "Edit", 1, "Bo Lind", "$1,250.00"),
		typedIn(listPage, "Name", "Bo Lind"), typedIn(listPage, "Title", "Dr"), typedIn(listPage, "Note", "Late"),
	}
	more, err := StepsFrom(listPage, actions, around, Known{})
	require.NoError(t, err)
	assert.Equal(t, []string{"${row.sum}", "${row.who}"}, more.Steps[0].Target.Row)
	assert.Equal(t, []string{"", "${row.who}", "${title_2}", "${note_2}"}, valuesIn(more.Steps))
	assert.Equal(t, []Parameter{{Name: "title_2", Default: "Dr"}, {Name: "note_2", Default: "Late"}}, more.Params)
}

func TestTheRowThatWasShownIsDoneOnceTheSiteTookIt(t *testing.T) {
	answered := func(action RecordedAction, status int) RecordedAction {
		request := browser.Request{Method: "POST", URL: listPage, State: browser.RequestAnswered, Status: status}
		action.Receipt = &browser.Receipt{Requests: []browser.Request{request}}
		return action
	}
	archive := clickedIn("button", "Archive", 1, "Bo Lind", "$1,250.00", "Open")
	save := answered(clickedIn("button", "Save", 0), 200)
	for name, round := range map[string]struct {
		actions []RecordedAction
		done    bool
	}{
		"taken":            {[]RecordedAction{answered(archive, 200), save}, true},
		"typed and saved":  {[]RecordedAction{typedIn(wikiPage, "Title", "Bo Lind"), save}, true},
		"refused":          {[]RecordedAction{answered(archive, 403)}, false},
		"never saved":      {[]RecordedAction{typedIn(wikiPage, "Title", "Bo Lind")}, false},
		"only opened":      {[]RecordedAction{answered(clickedIn("link", "Bo Lind", 0, "$1,250.00", "Open"), 200)}, false},
		"of no known row":  {[]RecordedAction{typedIn(wikiPage, "State", "Open"), save}, false},
		"sent after a row": {[]RecordedAction{archive, {Do: EndFor, Before: listPage}, save}, false},
	} {
		loop := []RecordedAction{
			{Do: Extract, Before: listPage, Name: "rows", With: []Field{{Name: "who", Value: "Customer"}}, Table: invoices},
			{Do: For, Before: listPage, Name: "row"},
		}
		draft, err := FromRecording(listPage, append(loop, round.actions...), Known{})
		require.NoError(t, err, name)
		if !round.done {
			assert.Empty(t, draft.done, name)
			continue
		}
		require.Len(t, draft.done, 1, name)
		assert.Subset(t, draft.done[0].row, map[string]any{"who": "Bo Lind", "link": listPage + "/2"}, name)
	}
}

func TestAMessageAboutTheShownRowIsNotAskedOfOthers(t *testing.T) {
	orders := &browser.Table{Columns: []string{"No", "Customer"}, Rows: [][]string{{"A-1", "Acme"}, {"A-2", "Borealis"}}}
	archive := clickedIn("button", "Archive", 1, "A-1", "Acme")
	archive.Shows = []string{"Order A-1 archived", "Acme has been told"}
	archive.Receipt = &browser.Receipt{Requests: []browser.Request{{Method: "POST", URL: listPage, State: browser.RequestAnswered, Status: 200}}}
	definition := drafted(t,
		RecordedAction{Do: Extract, Before: listPage, Name: "rows", Table: orders},
		RecordedAction{Do: For, Before: listPage, Name: "row"},
		archive,
	)
	assert.Equal(t, []string{"Order ${row.No} archived"}, definition.Steps[1].Steps[0].Effect.Shows)
}
