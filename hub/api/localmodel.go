package api

import (
	"context"
	"errors"
	"net/http"

	"errand/hub/auth"
	"errand/hub/localmodel"
)

func (s *Server) mountLocalModel() {
	route(s, admins, op(http.MethodGet, "/local-model", "offerModels", "Recommend models for the hub's machine, and follow a download"),
		func(ctx context.Context, _ auth.Caller, _ *nothing) (*withBody[localmodel.ModelOffer], error) {
			return reply(s.Supplier.Offer(ctx), nil)
		})
	route(s, admins, op(http.MethodPost, "/local-model", "getModel", "Start getting a model, which becomes a backend"), s.getModel)
	route(s, admins, op(http.MethodDelete, "/local-model", "cancelModel", "Cancel the download of a model"),
		func(context.Context, auth.Caller, *nothing) (*nothing, error) {
			s.Supplier.Cancel()
			return nil, nil
		})
}

func (s *Server) getModel(ctx context.Context, _ auth.Caller, in *withBody[localmodel.ModelWish]) (*withBody[localmodel.ModelOffer], error) {
	switch err := s.Supplier.Get(ctx, in.Body); {
	case errors.Is(err, localmodel.ErrBusy):
		return nil, conflict("download_under_way", err)
	case errors.Is(err, localmodel.ErrNoRunner), errors.Is(err, localmodel.ErrNoLlama):
		return nil, conflict("no_runner", err)
	case errors.Is(err, localmodel.ErrNotGGUF):
		return nil, invalid("file", err)
	case err != nil:
		return nil, invalid("model", err)
	}
	return reply(s.Supplier.Offer(ctx), nil)
}
