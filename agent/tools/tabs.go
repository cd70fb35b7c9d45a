package tools

import (
	"cmp"
	"context"

	"errand/agent/browser"
)

// The names of tools that the loop refers to.
const (
	Navigate = "navigate"
	OpenTab  = "open_tab"
	CloseTab = "close_tab"
)

func tabTools() Set {
	address := Param{Name: "url", Aliases: []string{"address", "href", "link"}, Type: String, Required: true}
	tab := Param{Name: "tab", Aliases: []string{"tab_id", "id", "index"}, Type: Integer}
	namedTab := tab
	namedTab.Required = true
	return Set{
		{
			Name: Navigate, Aliases: []string{"goto_url", "goto"},
			Description: `Go to a URL, or "back", "forward" or "reload".`,
			Risk:        Medium, Core: true, Acts: true, Params: []Param{address},
			Verb: "Go to", Does: goes, Record: recordedVisit("open"),
			Run: func(ctx context.Context, c *Call) (browser.Result, error) {
				if move := historyMove(c.Args); move != "" {
					return c.Send(ctx, browser.Op{Navigate: &browser.Navigate{History: move}})
				}
				to, err := WebAddress(c.Args.String("url"))
				if err != nil {
					return browser.Result{}, err
				}
				return c.Send(ctx, browser.Op{Navigate: &browser.Navigate{URL: to.String()}})
			},
		},
		{
			Name: OpenTab, Description: "Open a URL in a new tab and work there.",
			Risk: Low, Acts: true, Params: []Param{address},
			Verb: "Open", Does: goes, Record: recordedVisit("open_tab"),
			Run: func(ctx context.Context, c *Call) (browser.Result, error) {
				to, err := WebAddress(c.Args.String("url"))
				if err != nil {
					return browser.Result{}, err
				}
				return c.Send(ctx, browser.Op{OpenTab: &browser.Navigate{URL: to.String()}})
			},
		},
		{
			Name: "switch_tab", Description: "Work in another tab, by its number.",
			Risk: Low, Acts: true, Params: []Param{namedTab},
			Does: Always(Behaviour{Shows: true}), Record: RecordedBy(switchSteps),
			Run: sends(func(c *Call) browser.Op { return browser.Op{SwitchTab: &browser.OnTab{Tab: c.Args.Int("tab")}} }),
		},
		{
			Name: CloseTab, Description: "Close this tab, or another by its number.",
			Risk: Medium, Acts: true, Params: []Param{tab},
			Verb: "Close the tab", Does: Always(Behaviour{ClosesTab: true}), Record: RecordedBy(closeSteps),
			Run: sends(func(c *Call) browser.Op { return browser.Op{CloseTab: &browser.OnTab{Tab: c.Args.Int("tab")}} }),
		},
		{
			Name: "list_tabs", Description: "List the open tabs.", Risk: Safe,
			Record: NotRecorded("a step finds a tab by its address"),
			Run:    sends(func(*Call) browser.Op { return browser.Op{ListTabs: &browser.Empty{}} }),
		},
	}
}

func goes(args Args) (Behaviour, error) {
	to, err := Destination(args)
	return Behaviour{GoesTo: to, History: to == ""}, err
}

func recordedVisit(kind string) Recording {
	return RecordedBy(func(done Done) ([]Step, error) {
		to, err := Destination(done.Args)
		return []Step{{Kind: kind, Value: cmp.Or(to, historyMove(done.Args))}}, err
	})
}

func switchSteps(done Done) ([]Step, error) {
	return []Step{{Kind: "switch_tab", Value: cmp.Or(done.Page, &browser.Page{}).URL}}, nil
}

func closeSteps(done Done) ([]Step, error) {
	if done.Args.Int("tab") != 0 {
		return nil, nil // another tab, which the next run will not have
	}
	return []Step{{Kind: "close_tab"}}, nil
}
