package plan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/tools"
)

func TestNeeded(t *testing.T) {
	for goal, want := range map[string]bool{
		"What does this page say?":                                                   false,
		"Open Wikipedia and summarise it":                                            false,
		"Buy milk, eggs, bread and tea":                                              false,
		`Send Ana "` + strings.Repeat("then open, read and buy it. ", 20) + `"`:      false,
		"Open the shop, find a kettle and add it to my cart":                         true,
		"Abra o site, procure uma chaleira e depois adicione ao carrinho":            true,
		"Ouvre ma boîte, lis le dernier message puis réponds à son auteur":           true,
		"1. the invoices\n2. the receipts\n3. the totals":                            true,
		"I would like " + strings.Repeat("a very particular kind of thing done ", 8): true,
	} {
		assert.Equal(t, want, Needed(goal), goal)
	}
}

func TestDestinationOf(t *testing.T) {
	for goal, reached := range map[string]string{
		"open Wikipedia":                   "https://en.wikipedia.org/wiki/Main_Page",
		"Please go to the BBC website.":    "https://www.bbc.co.uk/",
		"abra a Wikipédia, por favor":      "https://pt.wikipedia.org/",
		"vá para o site do Mercado Livre":  "https://www.mercadolivre.com.br/",
		"va sur lemonde.fr":                "https://www.lemonde.fr/",
		"Ouvre Le Monde !":                 "https://www.lemonde.fr/",
		"visit http://localhost:3000/shop": "http://localhost:3000/shop",
	} {
		if to := DestinationOf(goal); assert.NotNil(t, to, goal) {
			assert.NotEmpty(t, to.Reached(reached), goal)
			for _, elsewhere := range []string{"https://wikipedia.example.com/", "https://example.com/?q=lemonde.fr", "https://lemonde.fr@example.com/", "https://notlemonde.fr/"} {
				assert.Empty(t, to.Reached(elsewhere), goal)
			}
		}
	}
	for _, goal := range []string{
		"Open Wikipedia and summarise it", "abra a Wikipedia e resuma", "va sur lemonde.fr et lis la une", "open example.com, then log in",
		"open the first mail", "open my inbox", "open report.pdf", "go to checkout", "go to page 2", "open a new tab", "What is Wikipedia?", "open",
	} {
		assert.Nil(t, DestinationOf(goal), goal)
	}
}

func TestClauses(t *testing.T) {
	assert.Equal(t, []Clause{{"find ana's mail,", false}, {`reply with "yes, and click it" and`, true}, {"press send", true}},
		trimmed(Clauses(`Find Ana's mail, reply with "Yes, and click it" and press Send`)))
	for _, goal := range []string{"Create a short summary of this page", "Add up the prices", "Pick the cheapest", "Confirm that it has shipped"} {
		assert.False(t, Clauses(goal)[0].Acts, goal)
	}
	for _, goal := range []string{"Reject the cookies", "Confirm the booking", "Arquive este e-mail", "Annulez la commande"} {
		assert.True(t, Clauses(goal)[0].Acts, goal)
	}
	for goal, want := range map[string]bool{"Tick Terms and Offers": true, "Tick Terms but not Offers": false, "Untick Offers": false} {
		assert.Equal(t, want, Clauses(goal)[0].Ticks(), goal)
	}
}

func trimmed(clauses []Clause) []Clause {
	for i := range clauses {
		clauses[i].Text = strings.Join(strings.Fields(clauses[i].Text), " ")
	}
	return clauses
}

func TestQuotes(t *testing.T) {
	assert.Equal(t, []string{"salt & pepper"}, Quotes(`Type "salt & pepper" and press Add`))
	assert.Empty(t, Quotes(`Reply to the message "Invoice" saying thanks`))
	assert.Empty(t, Quotes(`Enter "ada" and the password "x"`))
}

func TestBadPlansAreRejected(t *testing.T) {
	for _, reply := range []string{
		"", "I will do it.", `{"steps": []}`, `{"steps": "all"}`, `{"steps": [{"text": "Do it"}]}`,
		`{"steps": [{"text": "..."}, {"text": "Go"}]}`,
		`{"steps": [{"text": "Go"}, {"text": "Click"}, {"text": "click"}, {"text": "Click"}]}`,
	} {
		_, err := Parse(reply, tools.Browser(nil))
		assert.Error(t, err, reply)
	}
}
