package auth

import (
	"cmp"
	"context"
	"time"

	"errand/agent/act"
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

var platformNames = map[string]string{"mac": "Mac", "win": "Windows", "linux": "Linux", "cros": "ChromeOS"}

// Redeem spends a pairing code, and returns the new browser with its token.
func (a *Auth) Redeem(ctx context.Context, address, secret, name, platform string) (store.Browser, string, error) {
	code, err := a.check(ctx, address, secret, store.PairingCode)
	if err != nil {
		return store.Browser{}, "", err
	}
	fallback := "Browser"
	if system, known := platformNames[platform]; known {
		fallback += " on " + system
	}
	browser := store.Browser{ID: act.NewID(), OwnerID: code.OwnerID, Name: cmp.Or(name, code.Name, fallback)}
	token := NewSecret()
	held := credential(code.OwnerID, store.BrowserToken, token, 0)
	held.BrowserID = &browser.ID
	err = a.Store.PairBrowser(ctx, code, &browser, held)
	return browser, token, refusedIfSpent(err)
}
