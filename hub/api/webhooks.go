package api

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/hub/auth"
	"errand/scheduler"
	"errand/scheduler/webhook"
)

// NewWebhook adds an address to tell. Its address and its token are stored encrypted, and never given back.
type NewWebhook struct {
	URL       string         `json:"url" maxLength:"2000" doc:"For ntfy, the topic's."`
	Name      string         `json:"name,omitempty" maxLength:"60" doc:"By which a workflow's step sends to it."`
	StepsOnly bool           `json:"steps_only,omitempty" doc:"It gets only what webhook steps send, and no news."`
	Format    webhook.Format `json:"format,omitempty" enum:"json,ntfy" doc:"Default: json."`
	Language  string         `json:"language,omitempty" maxLength:"35" doc:"Of the titles and messages that it gets: fr or pt-BR. Default: English."`
	Token     string         `json:"token,omitempty" maxLength:"2000" pattern:"^[!-~]*$" patternDescription:"ASCII without spaces" doc:"Sent as a bearer token."`
}

// WebhookEdit changes a webhook.
type WebhookEdit struct {
	Language string `json:"language" maxLength:"35" doc:"As when it is added."`
}

func (s *Server) mountWebhooks() {
	route(s, browsers, op(http.MethodGet, "/webhooks", "listWebhooks", "List the addresses that are told of results, failures and approvals"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[webhook.Webhook]], error) {
			return list(s.Store.Webhooks(ctx, caller.OwnerID))
		})
	route(s, people, creates("/webhooks", "addWebhook", "Add a webhook or an ntfy topic"), s.addWebhook)
	route(s, people, op(http.MethodPatch, "/webhooks/{id}", "editWebhook", "Change a webhook's language"), s.editWebhook)
	route(s, people, op(http.MethodPost, "/webhooks/{id}/test", "testWebhook", "Send a test; last_error says how it went"), s.testWebhook)
	route(s, people, op(http.MethodDelete, "/webhooks/{id}", "removeWebhook", "Remove a webhook"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveWebhook(ctx, caller.OwnerID, in.ID)
		})
}

func (s *Server) addWebhook(ctx context.Context, caller auth.Caller, in *withBody[NewWebhook]) (_ *withBody[webhook.Webhook], err error) {
	hook := webhook.Webhook{
		ID: act.NewID(), OwnerID: caller.OwnerID, Format: cmp.Or(in.Body.Format, webhook.JSON), CreatedAt: time.Now(),
		URL: strings.TrimSpace(in.Body.URL), Token: in.Body.Token, HasToken: in.Body.Token != "",
		Name: strings.TrimSpace(in.Body.Name), StepsOnly: in.Body.StepsOnly,
	}
	if hook.Host, err = webhook.Parse(hook.URL); err != nil {
		return nil, invalid("url", err)
	}
	if hook.Language, err = s.newsLanguage(in.Body.Language); err != nil {
		return nil, err
	}
	hook.Ending = webhook.EndingOf(hook.URL)
	return reply(hook, s.Store.AddWebhook(ctx, hook))
}

func (s *Server) editWebhook(ctx context.Context, caller auth.Caller, in *idAndBody[WebhookEdit]) (*withBody[webhook.Webhook], error) {
	language, err := s.newsLanguage(in.Body.Language)
	if err != nil {
		return nil, err
	}
	if err := s.Store.SetWebhookLanguage(ctx, caller.OwnerID, in.ID, language); err != nil {
		return nil, err
	}
	return reply(s.Store.Webhook(ctx, caller.OwnerID, in.ID))
}

// newsLanguage checks a tag, and returns it as a webhook holds it.
func (s *Server) newsLanguage(tag string) (string, error) {
	switch {
	case tag == "" || tag == "en":
		return "", nil
	case s.Languages[tag] == nil:
		return "", invalid("language", noSuchLanguage.New("tags", strings.Join(slices.Sorted(maps.Keys(s.Languages)), ", ")))
	}
	return tag, nil
}

func (s *Server) testWebhook(ctx context.Context, caller auth.Caller, in *byID) (*withBody[webhook.Webhook], error) {
	hook, err := s.Store.Webhook(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	failure := hook.Send(ctx, scheduler.TrialNews().In(s.Languages[hook.Language], ask.Approval{}))
	if err := s.Store.SaveTry(ctx, webhook.Delivery{OwnerID: hook.OwnerID, WebhookID: hook.ID}, failure, false); err != nil {
		return nil, err
	}
	return reply(s.Store.Webhook(ctx, caller.OwnerID, in.ID))
}
