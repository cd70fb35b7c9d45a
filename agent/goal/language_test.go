package goal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLanguageOf(t *testing.T) {
	for _, c := range []struct {
		tag   string
		texts []string
		want  string
	}{
		{"", []string{"Résume cette page"}, "French"},
		{"en-US", []string{"Quel est le thé le moins cher ?"}, "French"},
		{"", []string{"Qu’est-ce que j’ai dans mon panier ?"}, "French"},
		{"", []string{"Coloque o chá mais barato no meu carrinho"}, "Portuguese"},
		{"", []string{"Resuma esta página"}, "Portuguese"},
		{"pt-BR", []string{"¿Cuál es el precio de este libro?"}, "Spanish"},
		{"", []string{"Fasse diese Seite zusammen"}, "German"},
		{"", []string{"Qual è il prezzo di questo libro?"}, "Italian"},
		{"fr", []string{"What does this page offer?"}, English},
		{"", []string{`Type "je ne suis pas dans le bureau" in the box`}, English},
		{"", []string{"Select et, est, au, non and click Submit."}, English},
		{"", []string{"Explique ce texte\n> The price of the tea is in the table on this page"}, ""},
		{"", []string{"Que veut dire ce texte ?\n> The price of the tea is in the table on this page"}, "French"},
		{"", []string{"Order pasta e fagioli, pollo al forno, tiramisu, espresso, water, bread"}, ""},
		{"fr", []string{"このページを要約して"}, ""},
		{"fr", []string{"Podsumuj tę stronę proszę"}, ""},
		{"fr-CA", []string{"https://example.com/the/page/of/it"}, "French"},
		{"en", []string{"Sencha ?", "Quel est le thé le moins cher ?"}, "French"},
		{"en-US", []string{"Play Die Hard in HD"}, ""},
		{"en-US", []string{"Find Los Angeles La Brea tickets"}, ""},
		{"pl", []string{"Znajdź informacje o cenie na stronie"}, ""},
		{"pl", []string{"Znajdz informacje o cenie na stronie"}, ""},
		{"ro", []string{"Care este prețul la un bilet de tren?"}, ""},
		{"sv", []string{"Kan du öppna den på sidan"}, ""},
		{"pt-BR", []string{"Veja o total na fatura"}, "Portuguese"},
		{"en", []string{"Envoie ma liste de courses"}, "French"},
		{"ja", []string{"ok"}, ""},
		{"", nil, ""},
	} {
		var goals []Goal
		for _, text := range c.texts {
			goals = append(goals, Parse(text))
		}
		assert.Equal(t, c.want, LanguageOf(c.tag, goals...), "%s %q", c.tag, c.texts)
	}
}
