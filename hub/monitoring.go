package hub

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/metrics"
	"errand/hub/store"
)

// countedStore counts tasks and actions once their ends are stored.
type countedStore struct {
	*store.Store
	figures *metrics.Metrics
}

func (s countedStore) SaveTask(ctx context.Context, task *tasks.Task, added ...tasks.Message) error {
	err := s.Store.SaveTask(ctx, task, added...)
	if err == nil && task.Status.Ended() && task.EndedAt != nil {
		s.figures.TaskEnded(task)
	}
	return err
}

func (s countedStore) SaveAction(ctx context.Context, action *act.Action, files ...act.File) error {
	err := s.Store.SaveAction(ctx, action, files...)
	if err == nil && action.EndedAt != nil {
		s.figures.ActionEnded(action)
	}
	return err
}

// monitor serves the figures if it is given an address.
func (h *Hub) monitor(server *api.Server, figures *metrics.Metrics, address string) error {
	figures.Gauge("browsers_online", "Browsers that have a socket.", server.Links.Count)
	figures.Gauge("tasks_under_way", "Tasks that are running or waiting.", server.Runner.Count)
	if address == "" {
		return nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("--metrics-listen: %w; give a host and a free port, such as 127.0.0.1:7718", err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", figures.Handler())
	h.serve(listener, routes)
	slog.Info("metrics are served", "url", "http://"+listener.Addr().String()+"/metrics")
	return nil
}
