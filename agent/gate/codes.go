package gate

import (
	"context"
	"time"

	"errand/agent/browser"
	"errand/agent/secret"
	"errand/internal/wake"
)

const (
	// codeMargin is the least that a code must still last, for its form to be sent.
	codeMargin = 5 * time.Second
	codeTries  = 4
)

var (
	secretIsSeed = refusal("secret_seed", "The secret {name} looks like the setup key of a second factor. Store it again as one.")
	noFreshCode  = refusal("secret_code", "Each code of {name} has been used already. Check the clock of the hub's machine.")
)

// freshCode waits for a code that is not about to expire and has not been typed before, which sites refuse.
func (g *Guard) freshCode(ctx context.Context, meant secret.Secret) (string, error) {
	seed, err := secret.ParseSeed(meant.Value)
	if err != nil {
		return "", err
	}
	for range codeTries {
		now := time.Now()
		expiry := seed.Expiry(now)
		if expiry.Sub(now) >= codeMargin {
			claimed, err := g.gate.Store.ClaimCode(ctx, g.asker.OwnerID, meant.ID, expiry)
			if err != nil {
				return "", err
			}
			if claimed {
				return seed.Code(now)
			}
		}
		if err := wake.Sleep(ctx, time.Until(expiry), nil); err != nil {
			return "", err
		}
	}
	return "", blocked(noFreshCode.New("name", meant.Name), "%s has no unused code.", meant.Placeholder())
}

// isMisstored reports whether a seed that was stored as a password is about to be typed in the place of its code.
func isMisstored(meant secret.Secret, field browser.Element) bool {
	_, err := secret.ParseSeed(meant.Value)
	return !meant.TOTP && err == nil && AsksForCode(field, field.FrameURL)
}

// AsksForCode reports whether a field of a page takes the code of a second factor.
func AsksForCode(field browser.Element, page string) bool {
	description := field.Name
	if field.Setting != nil && field.Setting.Field != nil {
		description += " " + field.Setting.Field.Key + " " + field.Setting.Field.Autocomplete
	}
	return secret.AsksForCode(description, page)
}
