package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"errand/agent/llm"
	"errand/config"
	"errand/hub/api"
	"errand/hub/client"
)

type doctorCommand struct {
	config.Client
	faults int
}

func (c *doctorCommand) Run(ctx context.Context) error {
	hub, err := connect(c.Client)
	if err != nil {
		return err
	}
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
	}
	if online == 0 {
		c.report(false, "No browser is online, of %d paired. Open one, run `errand browser`, or pair one on the admin page.", len(browsers))
	}
	if err := c.testBackends(ctx, hub); err != nil {
		return err
	}
	if c.faults > 0 {
		return errors.New("something needs mending; see above")
	}
	return nil
}

func (c *doctorCommand) testBackends(ctx context.Context, hub *client.Client) error {
	backends, err := client.List[api.Backend](ctx, hub, "/backends")
	if err == nil && len(backends) == 0 {
		c.report(false, "No model is set up. Start Ollama, LM Studio or llama-server, or add a backend on the admin page.")
	}
	for _, backend := range backends {
		var found llm.Diagnosis
		if err := hub.Do(ctx, http.MethodPost, "/backends/test", api.BackendTrial{ID: backend.ID}, &found); err != nil {
			return err
		}
		if !found.OK {
			c.report(false, "Backend %q (%s): %s\n     %s", backend.Name, found.Code, found.Cause, found.Cure)
			continue
		}
		size := "unknown"
		if found.Traits.ContextTokens > 0 {
			size = fmt.Sprint(found.Traits.ContextTokens)
		}
		c.report(true, "Backend %q made a tool call in %s mode, in %d ms. Context: %s. Vision: %s.",
			backend.Name, found.ToolMode, found.Millis, size, found.Traits.Vision)
	}
	return err
}

func (c *doctorCommand) report(ok bool, format string, args ...any) {
	mark := "ok  "
	if !ok {
		mark = "FAIL"
		c.faults++
	}
	fmt.Println(mark, printable(fmt.Sprintf(format, args...)))
}
