package goal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/internal/site"
)

// reading lists what is read from a goal, apart from its language and sites.
func reading(g Goal) string {
	var parts []string
	note := func(holds bool, part string) {
		if holds {
			parts = append(parts, part)
		}
	}
	note(len(g.Orders()) > 0, fmt.Sprintf("orders:%d", len(g.Orders())))
	note(len(g.Quotes) > 0, "types:"+strings.Join(g.Quotes, "|"))
	note(g.NeedsPlan, "plan")
	note(g.Destination != nil, "destination")
	note(g.WantsWords, "words")
	note(g.WantsSummary, "summary")
	note(g.OnlyAsks, "asks")
	note(g.LogsIn, "login")
	for _, statement := range g.Statements {
		parts = append(parts, string(statement.Intent)+":"+statement.Text)
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", ""},
		{"What is the price?", "words asks"},
		{"When is it open?", "words asks"},
		{"Is it in stock", "asks"},
		{"Quelles sont les heures d’ouverture", "words asks"},
		{"Tell me what this page says", "words summary asks"},
		{"Summarise this page", "words summary asks"},
		{"Resuma este artigo", "words summary asks"},
		{"De quoi parle cette page ?", "words summary asks"},
		{"总结这个页面", "summary asks"},
		{"Can you click Save?", "orders:1 words"},
		{"Where is the login button?", "words login"},
		{"How do I order?", "words"},
		{"Summarise it and send it to Bob", "orders:1 words summary"},
		{"Translate the first paragraph", "words"},

		{"Put green tea on my list", "orders:1"},
		{"Open https://shop.test/new?post= and press Save", "orders:1"},
		{"Open https://shop.test/new and set Title to Tea, then press Save", "orders:2"},
		{"Go to https://shop.test/new and set Title to Tea, then press Save", "orders:2"},
		{"Press Save on shop.test/summary?compare=1", "orders:1"},
		{"Price on https://shop.test/links?", "words asks"},
		{"Buy milk, eggs, bread and tea", "orders:1"},
		{"Reject the cookies", "orders:1"},
		{"Confirm the booking", "orders:1"},
		{"Arquive este e-mail", "orders:1"},
		{"Annulez la commande", "orders:1"},
		{"Sign in and download the last invoice", "orders:2 login"},
		{"Create a short summary of this page", "words summary asks"},
		{"Add up the prices", ""},
		{"Pick the cheapest", ""},
		{"Confirm that it has shipped", ""},

		{`Type "salt & pepper" and press Add`, "orders:2 types:salt & pepper"},
		{"Saisis « bonjour » dans la case", "orders:1 types:bonjour"},
		{`Reply to Ana with the text "On my way"`, "orders:1 types:On my way"},
		{`Reply to the message "Invoice" saying thanks`, "orders:1"},
		{`Enter "ada" and the password "x"`, "orders:1 login"},

		{"Open Wikipedia", "orders:1 destination"},
		{"Open Wikipedia and summarise it", "orders:1 words summary"},
		{"Open the shop, find a kettle and add it to my cart", "orders:2 plan"},
		{"Abra o site, procure uma chaleira e depois adicione ao carrinho", "orders:3 plan"},
		{"Ouvre ma boîte, lis le dernier message puis réponds à son auteur", "orders:2 plan"},
		{"1. the invoices\n2. the receipts\n3. the totals", "plan"},
		{"I would like " + strings.Repeat("a very particular kind of thing done ", 8), "plan"},
		{`Send Ana "` + strings.Repeat("then open, read and buy it. ", 20) + `"`, "orders:1"},

		{"please remember my shoe size is 42", "keep:my shoe size is 42"},
		{"Find a recipe, I'm vegetarian", "mention:I'm vegetarian"},
		{"Recuerda que vivo en Madrid", "keep:vivo en Madrid"},
		{"记住我喜欢绿茶", "keep:我喜欢绿茶"},
		{"I prefer the blue one", ""},
		{"Reply to Bob, I prefer Tuesday", "orders:1"},
	} {
		assert.Equal(t, c.want, reading(Parse(c.text)), c.text)
	}
}

func TestClauses(t *testing.T) {
	assert.Equal(t, []Clause{
		{Text: "find ana's mail,"},
		{Text: ` reply with "yes, and click it" and`, Acts: true},
		{Text: " press send", Acts: true},
	}, Parse(`Find Ana's mail, reply with "Yes, and click it" and press Send`).Clauses)

	assert.True(t, Parse("Tick Terms and Offers").Clauses[0].Ticks)
	assert.False(t, Parse("Tick Terms but not Offers").Clauses[0].Ticks)
	assert.False(t, Parse("Untick Offers").Clauses[0].Ticks)
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`Open example.com, tick "A, B" and then press Save`, "vá para o site da Câmara", "visit localhost:3000/shop",
		"Remember I like tea. Saisis « é »: 记住我喜欢绿茶", "see a.co.uk, or b@c.org", "\xff: \"",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g := Parse(text)
		for _, quote := range g.Quotes {
			assert.Contains(t, text, quote)
		}
		for _, statement := range g.Statements {
			assert.NotEmpty(t, statement.Text)
		}
		if g.Destination != nil && g.Destination.URL != "" {
			_, err := site.WebAddress(g.Destination.URL)
			assert.NoError(t, err)
		}
	})
}
