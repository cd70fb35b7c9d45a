// Package api is the hub's REST interface and event stream. Its Go types are the source of the OpenAPI document and of
// the extension's types.
package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"errand/agent"
	"errand/agent/ask"
	"errand/agent/batch"
	"errand/agent/direct"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tools"
	"errand/hub/auth"
	"errand/hub/link"
	"errand/hub/localmodel"
	"errand/hub/store"
	"errand/scheduler"
	"errand/scheduler/webhook"
	"errand/search"
)

// Prefix starts the path of every route but the health check.
const Prefix = "/api/v1"

// Version is Errand's version.
const Version = "0.2.0"

// Server answers the routes.
type Server struct {
	Store     *store.Store
	Auth      *auth.Auth
	Links     *link.Links
	Gate      *gate.Gate
	Approvals *ask.Approvals
	Memory    *search.Library
	History   *search.History
	Backends  *llm.Client
	Models    *model.Pool
	Tools     tools.Set // that a plan may name
	Direct    *direct.Caller
	Runner    *agent.Runner
	Scheduler *scheduler.Scheduler
	Batches   *batch.Runner
	Discovery *Discovery
	Supplier  *localmodel.Supplier
	Languages webhook.Languages
	HubID     string
	PublicURL string // where browsers reach the hub
	LocalURL  string // where programs on the hub's own machine do
	RateLimit int    // requests a second, for each person

	api    huma.API
	shares shares
}

func init() {
	huma.DefaultArrayNullable = false
}

// Mount adds the routes, and returns their description.
func (s *Server) Mount(e *echo.Echo) *huma.OpenAPI {
	config := huma.DefaultConfig("Errand", Version)
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = Prefix+"/openapi", "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer"},
		"login": {Type: "apiKey", In: "cookie", Name: loginCookie},
	}
	nameStepKinds(config.Components.Schemas)
	s.api = humaecho.NewV4(e, config)
	s.mountAccount()
	s.mountTokens()
	s.mountPeople()
	s.mountBrowsers()
	s.mountBackends()
	s.mountLocalModel()
	s.mountSettings()
	s.mountTasks()
	s.mountConversations()
	s.mountActivity()
	s.mountApprovals()
	s.mountPolicy()
	s.mountSecrets()
	s.mountFiles()
	s.mountStandingFiles()
	s.mountWorkflows()
	s.mountProposals()
	s.mountSchedules()
	s.mountWebhooks()
	s.mountMemories()
	s.mountEvents()
	return s.api.OpenAPI()
}

// route adds a route behind its guard, which runs before anything is validated.
func route[In, Out any](s *Server, who access, operation huma.Operation, handle func(context.Context, auth.Caller, *In) (*Out, error)) {
	operation.Security = who.security()
	operation.Middlewares = huma.Middlewares{s.guard(who, limitBody(&operation))}
	if operation.Path != healthPath {
		operation.Path = Prefix + operation.Path
	}
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, visitOf(ctx).caller, in)
		if outage := s.Store.Outage(err); outage != nil {
			slog.Error("a request could not be stored", "error", err)
			return nil, refusal(http.StatusInsufficientStorage, outage)
		}
		return out, statusOf(err)
	})
}

func op(method, path, id, summary string) huma.Operation {
	return huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary}
}

func creates(path, id, summary string) huma.Operation {
	operation := op(http.MethodPost, path, id, summary)
	operation.DefaultStatus = http.StatusCreated
	return operation
}

type (
	nothing struct{}
	byID    struct {
		ID string `path:"id"`
	}
	pagedByID struct {
		ID string `path:"id"`
		Paging
	}
	idAndBody[T any] struct {
		ID   string `path:"id"`
		Body T
	}
	withBody[T any] struct{ Body T }
)

// List is the shape of every list.
type List[T any] struct {
	Items []T `json:"items"`
}

func reply[T any](body T, err error) (*withBody[T], error) {
	return &withBody[T]{body}, err
}

func list[T any](items []T, err error) (*withBody[List[T]], error) {
	return reply(List[T]{append([]T{}, items...)}, err)
}

// Paging selects a page of a list that starts with the newest.
type Paging struct {
	Before string `query:"before" doc:"The id of the last item of the page before; for conversations, its last_task_id."`
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

func (p Paging) window() store.Window { return store.Window{Before: p.Before, Limit: p.Limit} }

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
