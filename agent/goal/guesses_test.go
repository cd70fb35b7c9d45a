package goal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatAGoalOpens(t *testing.T) {
	for want, texts := range map[string][]string{
		"an address": {
			"Open example.com", "go to www.onet.pl", "abra sapo.pt", "Visit bbc.co.uk", "Open https://setup.py", "open docs.rs/serde",
			"Go to localhost:3000", "open 192.168.1.1",
		},
		"perhaps a site": {
			"Open Wikipedia", "open wikipedia", "Open Google Maps", "Go to Hacker News", "Open the New York Times", "open the bbc website",
			"Open setup.py", "Open notes.md", "Open invoice.zip", "open holiday.mov", "open docs.rs",
		},
		"something on the page": {
			"Open the latest invoice", "Open unread emails", "Open issue 42", "Open Issue 42", "Open the cheapest listing", "Open 1042",
			"Abre la factura", "Abra a fatura", "Ouvre la facture", "Go to inbox", "Open report.pdf", "Open the attachment",
		},
	} {
		for _, text := range texts {
			got := "something on the page"
			if to := Parse(text).Destination; to != nil {
				got = map[bool]string{true: "an address", false: "perhaps a site"}[to.URL != ""]
			}
			assert.Equal(t, want, got, text)
		}
	}
}

func TestASiteIsKnownByItsTitle(t *testing.T) {
	for _, c := range []struct{ goal, address, title, want string }{
		{"Open Gmail", "https://mail.google.com/mail/u/0/#inbox", "Inbox (3) - ada@example.com - Gmail", "mail.google.com"},
		{"Open Google Maps", "https://www.google.com/maps", "Google Maps", "www.google.com"},
		{"Go to Hacker News", "https://news.ycombinator.com/", "Hacker News", "news.ycombinator.com"},
		{"Open New York Times", "https://www.nytimes.com/", "The New York Times - Breaking News", "www.nytimes.com"},
		{"Go to Hacker News", "https://www.google.com/search?q=hacker%20news", "hacker news - Google Search", ""},
		{"Go to Hacker News", "https://en.wikipedia.org/wiki/Hacker_News", "Hacker News - Wikipedia", ""},
		{"Open Gmail", "https://example.com/", "Ten tips for Gmail", ""},
	} {
		assert.Equal(t, c.want, Parse(c.goal).Destination.Titled(c.address, c.title), "%s at %s", c.goal, c.address)
	}
}

func TestOrdersAndQuestions(t *testing.T) {
	for text, orders := range map[string]int{
		"What is the difference between save, archive and delete here?": 0,
		"what is the difference between save and delete":                0,
		"Share price of Apple?":                                         0,
		"Order status?":                                                 0,
		"Post office opening hours?":                                    0,
		"Entre os dois planos, qual é o mais barato?":                   0,
		"Can you tell me the total?":                                    0,
		"I want to know the price":                                      0,
		"Describe the picture":                                          0,
		"Show the total":                                                0,
		"Weather this weekend":                                          0,
		"Make me a list of the prices":                                  0,
		"Void the oldest invoice":                                       1,
		"Aprove o pedido":                                               1,
		"Can you click Save?":                                           1,
		"Could you please tick Terms and press Send?":                   2,
		"I want to buy a red mug":                                       1,
		"Pode cancelar o pedido?":                                       1,
		"Peux-tu envoyer ce message ?":                                  1,
		"When it has loaded, press Start":                               1,
		"Is it in stock? Add it to my cart.":                            1,
		"Open the cart. What is the total?":                             1,
		`Search for "why is the sky blue?" and submit`:                  2,
		"Don't forget: tick the terms box":                              1,
	} {
		assert.Len(t, Parse(text).Orders(), orders, text)
	}
}

func TestPartsAreCountedInOtherLanguages(t *testing.T) {
	for _, text := range []string{
		"Öffne den Shop, suche einen Wasserkocher und lege ihn in den Warenkorb",
		"Abre la tienda, busca un hervidor y añade el más barato al carrito",
		"Apri il negozio, cerca un bollitore e aggiungi il primo al carrello",
		"打开商店，搜索水壶，然后加入购物车",
	} {
		assert.True(t, Parse(text).NeedsPlan, text)
		assert.Len(t, Parse(text).Orders(), 3, text)
	}
	assert.False(t, Parse("What is the difference between save, archive, share and delete?").NeedsPlan)
}

func TestAReminderIsNotAnsweredWithoutAModel(t *testing.T) {
	assert.Empty(t, Parse("Don't forget: tick the terms box").Statements)
	assert.Empty(t, Parse("Don't forget: water the plants").Statements[0].Replies.Kept)
	assert.NotEmpty(t, Parse("Don't forget: my shoe size is 42").Statements[0].Replies.Kept)
}

func TestAQuestionAboutWhatWasDone(t *testing.T) {
	for text, want := range map[string]bool{
		"Did you save it? What did you type?": true,
		"have you sent the mail":              true,
		"O que você digitou?":                 true,
		"As-tu enregistré ?":                  true,
		"Did you save it? If not, save it.":   false,
		"Can you save the note you typed?":    false,
		"Did the order ship?":                 false,
	} {
		assert.Equal(t, want, Parse(text).AsksWhatWasDone, text)
	}
}
