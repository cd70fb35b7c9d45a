package risk

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAStatedConsequenceCountsUnderAMildVerb(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       Concern
	}{
		{"Release", "$90.00 will be debited today.", Pay},
		{"Start watching", "Premium is $9 a month. Renews automatically until you cancel.", Pay},
		{"Loslegen", "9 € im Monat. Das Abo verlängert sich automatisch.", Pay},
		{"Apply", "Older messages will be permanently erased.", Delete},
		{"Format", "Disk 1 holds 2 TB of recordings.", Delete},
		{"No, go back", "$90.00 will be debited today.", ""},
		{"Apply filters", "$90.00 will be debited today.", ""},
	} {
		around := sending("post", "/x")
		around.Text = c.text
		element := placed(c.name, around)
		element.Setting.Submits = true
		assert.Equal(t, c.want, Click(element, "https://a.test/"), c.name)
	}
}
