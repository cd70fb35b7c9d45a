// Package metrics counts what the hub does, for Prometheus and for the log. Every label is one of the hub's own words:
// a route's pattern, a tool, a state or a code. None comes from a person, a page or a model.
package metrics

import (
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"errand/agent/act"
	"errand/agent/tasks"
)

// Metrics holds one hub's figures.
type Metrics struct {
	registry *prometheus.Registry

	tasks, actions, tokens, requests *prometheus.CounterVec
	modelCalls, modelSeconds         prometheus.Counter
	taskSeconds, actionSeconds       prometheus.Observer
	requestSeconds                   *prometheus.HistogramVec
}

// New returns figures that are all zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: "errand_" + name, Help: help}, labels)
	}
	histogram := func(name, help string, least float64, labels ...string) *prometheus.HistogramVec {
		return add.NewHistogramVec(prometheus.HistogramOpts{Name: "errand_" + name, Help: help, Buckets: prometheus.ExponentialBuckets(least, 4, 8)}, labels)
	}
	return &Metrics{
		registry:       registry,
		tasks:          counter("tasks_total", "Tasks that have ended.", "kind", "status", "code"),
		actions:        counter("actions_total", "Actions that have ended.", "tool", "state"),
		tokens:         counter("model_tokens_total", "Tokens of the tasks that have ended.", "kind"),
		requests:       counter("http_requests_total", "Requests that have been answered.", "route", "status"),
		modelCalls:     counter("model_calls_total", "Model requests of the tasks that have ended.").WithLabelValues(),
		modelSeconds:   counter("model_seconds_total", "Time that those requests took.").WithLabelValues(),
		taskSeconds:    histogram("task_duration_seconds", "From a task's start to its end.", 0.25).WithLabelValues(),
		actionSeconds:  histogram("action_duration_seconds", "From an action's start to its end.", 0.01).WithLabelValues(),
		requestSeconds: histogram("http_request_duration_seconds", "From a request to the end of its reply.", 0.001, "route"),
	}
}

// Handler serves the figures.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

// Gauge adds a figure that is read at each scrape.
func (m *Metrics) Gauge(name, help string, read func() int) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "errand_" + name, Help: help}, func() float64 { return float64(read()) }))
}

// TaskEnded counts and logs a task.
func (m *Metrics) TaskEnded(task *tasks.Task) {
	took := task.EndedAt.Sub(task.CreatedAt).Seconds()
	kind := string(task.Kind)
	if task.Kind == tasks.ReplayKind {
		kind = "workflow" // the label that dashboards know
	}
	code := ""
	if task.Error != nil {
		code = task.Error.Code
	}
	m.tasks.WithLabelValues(kind, string(task.Status), code).Inc()
	m.taskSeconds.Observe(took)
	used := task.Usage // a backend's own counts, and a counter panics when it is lowered
	m.modelCalls.Add(float64(used.ModelCalls))
	m.modelSeconds.Add(float64(max(used.ModelMillis, 0)) / 1000)
	for kind, tokens := range map[string]int{"prompt": used.PromptTokens, "cached": used.CachedTokens, "completion": used.CompletionTokens} {
		m.tokens.WithLabelValues(kind).Add(float64(max(tokens, 0)))
	}
	slog.Info("a task ended", "task", task.ID, "kind", kind, "status", task.Status, "code", code, "model_calls", used.ModelCalls, "seconds", rounded(took))
}

// ActionEnded counts and logs an action.
func (m *Metrics) ActionEnded(action *act.Action) {
	took := action.EndedAt.Sub(action.CreatedAt).Seconds()
	m.actions.WithLabelValues(action.Tool, string(action.State)).Inc()
	m.actionSeconds.Observe(took)
	slog.Debug("an action ended", "task", action.TaskID, "tool", action.Tool, "state", action.State, "seconds", rounded(took))
}

// Requests counts and logs each request under its route's pattern, never its address.
func (m *Metrics) Requests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		route, status, took := "other", c.Response().Status, time.Since(began).Seconds()
		switch method := c.Request().Method; method {
		case http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete:
			if c.Path() != "" {
				route = method + " " + c.Path()
			}
		}
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		m.requestSeconds.WithLabelValues(route).Observe(took)
		slog.Debug("a request was answered", "route", route, "status", status, "seconds", rounded(took))
		return nil
	}
}

func rounded(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }
