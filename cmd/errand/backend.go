package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/client"
)

type backendCommand struct {
	Remote
	List   listBackends  `cmd:"" help:"List the backends."`
	Add    addBackend    `cmd:"" help:"Add a backend. The first is the default."`
	Edit   editBackend   `cmd:"" help:"Change a backend, at once."`
	Use    useBackend    `cmd:"" help:"Make a backend your default."`
	Models listModels    `cmd:"" help:"List the models of a backend's server."`
	Test   testBackend   `cmd:"" help:"Make a real tool call, and say what to fix if it fails."`
	Remove removeBackend `cmd:"" help:"Remove a backend."`
}

type listBackends struct{}

func (listBackends) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/backends", "ID NAME MODEL DEFAULT STATE URL", func(b api.Backend) []any {
		return []any{b.ID, b.Name, b.Model, b.Default, b.Health.State, whole(b.URL)}
	})
}

// backendOptions takes the key from a file, since other users of the machine can read a command line.
type backendOptions struct {
	KeyFile       []byte          `env:"-" type:"filecontent" placeholder:"FILE" help:"A file with the API key, or - for standard input."`
	ContextTokens *int            `env:"-" placeholder:"N" help:"The context size. 0 asks the server."`
	ToolMode      *tasks.ToolMode `env:"-" enum:"auto,native,json" placeholder:"MODE" help:"auto, native or json."`
	Thinking      *tasks.Switch   `env:"-" enum:"auto,on,off" placeholder:"WHEN" help:"Whether the model thinks first: auto, on or off."`
	Hints         *tasks.Switch   `env:"-" enum:"auto,on,off" placeholder:"WHEN" help:"Whether it gets the help that a weak model needs: auto, on or off."`
	Temperature   *float64        `env:"-" placeholder:"T" help:"From 0 to 2."`
	Concurrency   *int            `env:"-" placeholder:"N" help:"The requests that the server takes at once."`
}

func (o backendOptions) wished() api.BackendOptions {
	options := api.BackendOptions{
		ContextTokens: o.ContextTokens, ToolMode: o.ToolMode, Thinking: o.Thinking, Hints: o.Hints,
		Temperature: o.Temperature, Concurrency: o.Concurrency,
	}
	if o.KeyFile != nil {
		options.APIKey = new(strings.TrimPrefix(string(o.KeyFile), "\ufeff"))
	}
	return options
}

type addBackend struct {
	Name    string `arg:"" help:"What it is called."`
	Address string `arg:"" help:"The server's URL."`
	Model   string `env:"-" placeholder:"NAME" help:"Default: the server's only one."`
	backendOptions
}

func (c addBackend) Run(ctx context.Context, hub *client.Client, out Output) error {
	wish := api.NewBackend{Name: c.Name, URL: c.Address, Model: c.Model, BackendOptions: c.wished()}
	if wish.Model == "" {
		models, err := modelsOf(ctx, hub, api.BackendTrial{BackendEdit: api.BackendEdit{URL: &wish.URL, BackendOptions: wish.BackendOptions}})
		if err != nil {
			return fmt.Errorf("%w\nWith --model, it is added all the same", err)
		}
		if wish.Model, err = onlyModel(models); err != nil {
			return err
		}
	}
	var added api.Backend
	if err := hub.Do(ctx, http.MethodPost, "/backends", wish, &added); err != nil {
		return err
	}
	return out.print(added, "Backend %q is added, with the model %s.", added.Name, added.Model)
}

func modelsOf(ctx context.Context, hub *client.Client, trial api.BackendTrial) ([]llm.Model, error) {
	var models api.List[llm.Model]
	err := hub.Do(ctx, http.MethodPost, "/backends/models", trial, &models)
	return models.Items, err
}

func onlyModel(models []llm.Model) (string, error) {
	var names []string
	for _, model := range models[:min(len(models), 20)] {
		names = append(names, model.ID)
	}
	if len(models) != 1 {
		return "", fmt.Errorf("the server has %d models; name one with --model: %q", len(models), names)
	}
	return names[0], nil
}

