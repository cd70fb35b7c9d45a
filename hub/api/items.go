package api

import (
	"context"
	"errors"
	"net/http"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/workflow"
	"errand/hub/auth"
	"errand/internal/site"
)

// ItemTrial is a repeat "for each item", saved or not, and the browser to count its items in.
type ItemTrial struct {
	BrowserID string `json:"browser_id"`
	workflow.ItemQuery
}

func (s *Server) mountItems() {
	route(s, browsers, op(http.MethodPost, "/workflows/items", "countItems", "Count the items that a repeat would touch on a live page"), s.countItems)
}

func (s *Server) countItems(ctx context.Context, caller auth.Caller, in *withBody[ItemTrial]) (*withBody[workflow.ItemCount], error) {
	trial := in.Body
	if err := s.needBrowser(ctx, caller, trial.BrowserID); err != nil {
		return nil, err
	}
	if trial.URL != "" && site.Of(trial.URL) == "" {
		return nil, invalid("url", notWebAddress.New())
	}
	session := act.Session{OwnerID: caller.OwnerID, BrowserID: trial.BrowserID, MaxChars: browser.MaxReadingChars}
	counted, err := workflow.CountItems(ctx, s.Direct.Actor, session, trial.ItemQuery)
	if errors.Is(err, browser.ErrOffline) || errors.Is(err, browser.ErrLost) {
		err = refusal(http.StatusConflict, browserAway.New())
	}
	return reply(counted, err)
}
