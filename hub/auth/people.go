package auth

import (
	"context"
	"errors"
	"time"

	"github.com/alexedwards/argon2id"

	"errand/agent/tasks"
	"errand/hub/store"
)

// How long secrets last. An invitation may lie in an inbox for a while.
const (
	SetupLife      = time.Hour
	InvitationLife = 7 * 24 * time.Hour
	LoginLife      = 30 * 24 * time.Hour
)

// Small enough for a hub on a small machine: 19 MiB and two passes.
var hashing = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// maxHashesWaiting bounds how long a flood of logins makes a real one wait.
const maxHashesWaiting = 64

// Link lets one person set their password, once.
type Link struct {
	URL       string    `json:"url" doc:"Shown only here."`
	ExpiresAt time.Time `json:"expires_at"`
}

// NewLink makes a person's link to the hub at hubURL, and voids their earlier ones.
func (a *Auth) NewLink(ctx context.Context, ownerID, hubURL string, life time.Duration) (Link, error) {
	if err := a.Store.DropCredentials(ctx, ownerID, store.SetupLink); err != nil {
		return Link{}, err
	}
	secret := NewSecret()
	link := credential(ownerID, store.SetupLink, secret, life)
	return Link{URL: hubURL + "/#setup=" + secret, ExpiresAt: *link.ExpiresAt}, a.Store.AddCredential(ctx, link)
}

// LinkOwner returns the person whose link it is, and does not spend it.
func (a *Auth) LinkOwner(ctx context.Context, address, secret string) (store.User, error) {
	link, err := a.check(ctx, address, secret, store.SetupLink)
	if err != nil {
		return store.User{}, err
	}
	return a.Store.User(ctx, link.OwnerID)
}

// SetUp spends a link, and returns a login cookie's value. An empty name keeps the one that the person has.
func (a *Auth) SetUp(ctx context.Context, address, secret, name, password string) (string, error) {
	link, err := a.check(ctx, address, secret, store.SetupLink)
	if err != nil {
		return "", err
	}
	hashed, err := a.hashPassword(password)
	if err != nil {
		return "", err
	}
	if err := a.Store.SetUp(ctx, link, name, hashed); err != nil {
		return "", refusedIfSpent(err)
	}
	return a.newLogin(ctx, link.OwnerID)
}

// NewLoginSecret makes a secret that logs a person in once, without a password, and voids their earlier ones.
func (a *Auth) NewLoginSecret(ctx context.Context, ownerID string) (string, error) {
	if err := a.Store.DropCredentials(ctx, ownerID, store.LoginLink); err != nil {
		return "", err
	}
	secret := NewSecret()
	return secret, a.Store.AddCredential(ctx, credential(ownerID, store.LoginLink, secret, SetupLife))
}

// LogInByLink spends such a secret, and returns a login cookie's value.
func (a *Auth) LogInByLink(ctx context.Context, address, secret string) (string, error) {
	link, err := a.check(ctx, address, secret, store.LoginLink)
	if err != nil {
		return "", err
	}
	if err := a.Store.DropCredential(ctx, link.OwnerID, store.LoginLink, link.ID); err != nil {
		return "", refusedIfSpent(err)
	}
	return a.newLogin(ctx, link.OwnerID)
}

// LogIn returns a login cookie's value.
func (a *Auth) LogIn(ctx context.Context, address, name, password string) (string, error) {
	user, err := a.Store.UserNamed(ctx, name)
	if err != nil && !errors.Is(err, tasks.ErrNotFound) {
		return "", err
	}
	if err := a.checkPassword(ctx, address, name, user.PasswordHash, password); err != nil {
		return "", err
	}
	return a.newLogin(ctx, user.ID)
}

// ChangePassword needs the current one, and ends the person's other logins.
func (a *Auth) ChangePassword(ctx context.Context, address string, caller Caller, current, password string) error {
	user, err := a.Store.User(ctx, caller.OwnerID)
	if err != nil {
		return err
	}
	if err := a.checkPassword(ctx, address, user.Name, user.PasswordHash, current); err != nil {
		return err
	}
	hashed, err := a.hashPassword(password)
	if err != nil {
		return err
	}
	return a.Store.ChangePassword(ctx, user.ID, hashed, caller.CredentialID)
}

// A password can be guessed, so unlike a token it is not even looked at once its address has failed too often with
// that name.
func (a *Auth) checkPassword(ctx context.Context, address, name, stored, password string) error {
	attempts := "password " + address + " " + store.NameKey(name)
	if !a.failures.spend(attempts) {
		return ErrSlowDown
	}
	right := false
	err := a.inHashingTurn(func() (err error) {
		if stored == "" {
			_, err = argon2id.CreateHash(password, hashing) // an unknown name takes as long as a known one
		} else {
			right, err = argon2id.ComparePasswordAndHash(password, stored)
		}
		return err
	})
	if err != nil {
		return err
	}
	if !right {
		return a.failures.fail(ctx, address)
	}
	a.failures.forgive(attempts)
	return nil
}

func (a *Auth) hashPassword(password string) (hashed string, err error) {
	err = a.inHashingTurn(func() (err error) {
		hashed, err = argon2id.CreateHash(password, hashing)
		return err
	})
	return hashed, err
}

// inHashingTurn runs one hash at a time, which bounds the memory that they take.
func (a *Auth) inHashingTurn(work func() error) error {
	defer a.hashesWaiting.Add(-1)
	if a.hashesWaiting.Add(1) > maxHashesWaiting {
		return ErrSlowDown
	}
	a.hashingOne.Lock()
	defer a.hashingOne.Unlock()
	return work()
}

func (a *Auth) newLogin(ctx context.Context, ownerID string) (string, error) {
	cookie := NewSecret()
	return cookie, a.Store.AddCredential(ctx, credential(ownerID, store.Login, cookie, LoginLife))
}

func refusedIfSpent(err error) error {
	if errors.Is(err, tasks.ErrNotFound) {
		return ErrRefused
	}
	return err
}
