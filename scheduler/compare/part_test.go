package compare

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

type page = []browser.Block

func text(words string) browser.Block { return browser.Block{Text: words} }

func heading(level int, words string) browser.Block {
	return browser.Block{Text: words, Heading: level}
}

func row(cells ...string) browser.Block {
	return browser.Block{Text: strings.Join(cells, " | "), Cells: cells}
}

func header(cells ...string) browser.Block {
	block := row(cells...)
	block.Header = true
	return block
}

func TestWhatAPartPicks(t *testing.T) {
	promise := page{heading(2, "Price match promise"), text("Always.")}
	for name, c := range map[string]struct {
		page page
		want string
	}{
		"a term":                 {page{{Text: "Price", Term: true, After: 2}, text("€59"), text("with tax"), text("Red")}, "Price: €59 with tax"},
		"a term with no value":   {page{{Text: "Price", Term: true}, {Text: "Colour", Term: true}}, "Price:"},
		"a colon":                {page{text("Price: €59"), text("Old price: €70")}, "Price: €59"},
		"no colon":               {page{text("PRICE €59"), text("Red")}, "PRICE €59"},
		"a label in bold":        {page{{Text: "Price on request", Lead: "Price"}, text("Red")}, "Price on request"},
		"a longer label":         {page{text("Our price: €59")}, "Our price: €59"},
		"a longer label over it": {page{text("Unit price"), text("€59"), text("Red")}, "Unit price: €59"},
		"a label in a box":       {page{{Text: "Price", After: 2}, text("€70"), text("€59"), text("Red")}, "Price: €70 €59"},
		"a caption":              {page{text("€59"), {Text: "Price", Before: 1}, text("12")}, "Price: €59"},
		"a link in a menu":       {page{{Text: "Price", Control: true}, text("Help"), text("Price: €59")}, "Price: €59"},
		"a row":                  {page{row("Price", "€59"), row("Colour", "Red")}, "Price | €59"},
		"pairs in a row":         {page{row("Colour", "Red", "Price", "€59")}, "Price: €59"},
		"a column":               {page{header("Item", "Price", "Left"), row("Tea", "3", "9"), row("Pot", "20", "1")}, "Tea | Price: 3\nPot | Price: 20"},
		"two headings":           {page{heading(2, "Price"), heading(2, "€59")}, "Price: €59"},
		"a heading":              {page{heading(2, "Price"), text("€59"), heading(3, "Tax"), text("€9")}, "Price\n€59\nTax\n€9"},
	} {
		lines, named := Part(append(c.page, promise...), "price")
		assert.Equal(t, c.want, strings.Join(Texts(lines), "\n"), name)
		assert.True(t, named, name)
	}
}

func TestWordsThatNameNothingPickWhatMentionsThem(t *testing.T) {
	blocks := page{text("Today the café is open until it gets dark."), heading(2, "Café news"), text("Cake"), heading(2, "Tea")}
	lines, named := Part(blocks, "cafe")
	assert.Equal(t, Texts(linesOf(blocks[:3])), Texts(lines))
	assert.False(t, named)
}
