package workflow

import (
	"context"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/words"
)

// loginNames are those of a control that leads to a login, as words.Plain gives them.
var loginNames = []string{
	"log in", "login", "log on", "logon", "sign in", "signin", "sign on",
	"entrar", "fazer login", "iniciar sessao", "connexion", "se connecter", "iniciar sesion", "acceder", "anmelden", "einloggen",
}

// withLoginHint adds to the failure of a missing target that the page, though it asks for no login, offers one.
func (p *Player) withLoginHint(ctx context.Context, cause *failure.Failure) *failure.Failure {
	if cause.Code != CodeNoTarget {
		return cause
	}
	seek := browser.Seek{Role: "link", Name: strings.Join(loginNames, " "), Similar: true}
	page, err := p.Actor.Look(ctx, p.Session, browser.Op{Seek: &seek})
	at := slices.IndexFunc(page.Elements, leadsToLogin)
	if err != nil || page.Login || at < 0 {
		return cause
	}
	return mayBeLoggedOut.New("cause", cause, "name", page.Elements[at].Name)
}

// leadsToLogin takes "Sign in with a passkey" for a login, but not "Login history".
func leadsToLogin(element browser.Element) bool {
	if !slices.Contains([]string{"link", "button", "menuitem", "clickable"}, element.Role) {
		return false
	}
	name := words.Plain(element.Name)
	return slices.Contains(loginNames, name) || strings.HasPrefix(name, "sign in ") || strings.HasPrefix(name, "log in ")
}