type namedBackend struct {
	Backend string `arg:"" help:"Its name or its id."`
}

func (c namedBackend) find(ctx context.Context, hub *client.Client) (api.Backend, error) {
	return client.Pick(ctx, hub, "/backends", "backend", c.Backend, client.IdentifyBackend)
}

type editBackend struct {
	namedBackend
	Name    *string `env:"-" placeholder:"NAME" help:"What it is called."`
	Address *string `env:"-" placeholder:"URL" help:"The server's URL."`
	Model   *string `env:"-" placeholder:"NAME" help:"The model."`
	backendOptions
}

func (c editBackend) Run(ctx context.Context, hub *client.Client, out Output) error {
	edit := api.BackendEdit{Name: c.Name, URL: c.Address, Model: c.Model, BackendOptions: c.wished()}
	if edit == (api.BackendEdit{}) {
		return errors.New("say what to change, as with --address or --model")
	}
	backend, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	if err := hub.Do(ctx, http.MethodPatch, "/backends/"+backend.ID, edit, &backend); err != nil {
		return err
	}
	return out.print(backend, "Backend %q is changed.", backend.Name)
}

type useBackend struct{ namedBackend }

func (c useBackend) Run(ctx context.Context, hub *client.Client, out Output) error {
	backend, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	if err := hub.Do(ctx, http.MethodPatch, "/settings", api.SettingsEdit{ActingBackendID: &backend.ID}, nil); err != nil {
		return err
	}
	backend.Default = true
	return out.print(backend, "Backend %q is the default.", backend.Name)
}

type listModels struct{ namedBackend }

func (c listModels) Run(ctx context.Context, hub *client.Client, out Output) error {
	backend, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	models, err := modelsOf(ctx, hub, api.BackendTrial{ID: backend.ID})
	if err != nil {
		return err
	}
	return printTable(out, models, "MODEL CONTEXT", func(model llm.Model) []any { return []any{whole(model.ID), contextSize(model.ContextTokens)} })
}

func contextSize(tokens int) string {
	if tokens == 0 {
		return "unknown"
	}
	return fmt.Sprint(tokens)
}

type testBackend struct{ namedBackend }

func (c testBackend) Run(ctx context.Context, hub *client.Client, out Output) error {
	backend, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	found, words, err := diagnose(ctx, hub, backend)
	if err == nil {
		err = out.print(found, "%s", words)
	}
	if err == nil && !found.OK {
		return errors.New("the test failed")
	}
	return err
}

func diagnose(ctx context.Context, hub *client.Client, backend api.Backend) (found api.Diagnosis, words string, err error) {
	err = hub.Do(ctx, http.MethodPost, "/backends/test", api.BackendTrial{ID: backend.ID}, &found)
	if !found.OK {
		return found, fmt.Sprintf("Backend %q (%s): %s\n     %s", backend.Name, found.Code, found.Cause, found.Cure), err
	}
	size := contextSize(cmp.Or(backend.ContextTokens, found.Traits.ContextTokens))
	if found.AssumedContext > 0 {
		size += fmt.Sprintf(", %d assumed (set it with --context-tokens)", found.AssumedContext)
	}
	onOff := map[bool]tasks.Switch{true: tasks.On, false: tasks.Off}
	return found, fmt.Sprintf("Backend %q made a tool call in %s mode, in %d ms. Context: %s. Vision: %s.\n     %s Hints: %s. Thinking: %s.",
		backend.Name, found.ToolMode, found.Millis, size, found.Traits.Vision, probeWords(found.Probe), onOff[found.Hints], onOff[found.Thinking]), err
}

func probeWords(probe *tasks.Probe) string {
	switch {
	case !probe.Telling():
		return "Its trial turns told nothing."
	case probe.NeedsHelp:
		return "It made a wrong move in its trial turns."
	}
	return "It got its trial turns right."
}

type removeBackend struct{ namedBackend }

func (c removeBackend) Run(ctx context.Context, hub *client.Client, out Output) error {
	backend, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	return remove(ctx, hub, out, "/backends", backend.ID, "Backend %q is removed.", backend.Name)
}
