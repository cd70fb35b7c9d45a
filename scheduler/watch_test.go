package scheduler

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

func TestWhatCountsAsALoginPage(t *testing.T) {
	const watched = "https://shop.test/orders"
	long, short := []string{strings.Repeat("news ", 400)}, []string{"Sign in"}
	plain, boxed := &Baseline{URL: watched}, &Baseline{URL: watched, Password: true}
	for name, c := range map[string]struct {
		known   *Baseline
		url     string
		content browser.Content
		login   bool
	}{
		"a redirect to a page that asks only for a name": {plain, "https://id.test/oauth2/start?to=x", browser.Content{Lines: long}, true},
		"a login route of the same page":                 {plain, watched + "#/login", browser.Content{Lines: short}, true},
		"a password field that is new":                   {plain, watched, browser.Content{Lines: long, Password: true}, true},
		"a bare form at the first look":                  {nil, watched, browser.Content{Lines: short, Password: true}, true},
		"the status 401":                                 {plain, watched, browser.Content{Status: 401}, true},
		"a login box that was always there":              {boxed, watched + "?visit=2", browser.Content{Lines: long, Password: true}, false},
		"a login box at the first look":                  {nil, watched + "/", browser.Content{Lines: long, Password: true}, false},
		"a redirect to an author's page":                 {plain, "https://shop.test/authors", browser.Content{Lines: short}, false},
	} {
		schedule := Schedule{Wish: Wish{Job: Job{StartURL: watched}}, Baseline: c.known}
		assert.Equal(t, c.login, atLogin(schedule, browser.Page{URL: c.url}, c.content), name)
	}
}

func TestAPartIsASectionOrSomeLines(t *testing.T) {
	page := browser.Content{Lines: []string{"# Shop", "## Café", "Price: 4", "### Sizes", "Small", "## Tea", "Price: 3"}}
	assert.Equal(t, page.Lines[1:5], Watch{Part: "cafe"}.linesOf(page))
	assert.Equal(t, []string{"Price: 4", "Price: 3"}, Watch{Part: "price"}.linesOf(page))
}

func TestADifferenceShowsTheEndOfALongLine(t *testing.T) {
	start := strings.Repeat("word ", 500)
	assert.Regexp(t, `^ Title\n-….*old\n\+….*new$`, difference([]string{"Title", start + "old"}, []string{"Title", start + "new"}))
}
