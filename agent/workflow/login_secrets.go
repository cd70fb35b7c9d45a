package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/secret"
	"errand/agent/workflow/formula"
	"errand/internal/site"
)

// placeholderFor returns what a step types for its secret, or stops the run if none is stored for this application and
// account. An unknown placeholder would be typed as it is written.
func (p *Player) placeholderFor(ctx context.Context, step Step) (string, error) {
	rules, err := p.Actor.Gate.Store.Rules(ctx, p.Session.OwnerID)
	if err != nil {
		return "", err
	}
	written := accountIn(loginAround(p.top().Steps, p.top().Index))
	wanted := p.in(written)
	recorded, err := p.recordedAccount(ctx, step, written)
	if err != nil {
		return "", err
	}
	stored := rules.Vault.At(step.Secret, p.Address)
	if step.Target.Frame != "" {
		stored = rules.Vault.Named(step.Secret) // the gate knows the frame's address
	}
	where := secret.ApplicationAt(site.Parse(p.Address), "")
	placed := asRecorded(stored, recorded)
	meant, found := secret.For(wanted, placed)
	switch {
	case len(stored) == 0 && wanted == "":
		return "", stop(noSecret, "name", step.Secret, "site", where)
	case wanted == "":
		return stored[0].Placeholder(), nil
	case !found:
		return "", stop(noAccountSecret, "name", step.Secret, "site", where, "account", wanted)
	}
	return stored[slices.Index(placed, meant)].ExactPlaceholder(), nil
}

// typesPageText reports whether a step's value may come from a page, which could write "{{name}}" to have a secret
// copied to where it can be read. The parameters of a called workflow may come from one too.
func (p *Player) typesPageText(step Step) bool {
	if step.Secret != "" || !strings.Contains(step.Value, "${") {
		return false
	}
	isNamed := func(name string) bool { return p.Named[name] != "" }
	return p.calling().ID != "" || slices.ContainsFunc(formula.Names(step.Value), isNamed)
}

// recordedAccount falls back on the last login, for a workflow whose user's name has no default.
func (p *Player) recordedAccount(ctx context.Context, step Step, written string) (string, error) {
	defaults := p.definition().defaults()
	if recorded := cmp.Or(step.Account, defaults.in(written)); recorded != "" || written == "" {
		return recorded, nil
	}
	return p.Library.Account(ctx, p.Session.OwnerID, p.Session.BrowserID, p.origin())
}

// asRecorded gives the secrets that name no account the one that a step was recorded with.
func asRecorded(stored []secret.Secret, account string) []secret.Secret {
	stored = slices.Clone(stored)
	for i := range stored {
		stored[i].Account = cmp.Or(stored[i].Account, account)
	}
	return stored
}

// SecretNeed is a secret that a workflow types.
type SecretNeed struct {
	Name        string             `json:"name"`
	Application secret.Application `json:"application" doc:"Where it is typed, as far as the workflow tells."`
	Account     string             `json:"account,omitempty" doc:"The user's name of its login, in which ${name} stands for a parameter."`
	OneTime     bool               `json:"one_time,omitempty" doc:"It is the code of a second factor, so a seed is wanted."`
	Stored      []secret.Secret    `json:"stored" doc:"The secrets that it may type. One that names no account has the recorded one here."`
}

// SecretNeeds lists the secrets that a definition types, each once for each application and account.
func (d Definition) SecretNeeds(vault secret.Vault) []SecretNeed {
	defaults := d.defaults()
	needs := []SecretNeed{}
	for _, door := range d.doors(defaults) {
		need := SecretNeed{Name: door.step.Secret, Application: door.application(), Account: accountIn(door.login)}
		need.OneTime = door.step.OneTime
		need.Stored = append([]secret.Secret{}, asRecorded(door.storedIn(vault, need.Name), door.account)...)
		if !slices.ContainsFunc(needs, func(other SecretNeed) bool { return encode(other) == encode(need) }) {
			needs = append(needs, need)
		}
	}
	return needs
}

// storedIn lists the secrets with a name that may be typed at a door. Where its page is not known, it is generous.
func (d door) storedIn(vault secret.Vault, name string) []secret.Secret {
	if d.step.Page != "" {
		return vault.At(name, d.step.Page)
	}
	return slices.DeleteFunc(vault.Named(name), func(s secret.Secret) bool {
		within := d.application().Covers(strings.Replace(string(s.Application), "*.", "", 1))
		sameSite := site.Address{Host: s.Site}.Site() == cmp.Or(d.step.Site, site.Of(d.opened))
		return !sameSite || !s.Covers(d.opened) && !within && s.Site == site.Parse(d.opened).Host
	})
}

// Following returns an edited definition whose secrets stay with their accounts when a user's name is changed, and
// whose logins move with its start address. A step that is given another secret starts afresh.
func (d Definition) Following(before Definition) Definition {
	defaults := before.defaults()
	recorded := map[string]string{}
	for _, door := range before.doors(defaults) {
		recorded[door.step.Secret] = door.account
	}
	now := map[string]string{}
	for _, door := range d.doors(defaults) {
		now[door.step.Secret] = door.account
	}
	d.Steps = clone(d.Steps)
	walk(d.Steps, func(step *Step) {
		account, known := recorded[step.Secret]
		switch {
		case !known && !step.Skip && !slices.ContainsFunc(flat(before.Steps), func(old Step) bool { return old.Secret == step.Secret }):
			step.Account = ""
		case step.Account == "" && account != now[step.Secret]:
			step.Account = account
		}
		if originOf(step.Page) == originOf(before.StartURL) && originOf(d.StartURL) != originOf(before.StartURL) {
			step.Page = ""
		}
	})
	return d
}
