package secret

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const value = `Pé ss<"w0rd">&(x)`

var vault = NewVault([]Secret{{Name: "word", Value: value}, {Name: "card", Value: "4111111111111111"}, {Name: "my_password", Value: "password"}, {Name: "lost"}})

func TestEchoesAreRedacted(t *testing.T) {
	inJSON, _ := json.Marshal(value)
	for _, echo := range []string{
		value, strings.ToUpper(value), url.QueryEscape(value), url.PathEscape(value), url.QueryEscape(url.PathEscape(value)), html.EscapeString(value),
		strings.Trim(string(inJSON), `"`), base64.RawStdEncoding.EncodeToString([]byte(value)), strings.ReplaceAll(value, `"`, "'"), `Pé ss<"w…`,
	} {
		assert.Equal(t, "a {{word}} b", vault.Redact("a "+echo+" b"), echo)
	}
	assert.Equal(t, "{{card}}.", vault.Redact("4111 1111-1111 1111."))
}

func TestOtherTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{"", "Pé s…", "4111 1111", "{{my_password}} and {{other}}"} {
		assert.Equal(t, text, vault.Redact(text))
	}
	assert.Equal(t, "{{{{my_password}}}}", vault.Redact("{{password}}"), "braces hide no value")
}

func TestRedactAllReachesEveryString(t *testing.T) {
	type row struct{ Cells [][]string }
	data := struct {
		Row    *row
		None   *row
		Params map[string]string
	}{Row: &row{[][]string{{"x", value}}}, Params: map[string]string{"words": value}}
	vault.RedactAll(&data)
	assert.Equal(t, [][]string{{"x", "{{word}}"}}, data.Row.Cells)
	assert.Equal(t, "{{word}}", data.Params["words"])
}

func TestReplaceKnowsOnlyStoredNames(t *testing.T) {
	assert.Equal(t, "4111111111111111 {{name}}", vault.Replace("{{ CARD }} {{name}}", func(s Reference) string { return vault.Named(s.Name)[0].Value }))
}

func BenchmarkRedactReading(b *testing.B) {
	reading := strings.Repeat(`[12] link "An ordinary line of a page" `, 150)
	for b.Loop() {
		vault.Redact(reading)
	}
}
