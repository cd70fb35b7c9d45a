package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"errand/agent"
	"errand/agent/act"
)

// User is a person. Every other row belongs to one.
type User struct {
	ID           string         `json:"id"`
	Name         string         `json:"name"`
	PasswordHash string         `json:"-"` // empty until the setup link has been used
	Admin        bool           `json:"admin"`
	Settings     agent.Settings `json:"-" gorm:"serializer:json"`
	CreatedAt    time.Time      `json:"-"`
}

// CredentialKind is what a secret is good for.
type CredentialKind string

// The kinds of credential.
const (
	SetupLink    CredentialKind = "setup"
	PairingCode  CredentialKind = "pairing"
	Login        CredentialKind = "login"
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
	Name      string // of a pairing code: the name that its browser gets
	BrowserID *string
	CreatedAt time.Time
	ExpiresAt *time.Time
}

// FirstAdmin returns the hub's first user. It is made at the first start, with no password, so that every row has an
// owner before anyone has used the setup link.
func (s *Store) FirstAdmin(ctx context.Context) (admin User, err error) {
	err = s.write(ctx, "", func(tx *gorm.DB) error {
		fresh := User{ID: act.NewID(), Name: "admin", Admin: true, Settings: agent.DefaultSettings()}
		return tx.Where("admin = ?", true).Order("id").Attrs(fresh).FirstOrCreate(&admin).Error
	})
	return admin, err
}

// AnyoneCanLogIn reports whether any user has a password.
func (s *Store) AnyoneCanLogIn(ctx context.Context) (bool, error) {
	var count int64
	err := s.read(ctx).Model(&User{}).Where("password_hash <> ''").Count(&count).Error
	return count > 0, err
}

// User returns a user by id.
func (s *Store) User(ctx context.Context, id string) (User, error) {
	return findUser(s.read(ctx), "id = ?", id)
}

// UserNamed returns a user by name, in any case.
func (s *Store) UserNamed(ctx context.Context, name string) (User, error) {
	return findUser(s.read(ctx), "lower(name) = lower(?)", name)
}

func findUser(db *gorm.DB, condition, value string) (User, error) {
	var user User
	err := db.Where(condition, value).Take(&user).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = notFound("user", value)
	}
	return user, err
}

// Settings returns a person's settings.
func (s *Store) Settings(ctx context.Context, ownerID string) (agent.Settings, error) {
	user, err := s.User(ctx, ownerID)
	return user.Settings, err
}

// ChangeSettings applies a change to a person's settings. Every backend that they then name must exist.
func (s *Store) ChangeSettings(ctx context.Context, ownerID string, change func(*agent.Settings)) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error { return changeSettings(tx, ownerID, change) })
}

func changeSettings(tx *gorm.DB, ownerID string, change func(*agent.Settings)) error {
	user, err := findUser(tx, "id = ?", ownerID)
	if err != nil {
		return err
	}
	change(&user.Settings)
	for _, id := range user.Settings.BackendIDs() {
		if _, err := one[backendRow](tx, "backend", ownerID, id); err != nil {
			return err
		}
	}
	if err := tx.Select("settings").Updates(&user).Error; err != nil {
		return err
	}
	return listChanged(tx, ownerID, SettingsList)
}

// Credential returns the unexpired credential with that hash.
func (s *Store) Credential(ctx context.Context, hash string) (Credential, error) {
	return findCredential(s.read(ctx), hash)
}

func findCredential(db *gorm.DB, hash string) (credential Credential, err error) {
	err = db.Where("hash = ? AND (expires_at IS NULL OR expires_at > ?)", hash, time.Now()).Take(&credential).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = agent.ErrNotFound
	}
	return credential, err
}

// AddCredential stores a credential, and drops those that have expired.
func (s *Store) AddCredential(ctx context.Context, credential Credential) error {
	return s.write(ctx, "", func(tx *gorm.DB) error {
		if err := owned(tx, credential.OwnerID).Where("expires_at < ?", time.Now()).Delete(&Credential{}).Error; err != nil {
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

// DropCredential removes one credential.
func (s *Store) DropCredential(ctx context.Context, ownerID, id string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		return owned(tx, ownerID).Where("id = ?", id).Delete(&Credential{}).Error
	})
}

// spend removes a one-time credential. Of two callers, one gets agent.ErrNotFound.
func spend(tx *gorm.DB, credential Credential) error {
	return touched(tx.Delete(&credential), "code", string(credential.Kind))
}

// SetPassword spends a setup link to give its owner a name and a password, and ends their logins.
func (s *Store) SetPassword(ctx context.Context, link Credential, name, passwordHash string) error {
	return s.write(ctx, link.OwnerID, func(tx *gorm.DB) error {
		if err := spend(tx, link); err != nil {
			return err
		}
		if err := owned(tx, link.OwnerID).Where("kind = ?", Login).Delete(&Credential{}).Error; err != nil {
			return err
		}
		return tx.Model(&User{ID: link.OwnerID}).Updates(map[string]any{"name": name, "password_hash": passwordHash}).Error
	})
}
