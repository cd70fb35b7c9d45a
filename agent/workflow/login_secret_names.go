package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/secret"
	"errand/agent/workflow/token"
	"errand/internal/site"
	"errand/internal/words"
)

// Known is what a person has already, so that a new workflow takes no other login's secret by its name.
type Known struct {
	Kept  []Workflow
	Vault secret.Vault
}

// KnownTo reads what a person has.
func KnownTo(ctx context.Context, ownerID string, library Library, store gate.Store) (Known, error) {
	kept, keptErr := library.KeptWorkflows(ctx, ownerID)
	rules, rulesErr := store.Rules(ctx, ownerID)
	if err := errors.Join(keptErr, rulesErr); err != nil {
		return Known{}, fmt.Errorf("read the saved logins: %w", err)
	}
	return Known{Kept: kept, Vault: rules.Vault}, nil
}

var asciiWord = regexp.MustCompile(`[a-z0-9]+`)

// secretName makes up a name for what was typed in a field.
func secretName(step Step, field browser.Element) string {
	label := site.Name(step.Site)
	if port := site.Parse(step.Page).Port; !slices.Contains([]int{0, 80, 443}, port) {
		label += " " + strconv.Itoa(port)
	}
	label = words.Fold(label + " " + cmp.Or(field.Name, "password"))
	return fmt.Sprintf("%.36s", cmp.Or(strings.Join(asciiWord.FindAllString(label, -1), "_"), "password"))
}

// pageOf keeps of the address of a field's frame its origin and its path.
func pageOf(action RecordedAction) string {
	address := token.Without(cmp.Or(action.element().FrameURL, action.Before))
	at := site.Parse(address)
	if at.Host == "" {
		return ""
	}
	page := string(secret.ApplicationAt(at, "")) + strings.TrimPrefix(at.Path, "/")
	return token.Mark(page, false)
}

// placeSecrets notes the account of each secret, and numbers a made-up name that is another login's.
func (d *drafter) placeSecrets(known Known) {
	doors := d.doors(d.defaults())
	var others []door
	for _, saved := range known.Kept {
		others = append(others, saved.doors(saved.defaults())...)
	}
	walk(d.Steps, func(step *Step) {
		if step.Secret == "" {
			return
		}
		own := doors[0]
		doors = doors[1:]
		step.Account = own.account
		base := step.Secret
		for n := 2; slices.Contains(d.madeUp, base) && !own.mayTake(step.Secret, others, known.Vault); n++ {
			step.Secret = base + "_" + strconv.Itoa(n)
		}
		own.step = *step
		others = append(others, own)
	})
}

// mayTake reports whether a name leads a door to no other login's secret, now or once a value is stored under it for
// the whole site.
func (d door) mayTake(name string, others []door, vault secret.Vault) bool {
	namesakes := slices.DeleteFunc(slices.Clone(others), func(other door) bool { return !strings.EqualFold(other.step.Secret, name) })
	same := func(other door) bool {
		here := other.step.Page == d.step.Page || other.login != nil && other.opens(d.step.Page, d.opened)
		return here && secret.SameAccount(other.account, d.account)
	}
	if slices.ContainsFunc(namesakes, same) {
		return true
	}
	stored := vault.At(name, d.step.Page)
	if len(stored) == 0 {
		return !slices.ContainsFunc(namesakes, func(other door) bool { return other.step.Site == d.step.Site })
	}
	return !slices.ContainsFunc(stored, func(s secret.Secret) bool { return s.Application != d.application() || !s.Personal() })
}
