package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"errand/hub/api"
	"errand/hub/client"
)

type doctorCommand struct {
	Remote
	findings []finding
}

type finding struct {
	OK   bool   `json:"ok"`
	Text string `json:"text"`
}

func (c *doctorCommand) Run(ctx context.Context, hub *client.Client) error {
	browsers, err := client.List[api.Browser](ctx, hub, "/browsers")
	if err != nil {
		return err
	}
	c.report(true, "The hub answers.")
	online := 0
	for _, browser := range browsers {
		if browser.Online {
			online++
			c.report(true, "Browser %q is online.", browser.Name)
		}
		if browser.Online && browser.Outdated {
			c.report(false, "Its extension, %s, is older than the hub. Run `errand extension --out` with its folder, and press Reload at chrome://extensions.", browser.Version)
		}
	}
	if online == 0 {
		c.report(false, "No browser is online, of %d paired. Open one, run `errand browser`, or pair one on the admin page.", len(browsers))
	}
	if err = c.testBackends(ctx, hub); err == nil && c.JSON {
		err = c.print(api.List[finding]{Items: c.findings}, "")
	}
	if err == nil && slices.ContainsFunc(c.findings, func(found finding) bool { return !found.OK }) {
		return errors.New("something needs mending; see above")
	}
	return err
}

func (c *doctorCommand) testBackends(ctx context.Context, hub *client.Client) error {
	backends, err := client.List[api.Backend](ctx, hub, "/backends")
	if err == nil && len(backends) == 0 {
		c.report(false, "No model is set up. Start Ollama, LM Studio or llama-server, or add a backend on the admin page.")
	}
	for _, backend := range backends {
		found, words, err := diagnose(ctx, hub, backend)
		if err != nil {
			return err
		}
		c.report(found.OK, "%s", words)
	}
	return err
}

// report prints words at once, since a backend's test can take minutes.
func (c *doctorCommand) report(ok bool, format string, args ...any) {
	found := finding{ok, fmt.Sprintf(format, args...)}
	c.findings = append(c.findings, found)
	if !c.JSON {
		fmt.Println(map[bool]string{true: "ok  ", false: "FAIL"}[ok], printable(found.Text))
	}
}
