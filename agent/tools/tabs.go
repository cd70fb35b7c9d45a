package tools

import (
	"context"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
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
			Name: Navigate, Aliases: []string{"goto_url", "goto"}, Description: `Go to a URL, or "back", "forward" or "reload".`,
			Risk: Medium, Core: true, Acts: true, Params: []Param{address},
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
			Name: OpenTab, Description: "Open a URL in a new tab and work there.", Risk: Low, Acts: true, Params: []Param{address},
			Run: func(ctx context.Context, c *Call) (browser.Result, error) {
				to, err := WebAddress(c.Args.String("url"))
				if err != nil {
					return browser.Result{}, err
				}
				return c.Send(ctx, browser.Op{OpenTab: &browser.Navigate{URL: to.String()}})
			},
		},
		{
			Name: "switch_tab", Description: "Work in another tab, by its number.", Risk: Low, Acts: true, Params: []Param{namedTab},
			Run: sends(func(c *Call) browser.Op { return browser.Op{SwitchTab: &browser.OnTab{Tab: c.Args.Int("tab")}} }),
		},
		{
			Name: CloseTab, Description: "Close this tab, or another by its number.", Risk: Medium, Acts: true, Params: []Param{tab},
			Run: sends(func(c *Call) browser.Op { return browser.Op{CloseTab: &browser.OnTab{Tab: c.Args.Int("tab")}} }),
		},
		{
			Name: "list_tabs", Description: "List the open tabs.", Risk: Safe,
			Run: sends(func(*Call) browser.Op { return browser.Op{ListTabs: &browser.Empty{}} }),
		},
	}
}

// Destination is the address that navigate or open_tab goes to, or "" for a move in the tab's history.
func Destination(args Args) (string, error) {
	if historyMove(args) != "" {
		return "", nil
	}
	to, err := WebAddress(args.String("url"))
	if err != nil {
		return "", err
	}
	return to.String(), nil
}

func historyMove(args Args) string {
	word := strings.ToLower(strings.TrimSpace(args.String("url")))
	if slices.Contains([]string{"back", "forward", "reload"}, word) {
		return word
	}
	return ""
}

var (
	hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	hasPort   = regexp.MustCompile(`^[^/:]+:\d+([/?#]|$)`)
)

// WebAddress parses an http or https address. One without a scheme gets https, or http if it names a local machine.
func WebAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	bare := !hasScheme.MatchString(text) || hasPort.MatchString(text)
	written := text
	if bare {
		written = "https://" + strings.TrimPrefix(text, "//")
	}
	address, err := url.Parse(written)
	if err == nil && address.Scheme != "http" && address.Scheme != "https" {
		return nil, Fail(browser.FaultNavigation, "Only http and https addresses can be opened, not %.80q.", text)
	}
	if err != nil || address.Hostname() == "" || site.Of(address.String()) == "" || bare && !strings.ContainsAny(address.Host, ".:") && address.Host != "localhost" {
		return nil, Fail(browser.FaultNavigation, "%.80q is not a web address. Give a whole one, such as https://example.com/page.", text)
	}
	if host := address.Hostname(); bare && (host == "localhost" || net.ParseIP(host) != nil) {
		address.Scheme = "http"
	}
	return address, nil
}
