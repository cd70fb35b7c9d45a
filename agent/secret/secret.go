// Package secret keeps stored values away from models and records. A value is known by a placeholder, {{name}}, which
// is replaced on its way into a field and put back in whatever returns from a page.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// AnyAccount is the account of a secret that is meant for all of them, such as new users' first password.
const AnyAccount = "*"

// Secret is a value that may be typed in one application, for one account. Several may have the same name.
type Secret struct {
	ID          string      `json:"id"`
	Name        string      `json:"name" doc:"A model or a caller types it as {{name}}, or as {{name:account}}."`
	Site        string      `json:"site" doc:"Its host. With no application, it may be typed there and on the hosts below."`
	Application Application `json:"application,omitempty" doc:"The origin and the folder where it may be typed. \"*.\" before the host takes in those below it."`
	Account     string      `json:"account,omitempty" doc:"The user name that it goes with, or * for any. With none, a workflow types it only for the account that it was recorded with."`
	TOTP        bool        `json:"totp,omitempty" gorm:"column:totp" doc:"It is the seed of a second factor: its present code is typed, and never itself."`
	Value       string      `json:"-" gorm:"-"` // empty if the hub's key has been lost
	CreatedAt   time.Time   `json:"created_at"`
}

// Placeholder stands for the value.
func (s Secret) Placeholder() string { return "{{" + s.Name + "}}" }

// Personal reports whether a secret names the one account that it is for.
func (s Secret) Personal() bool { return s.Account != "" && s.Account != AnyAccount }

// ExactPlaceholder tells a secret from its namesakes for other accounts.
func (s Secret) ExactPlaceholder() string {
	if s.Account == "" {
		return s.Placeholder()
	}
	return "{{" + s.Name + ":" + s.Account + "}}"
}

// Replaces reports whether two secrets have one name, one place and one account, so that only one can be stored.
func (s Secret) Replaces(other Secret) bool {
	return strings.EqualFold(s.Name, other.Name) && s.Where() == other.Where() && SameAccount(s.Account, other.Account)
}

// SameAccount compares user names as login forms do.
func SameAccount(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

// Vault is one person's secrets. It never changes, and is safe for concurrent use.
type Vault struct {
	Secrets []Secret
	echoes  []echo
}

// NewVault prepares secrets for use.
func NewVault(secrets []Secret) Vault {
	vault := Vault{Secrets: secrets}
	for _, secret := range secrets {
		secret.Value = secret.hidden()
		if strings.TrimSpace(secret.Value) != "" {
			vault.echoes = append(vault.echoes, echoOf(secret))
		}
	}
	slices.SortFunc(vault.echoes, func(a, b echo) int { return len(b.value) - len(a.value) }) // one may hold another
	return vault
}

// Named lists the secrets with a name.
func (v Vault) Named(name string) []Secret {
	return slices.DeleteFunc(slices.Clone(v.Secrets), func(s Secret) bool { return !strings.EqualFold(s.Name, name) })
}

// At lists the secrets with a name that may be typed on a page, the most narrowly placed first.
func (v Vault) At(name, page string) []Secret {
	covering := slices.DeleteFunc(v.Named(name), func(s Secret) bool { return !s.Covers(page) })
	slices.SortStableFunc(covering, closerFirst)
	return covering
}

// For returns the first of some secrets that is an account's own, or else names none, or else is for any.
func For(account string, among []Secret) (Secret, bool) {
	for _, wanted := range []string{account, "", AnyAccount} {
		if at := slices.IndexFunc(among, func(s Secret) bool { return SameAccount(s.Account, wanted) }); at >= 0 {
			return among[at], true
		}
	}
	return Secret{}, false
}

// Reference is what a placeholder says. Its Account may be empty.
type Reference struct{ Name, Account string }

var placeholder = regexp.MustCompile(`\{\{\s*([\w.-]+)\s*(?::([^{}]+))?\}\}`)

// ReferenceIn reads a text that is one placeholder and nothing else.
func ReferenceIn(text string) (Reference, bool) {
	found := placeholder.FindStringSubmatch(text)
	if found == nil || found[0] != strings.TrimSpace(text) {
		return Reference{}, false
	}
	return Reference{Name: found[1], Account: strings.TrimSpace(found[2])}, true
}

// Replace puts what with returns in the place of each placeholder. Braces around any other name are plain text.
func (v Vault) Replace(text string, with func(Reference) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		if reference, _ := ReferenceIn(written); len(v.Named(reference.Name)) > 0 {
			return with(reference)
		}
		return written
	})
}

// In lists the placeholders of stored secrets that a text holds.
func (v Vault) In(text string) (used []Reference) {
	v.Replace(text, func(reference Reference) string {
		used = append(used, reference)
		return ""
	})
	return used
}

// knows reports whether all of a placeholder is stored, so that none of it can be a value that a page has put there.
func (v Vault) knows(written string) bool {
	reference, _ := ReferenceIn(written)
	return slices.ContainsFunc(v.Named(reference.Name), func(s Secret) bool {
		return reference.Account == "" || SameAccount(s.Account, reference.Account)
	})
}
