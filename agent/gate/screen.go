package gate

import (
	"context"
	"regexp"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

// Screen makes what the browser answered to an op fit for a model and for the records. It withholds a page that may
// not be used, wherever a redirect or a new tab has led, notes what has been read, and redacts secrets.
func (g *Guard) Screen(ctx context.Context, op browser.Op, result browser.Result) (browser.Result, error) {
	var err error
	switch {
	case op.ListTabs != nil:
		result.Text, err = g.screenTabs(ctx, result.Text)
		if result.Page != nil && g.Admit(result.Page.URL) != nil {
			result.Page = nil
		}
	case result.Page != nil:
		at := site.Parse(result.Page.URL)
		if ban := g.banOn(at, true); ban != nil {
			result = withheld(result, ban)
		} else {
			err = g.read(ctx, at.Site())
		}
	}
	g.Vault.RedactAll(&result)
	return result, err
}

// withheld keeps of a result only that something happened.
func withheld(result browser.Result, ban *ban) browser.Result {
	text := "Blocked: " + ban.forModel + ". Leave this page with navigate."
	if result.Changed {
		text = "Blocked: that was done, but led to a page that you may not see: " + ban.forModel + `. Go "back" with navigate.`
	}
	return browser.Result{
		Fault: browser.FaultBlocked, Text: text, Reason: ban.reason,
		Changed: result.Changed, Navigated: result.Navigated, Redirect: result.Redirect,
	}
}

// CountReading counts an action that was not judged beforehand because it only looks, once its page is known.
func (g *Guard) CountReading(ctx context.Context, pageURL string) error {
	return g.count(ctx, site.Parse(pageURL).Host)
}

var tabLine = regexp.MustCompile(`^(Tab \d+[^:]*): ".*" (\S*)`)

// screenTabs hides the tabs that may not be used. The others' titles count as read.
func (g *Guard) screenTabs(ctx context.Context, list string) (string, error) {
	lines := strings.Split(list, "\n")
	var seen []Mark
	for i, line := range lines {
		if tab := tabLine.FindStringSubmatch(line); tab != nil {
			if address := strings.TrimSuffix(tab[2], "…"); g.Admit(address) != nil {
				lines[i] = tab[1] + ": blocked"
			} else {
				seen = append(seen, Mark{readMark, site.Of(address)})
			}
		}
	}
	return strings.Join(lines, "\n"), g.mark(ctx, func(*trail) []Mark { return seen })
}
