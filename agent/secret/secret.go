// Package secret keeps stored values away from models and records. A value is known by a placeholder, {{name}}, which
// is replaced on its way into a field and put back in whatever returns from a page.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// Secret is a value that may be typed on one site.
type Secret struct {
	ID        string    `json:"id"`
	Name      string    `json:"name" doc:"A model or a caller types it as {{name}}."`
	Site      string    `json:"site" doc:"The host where it may be typed, with the hosts below it."`
	Value     string    `json:"-" gorm:"-"` // empty if the hub's key has been lost
	CreatedAt time.Time `json:"created_at"`
}

// Placeholder stands for the value.
func (s Secret) Placeholder() string { return "{{" + s.Name + "}}" }

// Vault is one person's secrets. It never changes, and is safe for concurrent use.
type Vault struct {
	Secrets []Secret
	echoes  []echo
}

// NewVault prepares secrets for use.
func NewVault(secrets []Secret) Vault {
	vault := Vault{Secrets: secrets}
	for _, secret := range secrets {
		if strings.TrimSpace(secret.Value) != "" {
			vault.echoes = append(vault.echoes, echoOf(secret))
		}
	}
	slices.SortFunc(vault.echoes, func(a, b echo) int { return len(b.value) - len(a.value) }) // one may hold another
	return vault
}

var placeholder = regexp.MustCompile(`\{\{\s*([\w.-]+)\s*\}\}`)

// Replace puts what with returns in the place of each placeholder. Braces around any other name are plain text.
func (v Vault) Replace(text string, with func(Secret) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		if secret, known := v.find(written); known {
			return with(secret)
		}
		return written
	})
}

// In lists the secrets whose placeholders a text holds.
func (v Vault) In(text string) (used []Secret) {
	v.Replace(text, func(secret Secret) string {
		used = append(used, secret)
		return ""
	})
	return used
}

func (v Vault) find(written string) (Secret, bool) {
	name := strings.TrimSpace(strings.Trim(written, "{}"))
	for _, secret := range v.Secrets {
		if strings.EqualFold(secret.Name, name) {
			return secret, true
		}
	}
	return Secret{}, false
}
