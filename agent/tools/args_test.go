package tools

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, name, arguments string) (Args, error) {
	tool, known := Browser(nil).Find(name)
	require.True(t, known, name)
	return tool.Parse(arguments)
}

func TestNearMissesAreRepaired(t *testing.T) {
	for _, c := range []struct {
		tool, arguments string
		want            Args
	}{
		{"read_page", "", Args{}},
		{"read_page", "null", Args{}},
		{"functions.Click-Element", `{"ref": "[3]"}`, Args{"ref": 3}},
		{"click_selector", `{"ref": "[12] button \"Save\""}`, Args{"ref": 12}},
		{"click", `{'index': 3.0,}`, Args{"ref": 3}},
		{"click", `"{\"ref\": [4]}"`, Args{"ref": 4}},
		{"fill_input", `{"ref": 1, "text": "tea", "submit": "True"}`, Args{"ref": 1, "value": "tea", "submit": true}},
		{"fill_input", `{"text": "Account", "value": 12345678901234567890}`, Args{"text": "Account", "value": "12345678901234567890"}},
		{"fill_input", `{"ref": 1, "value": ""}`, Args{"ref": 1, "value": ""}},
		{"fill_form", `{"fields": "[{\"ref\": 2, \"value\": true}]"}`, Args{"fields": []Args{{"ref": 2, "value": "true"}}}},
		{"scroll_page", `{"direction": " Down"}`, Args{"direction": "down"}},
	} {
		args, err := parse(t, c.tool, c.arguments)
		require.NoError(t, err, c.arguments)
		assert.Equal(t, c.want, args, c.arguments)
	}
}

func TestTheRestIsExplained(t *testing.T) {
	for _, c := range [][3]string{
		{"navigate", `{"url": "https://example.test/orders/12`, "one whole JSON object"},
		{"navigate", `[1]`, "one whole JSON object"},
		{"navigate", `{}`, `"url" is missing. Usage: navigate(url)`},
		{"click", `{"ref": "Save"}`, "the number in brackets"},
		{"click", `{"ref": -1}`, "the number in brackets"},
		{"wait", `{"seconds": "NaN"}`, "positive number"},
		{"scroll_page", `{"direction": "sideways"}`, "one of down, up"},
		{"fill_form", `{"fields": [{"ref": 1, "value": "a"}, {"ref": 2}]}`, `in item 2 of "fields", "value" is missing`},
	} {
		_, err := parse(t, c[0], c[1])
		assert.ErrorContains(t, err, c[2], c[1])
	}
}

func TestWebAddress(t *testing.T) {
	for written, want := range map[string]string{
		" example.test/a?b=c ":  "https://example.test/a?b=c",
		"localhost:3000/x":      "http://localhost:3000/x",
		"127.0.0.1":             "http://127.0.0.1",
		"HTTP://example.test":   "http://example.test",
		"javascript:alert(1)":   "",
		"file:///etc/passwd":    "",
		"chrome://settings":     "",
		"data:text/html,hello":  "",
		"cheap flights to Rome": "",
		"wikipedia":             "",
		"https://":              "",
	} {
		address, err := WebAddress(written)
		if want == "" {
			assert.Error(t, err, written)
		} else if assert.NoError(t, err, written) {
			assert.Equal(t, want, address.String())
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"ref": 1}`, `{'fields': [{ref: "[2]", value: x}]}`, `"{}"`, `{"ref": 1e99}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		for _, tool := range Browser(nil) {
			if args, err := tool.Parse(arguments); err == nil {
				assert.GreaterOrEqual(t, args.Int("ref"), 0)
			}
		}
	})
}

func TestUnknownArgumentsAreNamed(t *testing.T) {
	form, _ := Browser(nil).Find("fill_form")
	assert.Equal(t, `(Ignored, as fill_form has no such argument: "clear", "delay".)`,
		form.Ignored(`{"delay": 5, "fields": [{"ref": 1, "value": "a", "clear": true}, {"Index": 2, "clear": true}]}`))
	assert.Empty(t, clickTool().Ignored(`{"element_id": 1, "clickCount": 2, "force": null}`))
	assert.Empty(t, clickTool().Ignored("not JSON"))
}
