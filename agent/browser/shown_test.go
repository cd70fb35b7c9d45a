package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAListOfTabsHoldsNothingThatWasNotJudged(t *testing.T) {
	for _, tabs := range [][]Tab{nil, {{Number: 1, Title: "Savings", Line: "Savings"}}} {
		result := Result{OK: true, Text: "1. Savings, at bank.example", Tabs: tabs}
		result.HideTabs(func(string) bool { return false })
		assert.NotContains(t, result.Text, "Savings")
	}
}
