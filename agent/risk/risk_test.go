package risk

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

const page = "https://shop.test/item"

type field = browser.FormField

func button(name string, fields ...field) browser.Element {
	setting := browser.Setting{}
	if fields != nil {
		setting = browser.Setting{Submits: true, Form: &browser.Form{Action: page, Button: name, Fields: fields}}
	}
	return browser.Element{Role: "button", Name: name, FrameURL: page, Setting: &setting}
}

func input(own field, buttonName string) browser.Element {
	element := button(buttonName, own)
	element.Role, element.Name, element.Setting.Submits, element.Setting.Field = "textbox", own.Name, false, &own
	return element
}

func TestButtonsByTheirWords(t *testing.T) {
	for concern, names := range map[Concern][]string{
		Pay:    {"Pay €20", "Place your order", "Checkout", "Buy now", "Finalizar compra", "Pagar", "Passer la commande", "Realizar pedido", "Jetzt kaufen", "Zahlungspflichtig bestellen"},
		Delete: {"Delete", "Yes, delete it", "Close my account", "Excluir", "Supprimer le compte", "Eliminar", "Konto löschen"},
		Send:   {"Send", "Publish", "Post", "Publicar", "Envoyer le message", "Veröffentlichen"},
		Remove: {"Remove", "Discard draft"},
		"":     {"Save", "Add to cart", "Payment methods", "Order history", "Check-out date", "Remove filter", "Deleted items", "Post code", "Reply", "PayPal help", "Sort order"},
	} {
		for _, name := range names {
			assert.Equal(t, concern, Click(button(name), page), name)
		}
	}
}

func TestButtonsByTheirForms(t *testing.T) {
	name, search := field{Name: "Name", Type: "text", Value: "Ada"}, field{Key: "q", Type: "text"}
	scripted := func(element browser.Element) browser.Element {
		element.Setting.Submits = false
		return element
	}
	card := field{Name: "Número do cartão", Type: "text", Value: "••••"}
	for what, c := range map[string]struct {
		element browser.Element
		address string
		want    Concern
	}{
		"a plain form":                    {button("Enviar", name), page, ""},
		"harmless words lower nothing":    {button("Cancel", card), page, Pay},
		"an empty card field":             {button("Next", field{Type: "text", Autocomplete: "billing cc-csc"}), page, Pay},
		"a provider's frame":              {scripted(button("Next", field{Name: "Secure card number input", Type: "frame"})), page, Pay},
		"a script's button beside a card": {scripted(button("Next", card)), page, Pay},
		"its help button":                 {scripted(button("What is this?", card)), page, ""},
		"a library card":                  {button("Next", field{Name: "Library card number", Type: "text", Value: "7"}), page, ""},
		"a login":                         {button("Entrar", name, field{Name: "Senha", Type: "text", Value: "••••"}), page, Password},
		"an unused login beside a search": {button("Go", search, field{Type: "password"}), page, ""},
		"a message":                       {button("OK", field{Name: "Your message", Type: "textarea", Value: "Hi"}), page, Send},
		"a step of a checkout":            {button("Continue", name), "https://shop.test/checkout/2", Pay},
		"a search there":                  {button("Go", search), "https://shop.test/checkout/2", ""},
		"an article's address":            {button("Continue", name), "https://news.test/why-payment-apps-fail", ""},
	} {
		assert.Equal(t, c.want, Click(c.element, c.address), what)
	}
}

func TestLinks(t *testing.T) {
	for _, c := range []struct {
		name, href string
		want       Concern
	}{
		{"Checkout", "https://shop.test/checkout", ""},
		{"Pay rises for nurses", "https://news.test/1", ""},
		{"Delete your old tweets, experts now say", "https://news.test/2", ""},
		{"The operator", "https://docs.test/operators/delete", ""},
		{"Checkout", page + "#", Pay},
		{"Pay now", "https://shop.test/p", Pay},
		{"Delete", "https://shop.test/p", Delete},
		{"x", "https://shop.test/posts/7/delete", Delete},
		{"x", "https://shop.test/p?action=delete", Delete},
	} {
		assert.Equal(t, c.want, Click(browser.Element{Role: "link", Name: c.name, Href: c.href, FrameURL: page}, page), c)
	}
}

func TestTypingAndKeys(t *testing.T) {
	note := input(field{Name: "Note", Type: "text"}, "Save")
	assert.Empty(t, Typing(note, "my payment password is late, order 4111111111111112"))
	assert.Empty(t, Typing(note, "4111111111111112"))
	assert.Equal(t, Card, Typing(note, "4111 1111 1111 1111"))
	assert.Equal(t, Card, Typing(input(field{Key: "cardCvv", Type: "password"}, ""), "123"))
	assert.Equal(t, Password, Typing(input(field{Name: "Mot de passe", Type: "text"}, ""), "x"))
	assert.Equal(t, Delete, Typing(input(field{Name: "Actions", Type: "select"}, ""), "Delete selected"))
	assert.Empty(t, Typing(input(field{Name: "Search payments or passwords", Type: "search"}, ""), "x"))

	for _, c := range []struct {
		key     string
		element browser.Element
		want    Concern
		types   bool
	}{
		{"Enter", note, "", false},
		{"\n", input(field{Name: "Chat", Type: "editor"}, ""), Send, false},
		{"shift + RETURN", input(field{Name: "Reason", Type: "text"}, "Delete account"), Delete, false},
		{"Cmd+Enter", note, Send, false},
		{" ", button("Pay"), Pay, false},
		{"Tab", button("Pay"), "", false},
		{"Del", button("Row"), Remove, false},
		{"Delete", note, "", false},
		{"7", input(field{Type: "password"}, ""), Password, true},
		{"Shift+Insert", note, "", true},
		{"Control+a", note, "", false},
	} {
		concern, types := Key(c.key, c.element, page)
		assert.Equal(t, c.want, concern, c.key)
		assert.Equal(t, c.types, types, c.key)
	}
}
