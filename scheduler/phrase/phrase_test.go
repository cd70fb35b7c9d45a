package phrase_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/scheduler/phrase"
	"errand/scheduler/timing"
)

func wednesday(t *testing.T) time.Time {
	t.Helper()
	zone, err := timing.Zone("Europe/Lisbon")
	require.NoError(t, err)
	return time.Date(2027, 6, 2, 15, 0, 0, 0, zone)
}

func TestWishesForASchedule(t *testing.T) {
	for said, wanted := range map[string]string{
		"Every weekday at 8, summarise my inbox":                      "0 8 * * 1-5|summarise my inbox",
		"every weekday at 8":                                          "0 8 * * 1-5|",
		"Do this every Monday and Thursday at 6:30 pm.":               "30 18 * * 1,4|",
		"Download the sales report daily at 7am":                      "0 7 * * *|Download the sales report",
		"Could you check my orders every 15 minutes?":                 "15m|check my orders",
		"At 9 every Friday evening export the timesheet":              "0 21 * * 5|export the timesheet",
		"Every night at 2 back up the notes":                          "0 2 * * *|back up the notes",
		"On the last day of every month at noon, save the invoice":    "0 12 L * *|save the invoice",
		"Export the ledger every month on the 15th":                   "0 9 15 * *|Export the ledger",
		"weekly: clear the downloads page":                            "0 9 * * 3|clear the downloads page",
		"Every 2 weeks at 12am send the report":                       "14d06-02 00:00|send the report",
		"Tomorrow at 8 check in for my flight":                        "06-03 08:00|check in for my flight",
		"Todos os dias úteis às 8h, resuma a minha caixa de entrada":  "0 8 * * 1-5|resuma a minha caixa de entrada",
		"Baixe o relatório toda segunda-feira às 7 da noite":          "0 19 * * 1|Baixe o relatório",
		"A cada 2 horas verifique os preços":                          "2h|verifique os preços",
		"Todo mês no dia 5 às 10h30 salve a fatura":                   "30 10 5 * *|salve a fatura",
		"Faça isso todo fim de semana":                                "0 9 * * 0,6|",
		"Tous les jours ouvrés à 8 h, résume ma boîte de réception":   "0 8 * * 1-5|résume ma boîte de réception",
		"Télécharge le relevé chaque lundi à 18h15":                   "15 18 * * 1|Télécharge le relevé",
		"Chaque matin à 7 heures ouvre la météo":                      "0 7 * * *|ouvre la météo",
		"Le 1er de chaque mois, exporte les factures":                 "0 9 1 * *|exporte les factures",
		"Vérifie le stock toutes les 30 minutes":                      "30m|Vérifie le stock",
		"Tell me when this changes":                                   "1h|watch  if ",
		"Tell me when https://shop.test/a?b=1 changes, every 10 mins": "10m|watch https://shop.test/a?b=1 if ",
		"Let me know when the price drops below €50":                  "1h|watch  if the price drops below €50",
		"Me avise quando esta página mudar":                           "1h|watch  if ",
		"Préviens-moi quand le prix baisse sur https://shop.test/a.":  "1h|watch https://shop.test/a if le prix baisse",
	} {
		proposal, asked := phrase.Read(said, wednesday(t))
		got := proposal.Cron + proposal.Every
		if proposal.At != nil {
			got += proposal.At.Format("01-02 15:04")
		}
		if got += "|" + proposal.Goal; proposal.Watch {
			got += fmt.Sprintf("watch %s if %s", proposal.StartURL, proposal.Condition)
		}
		if assert.True(t, asked, said) {
			assert.Equal(t, wanted, got, said)
			assert.Equal(t, "Europe/Lisbon", proposal.Timezone)
		}
	}
}

func TestGoalsThatOnlyMentionATime(t *testing.T) {
	for _, said := range []string{
		"", "What is on this page?", "Book a table for Friday at 8", "Find flights that leave every Monday",
		"Is the museum open every day?", "Create a calendar event for yoga every Monday at 8", "Set an alarm every weekday at 8",
		"Check if the pool is open every day", "Open the Daily Mail", "Daily Mail headlines", "Weekly planner templates",
		"Send Ana a message saying I swim every morning", `Post "I run every day"`, "Check the trains tomorrow at 8",
		"Every day I get spam from this sender, block it", "Every Monday is free at the museum, book me a ticket",
		"Tomorrow at 8 I fly to Rome, find a taxi", "Tell me when the shop opens", "Summarise the weekly report",
		"Every day at 25 check the mail", "Every 0 minutes check the mail", "Every day" + strings.Repeat(" check", 500),
		"Reserve uma mesa para sexta às 20h", "Procure voos que saem toda segunda", "O mercado abre todos os dias?",
		"Trouve un cours de yoga tous les mardis", "Vérifie si la piscine est ouverte tous les jours", "Tous les jours je reçois du spam, bloque-le",
	} {
		proposal, asked := phrase.Read(said, wednesday(t))
		assert.False(t, asked, "%.60s: %+v", said, proposal)
	}
}
