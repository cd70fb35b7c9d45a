package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/direct"
	"errand/hub/arrival"
	"errand/hub/auth"
	"errand/hub/bundle"
	"errand/hub/store"
	"errand/internal/failure"
)

// Browser is a paired browser and its state.
type Browser struct {
	store.Browser
	Online      bool             `json:"online"`
	Unencrypted bool             `json:"unencrypted" doc:"Its socket crosses a network without TLS."`
	Outdated    bool             `json:"outdated" doc:"Its extension is older than the hub."`
	Wording     *failure.Failure `json:"wording,omitempty" doc:"A name that the hub has given, for translations."`
}

func (s *Server) withState(row store.Browser) Browser {
	peer, online := s.Links.Peer(row.ID)
	return Browser{row, online, peer.Unencrypted, s.Links.Outdated(row.Version), auth.NameWording(row.Name)}
}

// BrowserEdit renames a browser.
type BrowserEdit struct {
	Name string `json:"name" maxLength:"80" pattern:"\\S" patternDescription:"not blank"`
}

// NewPairing asks for a way to pair one browser.
type NewPairing struct {
	Name  string `json:"name,omitempty" maxLength:"80" doc:"What the browser will be called."`
	Local bool   `json:"local,omitempty" doc:"The browser is on the hub's machine, so the code carries the loopback address."`
}

// Paired is a new browser's identity. Its token is never shown again.
type Paired struct {
	HubID     string `json:"hub_id"`
	BrowserID string `json:"browser_id"`
	Name      string `json:"name"`
	Token     string `json:"token"`
}

// ToolResult is the outcome of a direct call.
type ToolResult struct {
	OK    bool           `json:"ok"`
	Text  string         `json:"text" doc:"The words that a model would get."`
	Fault browser.Fault  `json:"fault,omitempty"`
	Page  *browser.Page  `json:"page,omitempty"`
	Files []act.FileInfo `json:"files,omitempty"`
	Tabs  []browser.Tab  `json:"tabs,omitempty" doc:"In answer to list_tabs."`
}

type callTool struct {
	ID      string          `path:"id"`
	Tool    string          `path:"tool"`
	Seconds int             `query:"approval_seconds" minimum:"0" maximum:"86400" doc:"How long the call may wait for its turn and for an approval, which is withdrawn then. Set it below the caller's own time-out. By default it is the hub's patience."`
	Body    json.RawMessage `required:"false"`
}

func (s *Server) mountBrowsers() {
	route(s, browsers, op(http.MethodGet, "/browsers", "listBrowsers", "List the paired browsers"), s.listBrowsers)
	route(s, people, op(http.MethodPatch, "/browsers/{id}", "renameBrowser", "Rename a browser"), s.renameBrowser)
	route(s, browsers, op(http.MethodDelete, "/browsers/{id}", "revokeBrowser", "Revoke a browser; its own token may too"), s.revokeBrowser)
	route(s, people, op(http.MethodPost, "/browsers/{id}/tools/{tool}", "callTool", "Run one tool"), s.callTool)
	route(s, people, creates("/pairings", "createPairing", "Make a one-time pairing code"),
		func(ctx context.Context, caller auth.Caller, in *withBody[*NewPairing]) (*withBody[auth.Pairing], error) {
			return reply(s.newPairing(ctx, caller, in.Body, auth.CodeLife))
		})
	route(s, people, op(http.MethodPost, "/pairings/extension", "downloadExtension", "Download the extension as a zip, with a one-time pairing in it"), s.downloadExtension)
	route(s, browsers, op(http.MethodGet, "/extension", "downloadUpdate", "Download the extension as a zip, to update a copy that is paired"), downloadUpdate)
	route(s, public, creates("/pairings/redeem", "redeemPairing", "Trade a pairing code for a browser's token"), s.redeem)
}

