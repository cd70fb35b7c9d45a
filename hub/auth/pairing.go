package auth

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/hub/store"
)

// A code is pasted at once. A download may have to be carried to another machine first.
const (
	CodeLife     = 10 * time.Minute
	DownloadLife = 24 * time.Hour
)

// Pairing lets one browser join, once.
type Pairing struct {
	Code      string    `json:"code" doc:"The hub's address and a one-time secret."`
	ExpiresAt time.Time `json:"expires_at"`
}

// NewPairing makes a code for a browser that reaches the hub at hubURL. The name may be empty.
func (a *Auth) NewPairing(ctx context.Context, ownerID, hubURL, name string, life time.Duration) (Pairing, error) {
	secret := NewSecret()
	code := credential(ownerID, store.PairingCode, secret, life)
	code.Name = name
	return Pairing{Code: hubURL + "/#pair=" + secret, ExpiresAt: *code.ExpiresAt}, a.Store.AddCredential(ctx, code)
}

// Redemption trades a pairing code for a token.
type Redemption struct {
	Secret   string    `json:"secret" maxLength:"200" doc:"From the code, after #pair=."`
	Name     string    `json:"name,omitempty" maxLength:"80"`
	Platform string    `json:"platform,omitempty" maxLength:"40"`
	Previous *Previous `json:"previous,omitempty" doc:"Keeps the identity of a browser that the code's owner has already paired."`
}

// Previous proves an earlier pairing without its token, which must not go to an address that a code supplies.
type Previous struct {
	BrowserID string `json:"browser_id" maxLength:"200"`
	Proof     string `json:"proof" maxLength:"64" doc:"SHA-256 of the secret followed by the SHA-256 of the token, both in hex."`
}

// Redeem spends a pairing code, and returns the browser with its new token.
func (a *Auth) Redeem(ctx context.Context, address string, wish Redemption) (store.Browser, string, error) {
	code, err := a.check(ctx, address, wish.Secret, store.PairingCode)
	if err != nil {
		return store.Browser{}, "", err
	}
	token := NewSecret()
	held := credential(code.OwnerID, store.BrowserToken, token, 0)
	if wish.Previous != nil {
		old, err := a.Store.TokenOfBrowser(ctx, code.OwnerID, wish.Previous.BrowserID)
		if err != nil && !errors.Is(err, tasks.ErrNotFound) {
			return store.Browser{}, "", err
		}
		if err == nil && subtle.ConstantTimeCompare([]byte(hash(wish.Secret+old.Hash)), []byte(wish.Previous.Proof)) == 1 {
			held.BrowserID = old.BrowserID
			if err := a.Store.RenewBrowser(ctx, code, old, held); err != nil {
				return store.Browser{}, "", refusedIfSpent(err)
			}
			browser, err := a.Store.Browser(ctx, code.OwnerID, *old.BrowserID)
			return browser, token, refusedIfSpent(err)
		}
	}
	browser := store.Browser{ID: act.NewID(), OwnerID: code.OwnerID, Name: cmp.Or(strings.TrimSpace(wish.Name), code.Name, defaultName(wish.Platform).Message)}
	held.BrowserID = &browser.ID
	err = a.Store.PairBrowser(ctx, code, &browser, held)
	return browser, token, refusedIfSpent(err)
}
