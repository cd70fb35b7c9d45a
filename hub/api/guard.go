package api

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"errand/hub/auth"
)

const loginCookie = "errand_login"

// access is who may use a route.
type access int

const (
	public   access = iota
	browsers        // a person, or the side panel of one of their browsers
	people          // a person, by login or API token
)

func (a access) security() []map[string][]string {
	if a == public {
		return []map[string][]string{}
	}
	return []map[string][]string{{"token": {}}, {"login": {}}}
}

// visit is what the guard learnt of a request.
type visit struct {
	caller  auth.Caller
	address string
	secure  bool
	// identify checks the request's secret again, for a stream that may outlive it.
	identify func() (auth.Caller, error)
}

type visitKey struct{}

func visitOf(ctx context.Context) visit {
	known, _ := ctx.Value(visitKey{}).(visit)
	return known
}

// Address is the caller's network address. Forwarding headers are not believed, since anyone can write them.
func Address(remote string) string {
	host, _, err := net.SplitHostPort(remote)
	if err != nil {
		return remote
	}
	return host
}

func (s *Server) guard(who access) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		v := visit{address: Address(ctx.RemoteAddr()), secure: ctx.TLS() != nil || strings.HasPrefix(ctx.Header("Origin"), "https:")}
		v.identify = func() (auth.Caller, error) { return s.identify(ctx, v.address) }
		if who != public {
			var err error
			if v.caller, err = v.identify(); err == nil && who == people && v.caller.BrowserID != "" {
				err = huma.Error403Forbidden("A browser's token may not do this. Use the admin page.")
			}
			if err != nil {
				s.refuse(ctx, err)
				return
			}
		}
		next(huma.WithValue(ctx, visitKey{}, v))
	}
}

func (s *Server) identify(ctx huma.Context, address string) (auth.Caller, error) {
	if header := ctx.Header("Authorization"); header != "" {
		scheme, token, _ := strings.Cut(header, " ")
		if !strings.EqualFold(scheme, "Bearer") {
			token = ""
		}
		return s.Auth.ByToken(ctx.Context(), address, strings.TrimSpace(token))
	}
	cookie, err := huma.ReadCookie(ctx, loginCookie)
	if err != nil {
		return auth.Caller{}, huma.Error401Unauthorized("Log in, or send a token as Authorization: Bearer TOKEN.")
	}
	// A cookie also goes to other ports of this host. Any Origin that is sent has been checked, so require one.
	if ctx.Method() != http.MethodGet && !strings.HasPrefix(ctx.Header("Origin"), "http") {
		return auth.Caller{}, huma.Error403Forbidden("A login changes things only from the admin page. Use a token.")
	}
	return s.Auth.ByLogin(ctx.Context(), address, cookie.Value)
}

func (s *Server) refuse(ctx huma.Context, err error) {
	var refusal huma.StatusError
	errors.As(statusOf(err), &refusal)
	switch refusal.GetStatus() {
	case http.StatusUnauthorized:
		ctx.SetHeader("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		ctx.SetHeader("Retry-After", "6")
	}
	_ = huma.WriteErr(s.api, ctx, refusal.GetStatus(), refusal.Error())
}

// mayUse keeps a browser's token to its own browser.
func mayUse(caller auth.Caller, browserID string) error {
	if caller.BrowserID != "" && caller.BrowserID != browserID {
		return huma.Error403Forbidden("A browser's token works only for that browser.")
	}
	return nil
}
