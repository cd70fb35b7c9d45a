package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/batch"
	"errand/agent/direct"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/loop"
	"errand/agent/model"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/config"
	"errand/extension"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/link"
	"errand/hub/localmodel"
	"errand/scheduler"
	"errand/scheduler/webhook"
	"errand/search"
)

// assemble builds each part from those before it. Nothing runs yet.
func (h *Hub) assemble(ctx context.Context, settings config.Config, counted countedStore, place place, hubID string) (*api.Server, error) {
	rows := counted.Store
	localModels, err := discoverable(settings.Discover)
	if err != nil {
		return nil, err
	}
	history, err := search.OpenHistory(ctx, rows, filepath.Join(settings.DataDir, "history-index"))
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, history.Close) // it comes first, so that it closes after all that writes
	backends := llm.NewClient()
	h.onClose(backends.Close)
	models := model.NewPool(rows, backends)

	supplier := localmodel.New(localmodel.Config{
		Store: rows, Servers: localModels, Program: settings.LlamaServer, Folder: filepath.Join(settings.DataDir, "models"),
		Added: models.Welcome,
	})
	h.onClose(supplier.Close)

	links := &link.Links{Version: api.Version}
	approvals := &ask.Approvals{Store: rows, Patience: settings.Patience}
	guard := &gate.Gate{Store: rows, Approvals: approvals, Adviser: models, IsHub: ownPages(place, links)}
	actor := &act.Actor{Journal: counted, Gate: guard, Browsers: links}

	memory := &search.Library{Store: rows, Embedders: models.Embedder, Redact: guard.Redact}
	if err := memory.Open(filepath.Join(settings.DataDir, "index")); err != nil {
		return nil, err
	}
	h.closers = append(h.closers, memory.Close)
	h.onClose(links.Close)

	browserTools := tools.Browser(rows)
	news := replay.Teller{Store: rows, Browsers: links}
	replays := &replay.Job{Store: rows, Models: models, Tools: browserTools, News: news, Webhooks: webhook.Steps{Store: rows}}
	goals := &loop.Job{Store: rows, Models: models, Memory: memory, Tools: browserTools, Workflows: replays}
	ledger := scheduler.NewLedger(rows, onlineLinks{links})
	runner := agent.NewRunner(agent.Config{
		Store: counted, Browsers: links, Actor: actor, Approvals: approvals, Feed: &rows.Feed, Patience: settings.Patience,
		Jobs: map[tasks.Kind]agent.Job{
			tasks.GoalKind:   scheduler.Keeping{Job: goals},
			tasks.ReplayKind: scheduler.Keeping{Job: replays},
			tasks.WatchKind:  scheduler.Keeping{Job: scheduler.WatchJob{Ledger: ledger, Models: models}},
		},
	})
	h.onClose(runner.Close)
	batches := batch.NewRunner(rows, runner, onlineLinks{links}, news)
	h.onClose(batches.Close)

	languages, err := newsLanguages()
	if err != nil {
		return nil, err
	}
	allTools := append(slices.Clip(browserTools), replays.Tool(runner))
	folder := scheduler.Folder{Path: settings.FilesDir, Export: api.Exporter(rows)}
	return &api.Server{
		Store: rows, Auth: &auth.Auth{Store: rows}, Links: links, Gate: guard, Approvals: approvals, Memory: memory, History: history,
		Backends: backends, Models: models, Tools: allTools, Runner: runner, Batches: batches,
		Direct:    &direct.Caller{Actor: actor, Browsers: links, Models: models, Memory: memory, Tools: allTools},
		Scheduler: &scheduler.Scheduler{Ledger: ledger, Tasks: runner, Actor: actor, Folder: folder, Now: time.Now},
		Discovery: &api.Discovery{Store: rows, Models: backends, URLs: localModels},
		Supplier:  supplier, Languages: languages,
		HubID: hubID, PublicURL: place.publicURL, LocalURL: place.localURL, RateLimit: settings.RateLimit,
	}, nil
}

// newsLanguages reads the translations that the extension's notifications use.
func newsLanguages() (languages webhook.Languages, err error) {
	file, err := fs.ReadFile(extension.Chrome(), "notice-words.json")
	if err == nil {
		err = json.Unmarshal(file, &languages)
	}
	if err != nil {
		return nil, fmt.Errorf("read the extension's translations: %w", err)
	}
	delete(languages, "en")
	return languages, nil
}

// discoverable returns the addresses at which --discover has the hub look for models.
func discoverable(setting []string) (addresses []string, err error) {
	if len(setting) == 0 {
		return llm.LocalURLs, nil
	}
	for _, written := range setting {
		if written == "off" {
			continue
		}
		address, err := llm.NormalizeURL(written)
		if err != nil {
			return nil, fmt.Errorf("--discover: %w", err)
		}
		addresses = append(addresses, address)
	}
	return addresses, nil
}

// resume starts the models that the hub serves, and goes on with the tasks, schedules and batches that were under way.
func (h *Hub) resume(ctx context.Context, server *api.Server) error {
	server.Supplier.Tend()
	if err := server.Runner.Resume(ctx); err != nil {
		return err
	}
	if err := server.Scheduler.Start(ctx, webhook.Outbox{Store: server.Store, Languages: server.Languages}.Flush); err != nil {
		return fmt.Errorf("start the scheduler: %w", err)
	}
	h.closers = append(h.closers, server.Scheduler.Close)
	if err := server.Batches.Resume(ctx); err != nil {
		return fmt.Errorf("resume batches: %w", err)
	}
	return nil
}

type onlineLinks struct{ *link.Links }

func (l onlineLinks) Online(browserID string) bool {
	_, online := l.Peer(browserID)
	return online
}
