// Package auth says who a caller is. It hands out every secret, and stores only their hashes.
package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/hub/store"
)

var (
	// ErrRefused means that a secret is wrong, spent or expired. Which of them is not told.
	ErrRefused = errors.New("refused")
	// ErrSlowDown takes the place of ErrRefused for an address that keeps failing.
	ErrSlowDown = errors.New("too many failed attempts from this address; wait a minute")
)

// Caller is someone who has shown a valid secret.
type Caller struct {
	OwnerID      string
	BrowserID    string // set for a browser's token, which has no admin rights
	CredentialID string
	Kind         store.CredentialKind
}

// Auth checks and hands out secrets.
type Auth struct {
	Store         *store.Store
	failures      throttle
	hashingOne    sync.Mutex
	hashesWaiting atomic.Int32
}

// Secrets hold 130 random bits, so a fast hash is enough.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func credential(ownerID string, kind store.CredentialKind, secret string, life time.Duration) store.Credential {
	made := store.Credential{ID: act.NewID(), OwnerID: ownerID, Kind: kind, Hash: hash(secret), CreatedAt: time.Now()}
	if life > 0 {
		made.ExpiresAt = new(time.Now().Add(life))
	}
	return made
}

// check never refuses a valid secret, however often its address has failed: on a LAN behind one proxy, a stranger's
// guesses must not lock the owner out.
func (a *Auth) check(ctx context.Context, address, secret string, kinds ...store.CredentialKind) (store.Credential, error) {
	found, err := a.Store.Credential(ctx, hash(secret))
	if errors.Is(err, tasks.ErrNotFound) || err == nil && !slices.Contains(kinds, found.Kind) {
		return found, a.failures.fail(ctx, address)
	}
	return found, err
}

func callerOf(found store.Credential, err error) (Caller, error) {
	if err != nil {
		return Caller{}, err
	}
	caller := Caller{OwnerID: found.OwnerID, CredentialID: found.ID, Kind: found.Kind}
	if found.BrowserID != nil {
		caller.BrowserID = *found.BrowserID
	}
	return caller, nil
}

// ByToken identifies the holder of a bearer token.
func (a *Auth) ByToken(ctx context.Context, address, token string) (Caller, error) {
	return callerOf(a.check(ctx, address, token, store.APIToken, store.AdminToken, store.LocalToken, store.BrowserToken))
}

// ByBrowserToken identifies a paired browser.
func (a *Auth) ByBrowserToken(ctx context.Context, address, token string) (Caller, error) {
	return callerOf(a.check(ctx, address, token, store.BrowserToken))
}

// ByLogin identifies the holder of a login cookie.
func (a *Auth) ByLogin(ctx context.Context, address, cookie string) (Caller, error) {
	return callerOf(a.check(ctx, address, cookie, store.Login))
}

// ReplaceToken makes token a person's only one of its kind. An empty token leaves them none.
func (a *Auth) ReplaceToken(ctx context.Context, ownerID string, kind store.CredentialKind, token string) error {
	if err := a.Store.DropCredentials(ctx, ownerID, kind); err != nil || token == "" {
		return err
	}
	return a.Store.AddCredential(ctx, credential(ownerID, kind, token, 0))
}

// NewAPIToken makes a token with its owner's rights. A life of 0 has no end.
func (a *Auth) NewAPIToken(ctx context.Context, ownerID, name string, life time.Duration) (store.Credential, string, error) {
	secret := "errand_" + NewSecret() // so that people and scanners can tell what it is
	token := credential(ownerID, store.APIToken, secret, life)
	token.Name = name
	return token, secret, a.Store.AddCredential(ctx, token)
}

// NewSecret returns a secret of letters and digits.
func NewSecret() string {
	return rand.Text()
}
