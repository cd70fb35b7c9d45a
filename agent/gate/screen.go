package gate

import (
	"context"

	"errand/agent/browser"
	"errand/internal/site"
)

// Screen makes what the browser answered to an op fit for a model and for the records. It withholds a page that may
// not be used, wherever a redirect or a new tab has led, notes what has been read, and redacts secrets.
func (g *Guard) Screen(ctx context.Context, op browser.Op, result browser.Result) (browser.Result, error) {
	var err error
	result.Receipt = result.Receipt.Without(g.BansFrame)
	switch {
	case op.ListTabs != nil:
		err = g.screenTabs(ctx, &result)
		if result.Page != nil && g.bans(result.Page.URL) {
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
		Changed: result.Changed, Navigated: result.Navigated, Redirect: result.Redirect, Receipt: result.Receipt,
	}
}

// CountReading counts an action that was not judged beforehand because it only looks, once its page is known.
func (g *Guard) CountReading(ctx context.Context, pageURL string) error {
	return g.count(ctx, site.Parse(pageURL).Host)
}

func (g *Guard) bans(address string) bool { return g.banOn(site.Parse(address), true) != nil }

// BansFrame reports whether an address may not even be used within a page.
func (g *Guard) BansFrame(address string) bool { return g.banOn(site.Parse(address), false) != nil }

// screenTabs hides the tabs that may not be used. The others' titles count as read.
func (g *Guard) screenTabs(ctx context.Context, result *browser.Result) error {
	result.HideTabs(g.bans)
	var seen []Mark
	for _, tab := range result.Tabs {
		seen = append(seen, Mark{readMark, site.Of(tab.URL)})
	}
	return g.mark(ctx, func(*trail) []Mark { return seen })
}
