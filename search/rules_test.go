package search

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPageOf(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://Shop.Example:443":                             "https://shop.example/",
		"https://ada:pw@shop.example/a?utm_source=x&gclid=1":   "https://shop.example/a",
		"https://shop.example/s?q=tea&fbclid=1&page=2#results": "https://shop.example/s?q=tea&page=2",
		"https://shop.example/a#:~:text=green%20tea":           "https://shop.example/a",
		"https://app.example/#/orders/7":                       "https://app.example/#/orders/7",
		"https://app.example/#!inbox":                          "https://app.example/#!inbox",
		"https://app.example/#q=tea":                           "https://app.example/#q=tea",
		"https://mail.google.com/mail/u/0/#sent":               "https://mail.google.com/mail/u/0/#sent",
		"https://shop.example/s?utmost=1&ref=main":             "https://shop.example/s?utmost=1&ref=main",
		"https://shop.example/100%/s?q=50%":                    "https://shop.example/100%/s?q=50%",
		"chrome://settings":                                    "", "javascript:alert(1)": "", "": "",
	} {
		assert.Equal(t, want, PageOf(address), address)
	}
}

func TestSupersedes(t *testing.T) {
	for _, c := range []struct {
		older, newer string
		replaced     bool
	}{
		{"I prefer window seats", "I prefer aisle seats", true},
		{"I prefer window seats", "I now prefer an aisle seat on flights", true},
		{"I prefer green tea", "I prefer black tea", true},
		{"I prefer tea", "I prefer coffee over tea", true},
		{"I like coriander", "I don't like coriander", true},
		{"Always answer in French", "Always answer in Portuguese", true},
		{"My shoe size is 42", "My shoe size is 43", true},
		{"My favourite colour is blue", "my favorite color is dark green", true},
		{"My address is 5 Elm Street", "my new address is 3 Oak Lane", true},
		{"I live in Lisbon", "I live in São Paulo", true},
		{"Prefiro assento na janela", "Prefiro assento no corredor", true},
		{"Ma couleur préférée est le bleu", "Ma couleur préférée est le vert", true},

		{"I like green tea", "I like black tea", false},
		{"I prefer cheap flights", "I prefer cheap hotels", false},
		{"I prefer dark chocolate", "I prefer light themes", false},
		{"I don't like green olives", "I don't like black olives", false},
		{"My shoe size is 42", "My shirt size is M", false},
		{"My sister is Ana", "My sister is vegan", false},
		{"I prefer coffee", "I prefer aisle seats", false},
		{"I am allergic to nuts", "I am allergic to shellfish", false},
		{"I prefer window seats on trains", "I prefer aisle seats on planes", false},
	} {
		assert.Equal(t, c.replaced, supersedes(c.newer, c.older), "%q after %q", c.newer, c.older)
	}
}

func TestWording(t *testing.T) {
	assert.Equal(t, Wording("I really like the cafés!"), Wording("i like cafe"))
	for _, pair := range [][2]string{{"Ann owes Bob", "Bob owes Ann"}, {"It is open", "It is not open"}, {"Balance 5", "Balance -5"}, {"$5", "€5"}, {"👍", "👎"}} {
		assert.NotEqual(t, Wording(pair[0]), Wording(pair[1]), pair)
	}
}

func TestWithoutSecrets(t *testing.T) {
	library := &Library{Redact: func(_ context.Context, _, text string) (string, error) { return text, nil }}
	for text, want := range map[string]string{
		"my password is hunter2":                      "my password is [secret]",
		"A senha do banco é pão-de-queijo":            "A senha do banco é [secret]",
		"use password Tr0ub4dor then":                 "use password [secret] then",
		"card 4111 1111 1111 1111, thanks":            "card [secret], thanks",
		"key ghp_" + strings.Repeat("a1", 18):         "key [secret]",
		"https://a.example/?id=7&access_token=abc#x":  "https://a.example/?id=7&access_token=[secret]#x",
		"order 4111 1111 1111 1112":                   "",
		"The password field is under the email field": "",
	} {
		safe, err := library.WithoutSecrets(t.Context(), "", text)
		require.NoError(t, err)
		if want == "" {
			want = text
		}
		assert.Equal(t, want, safe)
	}
}

func TestSnippetIsAlwaysAPieceOfItsText(t *testing.T) {
	pieces := []string{"tea", "Thé", " ", " ", "绿茶", "茶", "’", "eed", "ies", "\u0301", "<b>", "😀", "ﬁ", "-", strings.Repeat("é", 70)}
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var text strings.Builder
		for range random.IntN(200) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		shown, marked := "", false
		spans := snippet(text.String(), []string{"tea", "绿", "绿茶", "茶"})
		for _, span := range spans {
			require.True(t, utf8.ValidString(span.Text))
			shown, marked = shown+span.Text, marked || span.Match
		}
		require.Contains(t, text.String(), strings.Trim(shown, "…"))
		require.Equal(t, len(spans) > 0, marked)
	}
}

func TestAWordFindsItsOtherForms(t *testing.T) {
	for asked, written := range map[string]string{
		"buy": "bought", "paying": "paid", "child": "children", "invoice": "invoices", "cartão": "cartoes", "journal": "journaux",
	} {
		assert.Equal(t, Terms(asked), Terms(written), asked)
	}
	assert.NotEqual(t, Terms("buy"), Terms("brought"))
}
