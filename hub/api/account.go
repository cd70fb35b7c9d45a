package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"errand/hub/arrival"
	"errand/hub/auth"
	"errand/hub/store"
)

const healthPath = "/healthz"

// HubHealth says that the hub is up.
type HubHealth struct {
	Status  string `json:"status" enum:"ok"`
	Version string `json:"version"`
	HubID   string `json:"hub_id" doc:"Stays the same when the hub's address changes."`
}

// Me is the caller.
type Me struct {
	store.User
	BrowserID    string `json:"browser_id,omitempty" doc:"Set for a browser's token."`
	HubURL       string `json:"hub_url" doc:"The address that pairing codes carry."`
	Unencrypted  bool   `json:"unencrypted" doc:"This request crossed a network as plain HTTP."`
	OwnerIsAdmin bool   `json:"owner_is_admin" doc:"The person is an admin, though a browser's token has none of their rights."`
	HasPassword  bool   `json:"has_password"`
	OwnBackends  bool   `json:"own_backends" doc:"The person has chosen their backends, and does not follow the admins' choice."`
}

// SetupState says whether anyone can log in yet.
type SetupState struct {
	Needed bool `json:"needed" doc:"The link that the hub printed has not been used."`
}

// Setup uses a link: the one that makes the first admin, an invitation, or a way back in.
type Setup struct {
	Secret   string `json:"secret" maxLength:"200" doc:"From the link, after #setup=."`
	Name     string `json:"name,omitempty" maxLength:"64" doc:"Blank keeps the name that the person has."`
	Password string `json:"password" minLength:"8" maxLength:"1024"`
}

// LinkSecret names a link that sets a password.
type LinkSecret struct {
	Secret string `json:"secret" maxLength:"200" doc:"From the link, after #setup=."`
}

// LinkOwner is whom a link is for.
type LinkOwner struct {
	Name string `json:"name" doc:"With which they log in."`
}

// Login is a name and a password.
type Login struct {
	Name     string `json:"name" maxLength:"64"`
	Password string `json:"password" maxLength:"1024"`
}

// LinkLogin is how the browser that the hub has opened logs in, while the first admin has no password.
type LinkLogin struct {
	Secret string `json:"secret" maxLength:"200" doc:"From the link, after #login=."`
}

// PasswordChange replaces the caller's password.
type PasswordChange struct {
	Current  string `json:"current" maxLength:"1024"`
	Password string `json:"password" minLength:"8" maxLength:"1024"`
}

type withCookie struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

// cookieOf is Secure only over TLS, since a browser drops a Secure cookie from a plain LAN address.
func cookieOf(ctx context.Context, value string) *withCookie {
	cookie := http.Cookie{
		Name: loginCookie, Value: value, Path: Prefix, MaxAge: int(auth.LoginLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: arrival.From(ctx).Secure,
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	return &withCookie{cookie}
}

func (s *Server) mountAccount() {
	route(s, public, op(http.MethodGet, healthPath, "health", "See that the hub is up"),
		func(context.Context, auth.Caller, *nothing) (*withBody[HubHealth], error) {
			return reply(HubHealth{Status: "ok", Version: Version, HubID: s.HubID}, nil)
		})
	route(s, public, op(http.MethodGet, "/setup", "setupState", "See whether the first admin is still to be made"),
		func(ctx context.Context, _ auth.Caller, _ *nothing) (*withBody[SetupState], error) {
			claimed, err := s.Store.AnyoneCanLogIn(ctx)
			return reply(SetupState{Needed: !claimed}, err)
		})
	route(s, public, op(http.MethodPost, "/setup", "setUp", "Set a password with a link, and log in"),
		func(ctx context.Context, _ auth.Caller, in *withBody[Setup]) (*withCookie, error) {
			name, err := tidyName(in.Body.Name)
			if err != nil {
				return nil, err
			}
			cookie, err := s.Auth.SetUp(ctx, arrival.From(ctx).Address, in.Body.Secret, name, in.Body.Password)
			return cookieOf(ctx, cookie), err
		})
	route(s, public, op(http.MethodPost, "/setup/owner", "linkOwner", "See whom a link is for, without using it"),
		func(ctx context.Context, _ auth.Caller, in *withBody[LinkSecret]) (*withBody[LinkOwner], error) {
			user, err := s.Auth.LinkOwner(ctx, arrival.From(ctx).Address, in.Body.Secret)
			return reply(LinkOwner{user.Name}, err)
		})
	route(s, public, op(http.MethodPost, "/login", "logIn", "Log in"),
		func(ctx context.Context, _ auth.Caller, in *withBody[Login]) (*withCookie, error) {
			cookie, err := s.Auth.LogIn(ctx, arrival.From(ctx).Address, strings.TrimSpace(in.Body.Name), in.Body.Password)
			return cookieOf(ctx, cookie), err
		})
	route(s, public, op(http.MethodPost, "/login/link", "logInByLink", "Log in with the link that the hub gave its own browser"),
		func(ctx context.Context, _ auth.Caller, in *withBody[LinkLogin]) (*withCookie, error) {
			cookie, err := s.Auth.LogInByLink(ctx, arrival.From(ctx).Address, in.Body.Secret)
			return cookieOf(ctx, cookie), err
		})
	route(s, people, op(http.MethodPost, "/logout", "logOut", "End this login"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (_ *withCookie, err error) {
			if caller.Kind == store.Login {
				err = s.Store.DropCredential(ctx, caller.OwnerID, store.Login, caller.CredentialID)
			}
			return cookieOf(ctx, ""), err
		})
	route(s, people, op(http.MethodPost, "/me/password", "changePassword", "Change the caller's password, and end their other logins"),
		func(ctx context.Context, caller auth.Caller, in *withBody[PasswordChange]) (*nothing, error) {
			err := s.Auth.ChangePassword(ctx, arrival.From(ctx).Address, caller, in.Body.Current, in.Body.Password)
			if errors.Is(err, auth.ErrRefused) { // a 401 would say that the login has ended
				err = invalid("current", wrongPassword.New())
			}
			return nil, err
		})
	route(s, browsers, op(http.MethodGet, "/me", "me", "Get the caller"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[Me], error) {
			user, err := s.Store.User(ctx, caller.OwnerID)
			own := user.OwnRoles != nil && !user.Admin
			isAdmin := user.Admin
			user.Admin = isAdmin && caller.BrowserID == ""
			return reply(Me{
				User: user, BrowserID: caller.BrowserID, HubURL: s.PublicURL, HasPassword: user.PasswordHash != "",
				Unencrypted: arrival.From(ctx).Unencrypted, OwnBackends: own, OwnerIsAdmin: isAdmin,
			}, err)
		})
}
