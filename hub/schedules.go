package hub

import (
	"context"
	"fmt"
	"time"

	"errand/hub/api"
	"errand/hub/link"
	"errand/scheduler"
	"errand/scheduler/webhook"
)

type onlineLinks struct{ *link.Links }

func (l onlineLinks) Online(browserID string) bool {
	_, online := l.Peer(browserID)
	return online
}

// addScheduler comes before tasks resume, since a watch's task needs it.
func addScheduler(server *api.Server, filesDir string) {
	server.Scheduler = &scheduler.Scheduler{
		Store: server.Store, Tasks: server.Runner, Browsers: onlineLinks{server.Links}, Now: time.Now,
		Folder: scheduler.Folder{Path: filesDir, Export: server.ExportFile},
	}
	server.Runner.Watches = server.Scheduler
}

func (h *Hub) startScheduler(ctx context.Context, server *api.Server) error {
	if err := server.Scheduler.Start(ctx, webhook.Outbox{Store: server.Store}.Flush); err != nil {
		return fmt.Errorf("start the scheduler: %w", err)
	}
	h.closers = append(h.closers, server.Scheduler.Close)
	return nil
}