func (s *Server) listBrowsers(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[Browser]], error) {
	rows, err := s.Store.Browsers(ctx, caller.OwnerID)
	items := make([]Browser, len(rows))
	for i, row := range rows {
		items[i] = s.withState(row)
	}
	return list(items, err)
}

func (s *Server) renameBrowser(ctx context.Context, caller auth.Caller, in *idAndBody[BrowserEdit]) (*withBody[Browser], error) {
	if err := s.Store.RenameBrowser(ctx, caller.OwnerID, in.ID, strings.TrimSpace(in.Body.Name)); err != nil {
		return nil, err
	}
	row, err := s.Store.Browser(ctx, caller.OwnerID, in.ID)
	return reply(s.withState(row), err)
}

func (s *Server) revokeBrowser(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
	if err := mayUse(caller, in.ID); err != nil {
		return nil, err
	}
	if err := s.Store.RevokeBrowser(ctx, caller.OwnerID, in.ID); err != nil {
		return nil, err
	}
	s.dismiss(in.ID)
	return nil, nil
}

// dismiss ends the tasks and the socket of a browser whose token is gone.
func (s *Server) dismiss(browserID string) {
	s.Runner.Abandon(browserID) // first, so that its tasks can still let go of their tabs
	s.Links.Revoke(browserID)
}

func (s *Server) callTool(ctx context.Context, caller auth.Caller, in *callTool) (*withBody[ToolResult], error) {
	if _, err := s.Store.Browser(ctx, caller.OwnerID, in.ID); err != nil {
		return nil, err
	}
	action, err := s.Direct.Call(ctx, direct.Call{
		OwnerID: caller.OwnerID, BrowserID: in.ID, Tool: in.Tool, Arguments: string(in.Body),
		Patience: time.Duration(in.Seconds) * time.Second,
	})
	var unknown direct.UnknownToolError
	switch {
	case errors.As(err, &unknown):
		return nil, forProgram(refusal(http.StatusNotFound, gone.New()), unknown.Error())
	case errors.Is(err, direct.ErrNoTurn):
		return reply(ToolResult{Text: "Not done: " + err.Error() + ".", Fault: browser.FaultBusy}, nil)
	case errors.Is(err, browser.ErrOffline), errors.Is(err, browser.ErrLost):
		err = nil // the action says so, and whether it may have happened
	}
	return reply(ToolResult{
		OK: action.State == act.Done, Text: action.Text, Fault: action.Fault,
		Page: action.Page, Files: action.Files, Tabs: action.Tabs,
	}, err)
}

func (s *Server) newPairing(ctx context.Context, caller auth.Caller, wish *NewPairing, life time.Duration) (auth.Pairing, error) {
	if wish == nil {
		wish = &NewPairing{}
	}
	address := s.PublicURL
	if wish.Local {
		address = s.LocalURL
	}
	return s.Auth.NewPairing(ctx, caller.OwnerID, address, strings.TrimSpace(wish.Name), life)
}

func (s *Server) downloadExtension(ctx context.Context, caller auth.Caller, in *withBody[*NewPairing]) (*download, error) {
	pairing, err := s.newPairing(ctx, caller, in.Body, auth.DownloadLife)
	if err != nil {
		return nil, err
	}
	archive, err := bundle.Zip(pairing.Code)
	return attachment("errand-extension.zip", "application/zip", archive), err
}

func downloadUpdate(context.Context, auth.Caller, *nothing) (*download, error) {
	archive, err := bundle.Unpaired()
	return attachment("errand-extension.zip", "application/zip", archive), err
}

func (s *Server) redeem(ctx context.Context, _ auth.Caller, in *withBody[auth.Redemption]) (*withBody[Paired], error) {
	paired, token, err := s.Auth.Redeem(ctx, arrival.From(ctx).Address, in.Body)
	if err == nil {
		s.Links.Retire(paired.ID)
	}
	return reply(Paired{HubID: s.HubID, BrowserID: paired.ID, Name: paired.Name, Token: token}, err)
}
