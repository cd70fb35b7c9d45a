package moving

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/goal"
	"errand/agent/workflow/formula"
)

var (
	taught = time.Date(2026, 12, 30, 11, 0, 0, 0, time.UTC) // a Wednesday
	later  = time.Date(2027, 3, 31, 9, 0, 0, 0, time.UTC)   // so that the month before is shorter
)

func finder(said, seen string, now time.Time) *Finder {
	return NewFinder(goal.PeriodsIn(said), now, seen, goal.TagOf(said))
}

func worked(t *testing.T, text string, escape func(string) string) string {
	t.Helper()
	value, err := formula.Text(text, formula.Scope{Now: later}, escape)
	require.NoError(t, err)
	return value
}

func TestADateMovesInItsNotation(t *testing.T) {
	for _, c := range [][3]string{
		{"last month", "Report November 2026.pdf", "Report February 2027.pdf"},
		{"last month", "report-2026-11.csv", "report-2027-02.csv"},
		{"last month", "Nov 2026", "Feb 2027"},
		{"last month", "From 01/11/2026 to 30/11/2026", "From 01/02/2027 to 28/02/2027"},
		{"last month", "11/30/2026", "02/28/2027"},
		{"last month", "before 2026-12-01", "before 2027-03-01"},
		{"Baixe o do mês passado", "Relatório de novembro de 2026", "Relatório de fevereiro de 2027"},
		{"Télécharge le rapport du mois dernier", "Rapport novembre 2026", "Rapport février 2027"},
		{"Lade den Bericht vom letzten Monat", "November 2026", "Februar 2027"},
		{"yesterday", "Tuesday, December 29, 2026", "Tuesday, March 30, 2027"},
		{"yesterday", "2026-12-29T08:00", "2027-03-30T08:00"},
		{"this week", "28.12.2026 - 03.01.2027", "29.03.2027 - 04.04.2027"},
		{"last week", "2026-W52", "2027-W12"},
		{"last quarter", "Q3 2026", "Q4 2026"},
		{"the last 7 days", "2026-12-23..2026-12-30", "2027-03-24..2027-03-31"},

		{"last month", "November 2025", "November 2025"},
		{"last month", "17 November 2026, 2026-11-17", "17 November 2026, 2026-11-17"},
		{"last month", "INV-2026-110", "INV-2026-110"},
		{"yesterday", "29 December 2025", "29 December 2025"},
		{"the report for November", "November 2026", "November 2026"},
		{"last month", `${"2026-11"}`, "2026-11"},
	} {
		assert.Equal(t, c[2], worked(t, finder(c[0], "", taught).InText(c[1]), nil), c[1])
	}
}

func TestADateMovesInAnAddress(t *testing.T) {
	for address, want := range map[string]string{
		"/reports/2026/11/":            "/reports/2027/02/",
		"/r/november-2026.pdf":         "/r/february-2027.pdf",
		"/r?q=November+2026&id=11":     "/r?q=February+2027&id=11",
		"/r?from=01%2F11%2F2026":       "/r?from=01%2F02%2F2027",
		"/r?year=2026&month=11&page=1": "/r?year=2027&month=02&page=1",
		"/r?year=2026":                 "/r?year=2026",
	} {
		f := finder("last month", "", taught)
		assert.Equal(t, want, worked(t, f.InAddress(f.InAddress(address)), url.QueryEscape))
	}
}

func TestThePagesOtherDatesChooseAmongNotations(t *testing.T) {
	twelfth := time.Date(2026, 12, 13, 9, 0, 0, 0, time.UTC)
	for seen, want := range map[string]string{"": "12/12/2026", "12/10/2026 12/09/2026 12/07/2026": "03/30/2027", "07/12/2026 05/12/2026 30/11/2026": "30/03/2027"} {
		assert.Equal(t, want, worked(t, finder("yesterday", seen, twelfth).InText("12/12/2026"), nil), seen)
	}
	june := time.Date(2026, 6, 2, 9, 0, 0, 0, time.UTC)
	assert.Equal(t, "Feb 2027", worked(t, finder("last month", "Mar 2026\nApr 2026", june).InText("May 2026"), nil))
	assert.Equal(t, "You may go", finder("last month", "", june).InText("You may go"))
}
