package workflow

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

type (
	meaning  = browser.Meaning
	elements = []browser.Element
)

func button(ref int, name string, meaning browser.Meaning) browser.Element {
	return browser.Element{Ref: ref, Role: "button", Name: name, Meaning: &meaning}
}

func TestOnlyWhatMeansTheSameIsPlausible(t *testing.T) {
	type m = browser.Meaning
	marked := func(id, name string) m { return m{Marks: map[string]string{"id": id, "name": name}} }
	inRow := func(texts ...string) m { return m{Row: texts, Keys: texts} }
	for name, c := range map[string]struct {
		recorded browser.Element
		page     []browser.Element
		wanted   []int
	}{
		"a count may change":         {button(0, "Inbox (3)", m{}), []browser.Element{button(1, "inbox (12)", m{})}, []int{1}},
		"so may a file's size":       {button(0, "may.pdf (~980 B)", m{}), []browser.Element{button(1, "may.pdf (1,2 Mo)", m{})}, []int{1}},
		"also after its kind":        {button(0, "Terms (PDF, 90 kB)", m{}), []browser.Element{button(1, "Terms (PDF, 1.1 MB)", m{})}, []int{1}},
		"another size may not":       {button(0, "Plan (10 GB)", m{}), []browser.Element{button(1, "Plan (100 GB)", m{})}, nil},
		"a number may not":           {button(0, "Pay 10", m{}), []browser.Element{button(1, "Pay 100", m{})}, nil},
		"the only row is another":    {button(0, "Drop", inRow("Ann")), []browser.Element{button(1, "Drop", inRow("Ann Marie"))}, nil},
		"an id outweighs no section": {button(0, "Go", m{Section: "A", Marks: marked("a", "b").Marks}), []browser.Element{button(1, "Go", marked("a", "b"))}, nil},
		"another frame":              {button(0, "Go", m{}), []browser.Element{button(1, "Go", m{Framed: true})}, nil},
		"marks choose among equals":  {button(0, "Go", marked("a", "b")), []browser.Element{button(1, "Go", m{}), button(2, "Go", marked("a", "z"))}, []int{2}},
		"marks that disagree do not": {button(0, "Go", marked("a", "b")), []browser.Element{button(1, "Go", marked("z", "b")), button(2, "Go", marked("a", "z"))}, []int{1, 2}},
	} {
		var refs []int
		for _, element := range targetOf(c.recorded, nil).among(c.page) {
			refs = append(refs, element.Ref)
		}
		assert.Equal(t, c.wanted, refs, name)
	}
}

func TestValuesStayText(t *testing.T) {
	values := Values{"item": "tea", "note": "${item} & $1"}
	assert.Equal(t, "Add ${item}, not steam", values.out("Add Tea, not steam"))
	assert.Equal(t, "tea: ${item} & $1 ${other}", values.in("${item}: ${note} ${other}"))
	assert.Equal(t, "https://a.example/?q=%24%7Bitem%7D%20%26%20%241", values.inAddress("https://a.example/?q=${note}"))
}

func TestAnAddressThatHoldsAValueFollowsIt(t *testing.T) {
	always := func(string, bool) bool { return true }
	values := Values{"who": "Ada Byron", "shop": "tea", "count": "2", "gift": "true"}
	assert.Equal(t, "https://tea/${shop}/teapots/2?q=${who}&full=true#/${who}",
		values.outOfAddress("https://tea/tea/teapots/2?q=Ada+Byron&full=true#/Ada%20Byron", always))
	assert.Equal(t, "back", Values{"way": "back"}.outOfAddress("back", always))
}

func TestAMessageIsNotItsOpposite(t *testing.T) {
	assert.True(t, sameWordsAs("Order 1041 saved.")("Order 7 saved"))
	assert.False(t, sameWordsAs("Order 1041 not saved.")("Order 7 saved"))
}

func TestAutoRunMatchesTheParsedAddress(t *testing.T) {
	rule := &AutoRun{Host: "shop.example", Path: "/cart"}
	for address, wanted := range map[string]bool{
		"https://www.shop.example/cart?a=1": true, "https://SHOP.example/cart/2": true, "https://shop.example/cartel": false,
		"https://shop.example.other.example/cart": false, "https://other.example/?u=https://shop.example/cart": false,
		"https://shop.example@other.example/cart": false, "https://shop.example/cart/../admin": false,
	} {
		assert.Equal(t, wanted, rule.Matches(address), address)
	}
}
