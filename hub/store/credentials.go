package store

import (
	"context"
	"errors"
	"time"

	"errand/agent/tasks"

	"gorm.io/gorm"
)

// CredentialKind is what a secret is good for.
type CredentialKind string

// The kinds of credential.
const (
	SetupLink    CredentialKind = "setup"
	LoginLink    CredentialKind = "login_link" // for the hub's own browser, while the first admin has no password
	PairingCode  CredentialKind = "pairing"
	Login        CredentialKind = "login"
	APIToken     CredentialKind = "api"
	AdminToken   CredentialKind = "admin" // from --admin-token
	LocalToken   CredentialKind = "local" // in the data folder, for the command line
	BrowserToken CredentialKind = "browser"
)

// Credential is the hash of a secret.
type Credential struct {
	ID        string
	OwnerID   string
	Kind      CredentialKind
	Hash      string
	Name      string // of an API token, or the name that a pairing code's browser gets
	BrowserID *string
	CreatedAt time.Time
	ExpiresAt *time.Time
}

// Credential returns the unexpired credential with that hash.
func (s *Store) Credential(ctx context.Context, hash string) (credential Credential, err error) {
	err = unexpired(s.read(ctx)).Where("hash = ?", hash).Take(&credential).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = tasks.ErrNotFound
	}
	return credential, err
}

// APITokens lists a person's unexpired API tokens, oldest first.
func (s *Store) APITokens(ctx context.Context, ownerID string) ([]Credential, error) {
	return all[Credential](unexpired(owned(s.read(ctx), ownerID)).Where("kind = ?", APIToken).Order("id"))
}

// TokenOfBrowser returns the credential of one of a person's browsers.
func (s *Store) TokenOfBrowser(ctx context.Context, ownerID, browserID string) (token Credential, err error) {
	err = owned(s.read(ctx), ownerID).Where("browser_id = ?", browserID).Take(&token).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = notFound("browser", browserID)
	}
	return token, err
}

// AddCredential stores a credential, and drops those that have expired.
func (s *Store) AddCredential(ctx context.Context, credential Credential) error {
	return s.write(ctx, "", func(tx *gorm.DB) error {
		if err := tx.Where("expires_at < ?", time.Now()).Delete(&Credential{}).Error; err != nil {
			return err
		}
		return tx.Create(&credential).Error
	})
}

// DropCredentials removes a person's credentials of one kind.
func (s *Store) DropCredentials(ctx context.Context, ownerID string, kind CredentialKind) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		return owned(tx, ownerID).Where("kind = ?", kind).Delete(&Credential{}).Error
	})
}

// DropCredential removes one credential of that kind.
func (s *Store) DropCredential(ctx context.Context, ownerID string, kind CredentialKind, id string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		return touched(owned(tx, ownerID).Where("kind = ? AND id = ?", kind, id).Delete(&Credential{}), "token", id)
	})
}

// spend removes a one-time credential. Of two callers, one gets tasks.ErrNotFound.
func spend(tx *gorm.DB, credential Credential) error {
	return touched(tx.Delete(&credential), "code", string(credential.Kind))
}
