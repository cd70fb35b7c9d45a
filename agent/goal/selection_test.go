package goal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPeriodsIn(t *testing.T) {
	lastMonth := []Period{{Unit: Month, Offset: -1}}
	for text, want := range map[string][]Period{
		"Download last month's report":               lastMonth,
		"Baixe o relatório do mês passado":           lastMonth,
		"Télécharge le rapport du mois dernier":      lastMonth,
		"Descarga el informe del mes pasado":         lastMonth,
		"Lade hier den Bericht des Vormonats":        lastMonth,
		"Scarica il rapporto del mese scorso":        lastMonth,
		"下载上个月的报告":                                   lastMonth,
		"Log the day before yesterday":               {{Unit: Day, Offset: -2}},
		"Note les ventes d’hier":                     {{Unit: Day, Offset: -1}},
		"Export this week's hours, due in two days":  {{Unit: Day, Offset: 2}, {Unit: Week}},
		"Export the last 30 days":                    {{Unit: Day, Offset: -30, UntilNow: true}},
		`Post "See you tomorrow" on the Monthly tab`: nil,
		"Set it to the last day of November":         nil,
	} {
		assert.Equal(t, want, PeriodsIn(text), text)
	}
}

func TestSelectionIn(t *testing.T) {
	type read struct {
		every, leavesOut bool
		bounds           []Bound
		telling          []string
	}
	for text, want := range map[string]read{
		"Delete all mails from news@shop.example":        {every: true, telling: []string{"news@shop.example"}},
		"Close all open issues":                          {every: true, telling: []string{"open", "issues"}},
		"Copy invoices over $1,250.50 that are not paid": {bounds: []Bound{{">", "1,250.50"}}, telling: []string{"invoices", "-paid"}},
		"Pay bills of no more than 20":                   {bounds: []Bound{{"<=", "20"}}, telling: []string{"bills"}},
		"Copie cada fatura acima de R$ 500 no diário":    {every: true, bounds: []Bound{{">", "500"}}, telling: []string{"fatura", "diario"}},
		"Delete all mails with no subject":               {every: true, leavesOut: true, telling: []string{"no", "subject"}},
		"Delete the first three mails":                   {leavesOut: true, telling: []string{"first", "three"}},
		"Copy each first name":                           {every: true, telling: []string{"first", "name"}},
	} {
		selection := SelectionIn(text)
		got := read{every: selection.Every, leavesOut: selection.LeavesOut, bounds: selection.Bounds}
		for _, term := range selection.Terms {
			if !term.Idle {
				got.telling = append(got.telling, map[bool]string{true: "-"}[term.Negated]+term.Text)
			}
		}
		assert.Equal(t, want, got, text)
	}
}
