package offer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/workflow"
)

func TestFitFor(t *testing.T) {
	kept := func(id, name, start string, params ...workflow.Parameter) workflow.Workflow {
		return workflow.Workflow{ID: id, Name: name, Definition: workflow.Definition{StartURL: start, Params: params}}
	}
	all := []workflow.Workflow{
		kept("there", "Put green tea on my list", "https://other.test/", workflow.Parameter{Name: "item", Default: "green tea"}),
		kept("tea", "Put green tea on my list", "https://shop.test/", workflow.Parameter{Name: "item", Default: "Green tea"}),
		kept("pay", "Pay Ana 12.50 (rent)", "https://bank.test/",
			workflow.Parameter{Name: "amount", Default: "12.50"}, workflow.Parameter{Name: "to", Default: "Ana"}, workflow.Parameter{Name: "note"}),
		kept("search", "Search for kettles", "https://shop.test/", workflow.Parameter{Name: "q", Default: "kettles"}),
		kept("alerts", "Turn on the alerts", "https://shop.test/"),
		kept("bare", "kettles", "https://shop.test/", workflow.Parameter{Name: "q", Default: "kettles"}),
	}
	type fit struct {
		id     string
		values workflow.Values
	}
	for asked, want := range map[string]fit{
		"put  Café moído on my list.":        {"tea", workflow.Values{"item": "Café moído"}},
		"Pay Anabela Lima 9 (rent)":          {"pay", workflow.Values{"to": "Anabela Lima", "amount": "9"}},
		"Search for salt and pepper":         {"search", workflow.Values{"q": "salt and pepper"}},
		"Can you turn on my alerts, please?": {"alerts", workflow.Values{}},
		"Turn off the alerts":                {},
		"Don't turn on the alerts":           {},
		"Take green tea off my list":         {},
		"Search for mugs and buy the first":  {},
		"What is on my list?":                {},
		"":                                   {},
	} {
		var got fit
		if found := FitFor(all, "https://www.shop.test/cart", asked); found != nil {
			got = fit{found.Workflow.ID, found.Params}
		}
		assert.Equal(t, want, got, asked)
	}
}
