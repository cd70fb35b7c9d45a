package tools

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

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

// ToAddress returns the arguments with which navigate goes to an address.
func ToAddress(address string) string {
	arguments, _ := json.Marshal(map[string]string{"url": address}) // a string always encodes
	return string(arguments)
}

func historyMove(args Args) string {
	word := strings.ToLower(strings.TrimSpace(args.String("url")))
	if slices.Contains([]string{"back", "forward", "reload"}, word) {
		return word
	}
	return ""
}

// WebAddress is site.WebAddress, with its failures worded for a model.
func WebAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	address, err := site.WebAddress(text)
	switch {
	case errors.Is(err, site.ErrScheme):
		return nil, Fail(browser.FaultNavigation, "Only http and https addresses can be opened, not %.80q.", text)
	case err != nil:
		return nil, Fail(browser.FaultNavigation,
			"%.80q is not a web address. Give a whole one, such as https://example.com/page.", text)
	}
	return address, nil
}
