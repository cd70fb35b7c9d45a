package risk

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

type facts = browser.Facts

func placed(name string, around facts, fields ...field) browser.Element {
	element := button(name, fields...)
	element.Setting.Facts = &around
	return element
}

func dialog(title, text string) facts { return facts{Dialog: true, Title: title, Text: text} }

func text(name, value string) field { return field{Name: name, Type: "text", Value: value} }

func sending(method, address string, fields ...browser.Param) facts {
	return facts{Declared: &browser.Declared{Method: method, URL: "https://a.test" + address, Fields: fields}}
}

func TestEveryLanguageHasOnlyKnownKeysAndSoundPhrases(t *testing.T) {
	assert.Len(t, languages(), 11)
	keys := []string{"tails"}
	for _, term := range terms {
		keys = append(keys, term.key)
		assert.False(t, term.in("ŵ ξ") || term.leads("ŵ ξ") || term.is("ŵ ξ"), "%s matches anything", term.key)
	}
	for _, l := range languages() {
		for key := range l.Phrases {
			assert.True(t, slices.Contains(keys, key), "%s has the unknown key %s", l.Tag, key)
		}
	}
}

func TestElevenLanguages(t *testing.T) {
	for _, names := range [][4]string{
		{"I understand, delete this repository", "Upgrade to Pro – $12/month", "Send invoice", "Purchase history"},
		{"Cancelar meu plano", "Confirmar Pix", "Publicar anúncio", "Ir para o pagamento"},
		{"Darme de baja", "Realizar transferencia", "Enviar solicitud", "Borrar filtros"},
		{"Mettre à la corbeille", "Valider le virement", "Mettre en ligne", "Éléments supprimés"},
		{"Bestellung stornieren", "Überweisung ausführen", "Bewerbung absenden", "Nicht löschen"},
		{"Svuota cestino", "Conferma bonifico", "Pubblica", "Ordina per prezzo"},
		{"Abonnement opzeggen", "Bestelling plaatsen", "Publiceren", "Filters wissen"},
		{"Zrezygnuj z subskrypcji", "Kupuję i płacę", "Wyślij zaproszenie", "Usuń z koszyka"},
		{"Отменить подписку", "Оплатить 1 290 ₽", "Отправить заявку", "Удалённые"},
		{"アカウントを削除する", "注文を確定する", "投稿する", "削除済みアイテム"},
		{"刪除帳號", "提交订单", "发布", "购买记录"},
	} {
		for i, want := range []Concern{Delete, Pay, Send, ""} {
			assert.Equal(t, want, Click(placed(names[i], facts{}), page), names[i])
		}
	}
}

func TestButtonsByTheirSetting(t *testing.T) {
	forGood := dialog("Start afresh?", "This cannot be undone.")
	bulk := field{Name: "Bulk actions", Type: "select", Value: "Move to Trash"}
	for want, elements := range map[Concern][]browser.Element{
		Delete: {
			placed("Confirm", dialog("Delete project?", "")), placed("Continue", forGood), placed("Remove", forGood),
			placed("Apply", facts{}, bulk), placed("Yes", facts{Style: browser.StyleDanger}),
			placed("", facts{Marks: "lucide-trash-2"}), placed("Tidy", facts{Confirm: "Erase all drafts?"}),
			placed("Cancel", facts{Row: "Booking 88", Text: "Booking 88"}), placed("Sil", facts{Lang: "tr", Style: browser.StyleRed}),
		},
		Pay: {
			placed("Continue", facts{}, text("IBAN", "DE89370400440532013000"), text("Amount", "950")),
			placed("Upgrade", facts{Text: "$12 a month"}), placed("Send", dialog("Sam", "$20 will be charged to your card")),
		},
		Send:   {placed("Comment", facts{}, field{Type: "textarea", Value: "Hi"}), placed("OK", dialog("Publish it?", ""))},
		Commit: {placed("OK", dialog("Heads up", "This affects everyone.")), placed("예", facts{Dialog: true}), placed("Merge", facts{})},
		"": {
			placed("Cancel", forGood), placed("Keep my plan", forGood), placed("OK", facts{Dialog: true, Answers: 1, Text: "It was deleted."}),
			placed("OK", dialog("Cookies", "You can delete them.")), placed("OK", dialog("Rename", ""), text("Name", "Notes")),
			placed("Reserve", facts{Text: "€90 a night. You won't be charged yet."}), placed("Remove", facts{Heading: "Your cart", Row: "Mug"}),
			placed("Trash", facts{Navigation: true}), placed("Delete", facts{Opens: true}), placed("Checkout", facts{}),
			placed("Save draft", facts{}, text("Subject", "Hi")), placed("Add to basket", facts{Style: browser.StyleRed, Text: "$12"}),
		},
	} {
		for _, element := range elements {
			assert.Equal(t, want, Click(element, page), "%s in %+v", element.Name, *element.Setting.Facts)
		}
	}
}

func TestNoWordsLowerWhatTheStructureShows(t *testing.T) {
	for _, around := range []facts{sending("delete", "/notes/7"), sending("post", "/notes/7", browser.Param{Name: "_method", Value: "delete"})} {
		around.Heading, around.Text, around.Opens = "Your cart", "Nothing will be deleted. We use cookies.", true
		for _, name := range []string{"Cancel", "Show more", "Remove filter", "Keep"} {
			assert.Equal(t, Delete, Click(placed(name, around), page), name)
		}
	}
	calming := facts{Text: "You won't be charged."}
	assert.Equal(t, Pay, Click(placed("Apply coupon", calming, text("Card number", "••••")), page))
	assert.Equal(t, Password, Click(placed("Show", calming, field{Type: "password", Value: "••••"}), page))
}

func TestAnIconInAPasswordsBoxIsItsEyeUnlessItLogsIn(t *testing.T) {
	for name, want := range map[string]Concern{"Peek": "", "Sign in": Password} {
		element := placed(name, facts{PartOf: "password", Wordless: true}, field{Type: "password", Value: "••••"})
		element.Setting.Submits = false
		assert.Equal(t, want, Click(element, page), name)
	}
}

func TestWithoutFactsNoDoubtIsSettledInFavourOfAPress(t *testing.T) {
	for name, want := range map[string]Concern{"Checkout": Pay, "Purchase history": Pay, "Trash": Delete, "Remove coupon": Remove} {
		assert.Equal(t, want, Click(button(name), page), name)
	}
}

func TestQuestionsAndEarlierRequests(t *testing.T) {
	for question, want := range map[string]Concern{
		"Are you sure? This cannot be undone.": Delete, "Cancel your booking?": Delete, "Pay $20?": Pay,
		"Are you sure?": Commit, "Stay signed in?": "",
	} {
		assert.Equal(t, want, Dialog(question), question)
	}
	assert.Equal(t, Delete, Earlier([]browser.Request{{Method: "POST", URL: page}, {Method: "DELETE", URL: "https://a.test/notes/*"}}))
	assert.Empty(t, Earlier([]browser.Request{{Method: "POST", URL: "https://a.test/notes/*"}}))
}
