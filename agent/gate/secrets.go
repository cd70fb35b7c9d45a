package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/secret"
	"errand/internal/site"
)

const maxNamesShown = 8

var (
	secretAccount = refusal("secret_account", `The secret {name} is not stored for the account "{account}".`)
	secretUnclear = refusal("secret_unclear", "The secret {name} is stored for several accounts, and the form names none.")
)

// mayReveal returns the refusal that Reveal would give for one field of a fill. It notes whose login the field's form
// will be once the fill is done, since Reveal is not shown the form.
func (g *Guard) mayReveal(s *step, at int) error {
	var values []ask.Value
	for i, value := range s.does.Enters {
		values = append(values, ask.Value{Name: s.Elements[i].Name, Value: value})
	}
	field := withValues(s.Elements[at], values)
	if g.accounts == nil {
		g.accounts = map[int][]string{}
	}
	g.accounts[field.Ref] = slices.DeleteFunc(accountsIn(field.Setting), func(name string) bool { return len(g.Vault.In(name)) > 0 })
	_, err := g.replaceSecrets(s.does.Enters[at], field, func(secret.Secret) (string, error) { return "", nil })
	return err
}

// maxLoginTexts are a user's name, and a company's or a code. A form with more does something else.
const maxLoginTexts = 2

// accountsIn returns what a login form holds that may be a user's name.
func accountsIn(setting *browser.Setting) (names []string) {
	if setting == nil || setting.Form == nil {
		return nil
	}
	var texts []browser.FormField
	passwords := 0
	for _, field := range setting.Form.Fields {
		switch {
		case field.Type == "password":
			passwords++
		case slices.Contains([]string{"text", "email", "tel"}, field.Type):
			texts = append(texts, field)
		}
	}
	if passwords != 1 || len(texts) > maxLoginTexts {
		return nil
	}
	labelled := slices.DeleteFunc(slices.Clone(texts), func(field browser.FormField) bool {
		return !secret.AsksForAccount(strings.Join([]string{field.Name, field.Key, field.Type, field.Autocomplete}, " "))
	})
	if len(labelled) > 0 {
		texts = labelled
	}
	for _, field := range texts {
		if strings.Trim(field.Value, " •") != "" { // dots stand for what the browser has filled in
			names = append(names, field.Value)
		}
	}
	return names
}

// Reveal puts the values of secrets in the place of their placeholders, for a field of their own application and
// account. For a seed that is a code, for which it may wait.
func (g *Guard) Reveal(ctx context.Context, value string, field browser.Element) (string, error) {
	return g.replaceSecrets(value, field, func(meant secret.Secret) (string, error) {
		if meant.TOTP {
			return g.freshCode(ctx, meant)
		}
		return meant.Value, nil
	})
}

func (g *Guard) replaceSecrets(value string, field browser.Element, with func(secret.Secret) (string, error)) (string, error) {
	if g.Verbatim {
		return value, nil
	}
	var refused error
	replaced := g.Vault.Replace(value, func(reference secret.Reference) (typed string) {
		meant, err := g.secretFor(reference, field)
		switch {
		case err != nil:
		case meant.Value == "":
			err = blocked(secretLost.New("name", meant.Name),
				"%s can no longer be decrypted. The user must enter it again in Settings.", meant.Placeholder())
		case isMisstored(meant, field):
			err = blocked(secretIsSeed.New("name", meant.Name), "%s is no code. The user must store it again in Settings.", meant.Placeholder())
		default:
			typed, err = with(meant)
		}
		refused = cmp.Or(refused, err)
		return typed
	})
	if refused != nil {
		return "", refused
	}
	return replaced, nil
}

func (g *Guard) secretFor(reference secret.Reference, field browser.Element) (secret.Secret, error) {
	named, here := g.Vault.Named(reference.Name), g.Vault.At(reference.Name, field.FrameURL)
	name, placeholder := named[0].Name, named[0].Placeholder()
	if len(here) == 0 {
		where := listed(named, secret.Secret.Where, ", ")
		return secret.Secret{}, blocked(secretElsewhere.New("name", name, "site", where), "%s may be typed only on %s.", placeholder, where)
	}
	shown, judged := g.accounts[field.Ref]
	account := cmp.Or(reference.Account, likeliest(shown, here))
	meant, found := secret.For(account, here)
	if account == "" && (!found || !judged) { // an action that goes on after a restart no longer knows its form
		if slices.ContainsFunc(here, func(s secret.Secret) bool { return !secret.SameAccount(s.Account, here[0].Account) }) {
			return secret.Secret{}, blocked(secretUnclear.New("name", name),
				"%s is stored for several accounts. Type one of %s.", placeholder, listed(here, secret.Secret.ExactPlaceholder, " "))
		}
		return here[0], nil
	}
	if found && meant.Personal() && len(shown) > 0 {
		account = likeliest(shown, []secret.Secret{meant})
		found = secret.SameAccount(account, meant.Account)
	}
	if !found {
		account = g.Vault.Redact(account)
		return secret.Secret{}, blocked(secretAccount.New("name", name, "account", account),
			"that is not the secret of the account %q. Stored here: %s.", account, listed(here, secret.Secret.ExactPlaceholder, " "))
	}
	return meant, nil
}

// likeliest returns the name that has a secret, or else the first, or "".
func likeliest(names []string, among []secret.Secret) string {
	for _, name := range names {
		if own, _ := secret.For(name, among); own.Personal() {
			return name
		}
	}
	return cmp.Or(names...)
}

func listed(secrets []secret.Secret, word func(secret.Secret) string, between string) string {
	var said []string
	for _, s := range secrets {
		if !slices.Contains(said, word(s)) && len(said) < maxNamesShown {
			said = append(said, word(s))
		}
	}
	return strings.Join(said, between)
}

// MayPicture returns a refusal if a screenshot could show a secret, since a picture cannot be redacted.
func (g *Guard) MayPicture(page *browser.Inspection) error {
	if page != nil && g.Vault.Redact(page.Text) != page.Text {
		return blocked(secretShown.New(), "the page shows a stored secret, so no screenshot is taken.")
	}
	return nil
}

// Hint tells a model which secrets it can type on a page. A login may be in another host's frame, so those of the
// sites that the user gave by address count too. It is empty when there are none.
func (g *Guard) Hint(pageURL string) string {
	if len(g.Vault.Secrets) == 0 {
		return ""
	}
	host, named := site.Parse(pageURL).Host, goal.SitesIn(g.asker.Words)
	offered := slices.DeleteFunc(slices.Clone(g.Vault.Secrets), func(s secret.Secret) bool {
		elsewhere := s.Site != host && named.ByAddress(site.Address{Host: s.Site}.Site())
		return !s.Covers(pageURL) && !elsewhere
	})
	if len(offered) == 0 {
		return ""
	}
	return "Secrets to type as written: " + g.Vault.Redact(listed(offered, secret.Secret.ExactPlaceholder, " "))
}
