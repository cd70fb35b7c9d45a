package hub

import (
	"context"
	"errors"
	"slices"

	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/link"
)

// linkHost answers the sockets' questions from the hub's other parts.
type linkHost struct {
	*api.Server
}

func (h linkHost) Identify(ctx context.Context, address, token string) (link.Peer, error) {
	caller, err := h.Auth.ByBrowserToken(ctx, address, token)
	if err != nil {
		return link.Peer{}, unpairedIfUnknown(err)
	}
	browser, err := h.Store.Browser(ctx, caller.OwnerID, caller.BrowserID)
	return link.Peer{ID: browser.ID, OwnerID: browser.OwnerID, Name: browser.Name}, unpairedIfUnknown(err)
}

func (h linkHost) Saw(ctx context.Context, peer link.Peer) error {
	err := h.Store.SawBrowser(ctx, peer.OwnerID, peer.ID, peer.Version)
	if h.Store.Outage(err) != nil {
		return nil //nolint:nilerr // the socket is how its user hears of a full disk
	}
	return unpairedIfUnknown(err)
}

func (h linkHost) Sessions(peer link.Peer) []string {
	return h.Runner.TasksIn(peer.ID)
}

func (h linkHost) Stop(peer link.Peer, session string) {
	if slices.Contains(h.Sessions(peer), session) {
		h.Runner.Stop(session)
	}
}

func (h linkHost) SettleHeld(ctx context.Context, peer link.Peer) {
	h.Direct.SettleHeld(ctx, peer.OwnerID, peer.ID)
}

func unpairedIfUnknown(err error) error {
	if errors.Is(err, auth.ErrRefused) || errors.Is(err, auth.ErrSlowDown) || errors.Is(err, tasks.ErrNotFound) {
		return link.ErrUnpaired
	}
	return err
}
