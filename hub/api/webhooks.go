package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"errand/agent/act"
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
	Token     string         `json:"token,omitempty" maxLength:"2000" pattern:"^[!-~]*$" patternDescription:"ASCII without spaces" doc:"Sent as a bearer token."`
}

func (s *Server) mountWebhooks() {
	route(s, browsers, op(http.MethodGet, "/webhooks", "listWebhooks", "List the addresses that are told of results, failures and approvals"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[webhook.Webhook]], error) {
			return list(s.Store.Webhooks(ctx, caller.OwnerID))
		})
	route(s, people, creates("/webhooks", "addWebhook", "Add a webhook or an ntfy topic"), s.addWebhook)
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
	hook.Ending = webhook.EndingOf(hook.URL)
	return reply(hook, s.Store.AddWebhook(ctx, hook))
}

func (s *Server) testWebhook(ctx context.Context, caller auth.Caller, in *byID) (*withBody[webhook.Webhook], error) {
	hook, err := s.Store.Webhook(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	failure := hook.Send(ctx, scheduler.News{ID: act.NewID(), Event: scheduler.Trial, Title: "Errand", Message: "This is a test.", At: time.Now()})
	if err := s.Store.SaveTry(ctx, webhook.Delivery{OwnerID: hook.OwnerID, WebhookID: hook.ID}, failure, false); err != nil {
		return nil, err
	}
	return reply(s.Store.Webhook(ctx, caller.OwnerID, in.ID))
}
