package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"errand/hub/arrival"
	"errand/hub/auth"
)

const loginCookie = "errand_login"

// access is who may use a route.
type access int

const (
	public   access = iota
	browsers        // a person, or the side panel of one of their browsers
	people          // a person, by login or API token
	admins          // such a person, with admin rights
)

func (a access) security() []map[string][]string {
	if a == public {
		return []map[string][]string{}
	}
	return []map[string][]string{{"token": {}}, {"login": {}}}
}

// visit is what the guard learnt of a request.
type visit struct {
	caller auth.Caller
	// identify checks the request's secret again, for a stream that may outlive it.
	identify func() (auth.Caller, error)
}

type visitKey struct{}

func visitOf(ctx context.Context) visit {
	known, _ := ctx.Value(visitKey{}).(visit)
	return known
}

func (s *Server) guard(who access, bodyLimit int64) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		v := visit{identify: func() (auth.Caller, error) { return s.identify(ctx) }}
		var err error
		if who != public {
			v.caller, err = s.admit(ctx, who)
		}
		if err = cmp.Or(err, checkLength(ctx, bodyLimit)); err != nil {
			s.refuse(ctx, err)
			return
		}
		next(huma.WithValue(ctx, visitKey{}, v))
	}
}

func (s *Server) admit(ctx huma.Context, who access) (auth.Caller, error) {
	caller, err := s.identify(ctx)
	if err != nil {
		return caller, err
	}
	if err := s.shares.request(caller.OwnerID, s.RateLimit); err != nil {
		return caller, err
	}
	if who >= people && caller.BrowserID != "" {
		return caller, refusal(http.StatusForbidden, notFromBrowser.New())
	}
	if who == admins {
		if admin, err := s.isAdmin(ctx.Context(), caller); !admin {
			return caller, cmp.Or[error](err, refusal(http.StatusForbidden, adminsOnly.New()))
		}
	}
	return caller, nil
}

func (s *Server) isAdmin(ctx context.Context, caller auth.Caller) (bool, error) {
	user, err := s.Store.User(ctx, caller.OwnerID)
	return user.Admin && caller.BrowserID == "", err
}

func (s *Server) identify(ctx huma.Context) (auth.Caller, error) {
	address := arrival.From(ctx.Context()).Address
	if header := ctx.Header("Authorization"); header != "" {
		scheme, token, _ := strings.Cut(header, " ")
		if !strings.EqualFold(scheme, "Bearer") {
			token = ""
		}
		return s.Auth.ByToken(ctx.Context(), address, strings.TrimSpace(token))
	}
	if token, offered := socketToken(ctx); offered {
		return s.Auth.ByToken(ctx.Context(), address, token)
	}
	cookie, err := huma.ReadCookie(ctx, loginCookie)
	if err != nil {
		return auth.Caller{}, forProgram(refusal(http.StatusUnauthorized, logInFirst.New()), "Log in, or send a token as Authorization: Bearer TOKEN.")
	}
	// A cookie also goes to other ports of this host. Any Origin that is sent has been checked, so require one.
	if ctx.Method() != http.MethodGet && !strings.HasPrefix(ctx.Header("Origin"), "http") {
		return auth.Caller{}, refusal(http.StatusForbidden, notFromPage.New())
	}
	return s.Auth.ByLogin(ctx.Context(), address, cookie.Value)
}

func (s *Server) refuse(ctx huma.Context, err error) {
	problem, _ := errors.AsType[*ErrorModel](statusOf(err))
	switch problem.Status {
	case http.StatusUnauthorized:
		ctx.SetHeader("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		ctx.SetHeader("Retry-After", "6")
	}
	_ = huma.WriteErr(s.api, ctx, problem.Status, problem.Detail, problem)
}

// mayUse keeps a browser's token to its own browser.
func mayUse(caller auth.Caller, browserID string) error {
	if caller.BrowserID != "" && caller.BrowserID != browserID {
		return refusal(http.StatusForbidden, otherBrowser.New())
	}
	return nil
}
