package auth

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/alexedwards/argon2id"

	"errand/agent"
	"errand/hub/store"
)

// How long secrets last.
const (
	SetupLife = time.Hour
	LoginLife = 30 * 24 * time.Hour
)

// Small enough for a hub on a small machine: 19 MiB and two passes.
var hashing = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// NewSetupSecret returns the secret of a link that sets a person's name and password, once. It voids earlier links.
func (a *Auth) NewSetupSecret(ctx context.Context, ownerID string) (string, error) {
	if err := a.Store.DropCredentials(ctx, ownerID, store.SetupLink); err != nil {
		return "", err
	}
	secret := NewSecret()
	return secret, a.Store.AddCredential(ctx, credential(ownerID, store.SetupLink, secret, SetupLife))
}

// SetUp spends a setup link, and returns a login cookie's value.
func (a *Auth) SetUp(ctx context.Context, address, secret, name, password string) (string, error) {
	link, err := a.check(ctx, address, secret, store.SetupLink)
	if err != nil {
		return "", err
	}
	hashed, err := argon2id.CreateHash(password, hashing)
	if err != nil {
		return "", err
	}
	if err := a.Store.SetPassword(ctx, link, name, hashed); err != nil {
		return "", refusedIfSpent(err)
	}
	return a.newLogin(ctx, link.OwnerID)
}

// LogIn returns a login cookie's value. A password can be guessed, so unlike a token it is not even looked at once its
// address has failed too often.
func (a *Auth) LogIn(ctx context.Context, address, name, password string) (string, error) {
	attempts := "password " + address + " " + strings.ToLower(name)
	if !a.failures.spend(attempts) {
		return "", ErrSlowDown
	}
	user, err := a.Store.UserNamed(ctx, name)
	if err != nil && !errors.Is(err, agent.ErrNotFound) {
		return "", err
	}
	a.hashingOne.Lock()
	right := false
	if user.PasswordHash == "" {
		_, err = argon2id.CreateHash(password, hashing) // an unknown name takes as long as a known one
	} else {
		right, err = argon2id.ComparePasswordAndHash(password, user.PasswordHash)
	}
	a.hashingOne.Unlock()
	if err != nil {
		return "", err
	}
	if !right {
		return "", a.failures.fail(ctx, address)
	}
	a.failures.forgive(attempts)
	return a.newLogin(ctx, user.ID)
}

func (a *Auth) newLogin(ctx context.Context, ownerID string) (string, error) {
	cookie := NewSecret()
	return cookie, a.Store.AddCredential(ctx, credential(ownerID, store.Login, cookie, LoginLife))
}

func refusedIfSpent(err error) error {
	if errors.Is(err, agent.ErrNotFound) {
		return ErrRefused
	}
	return err
}
