package gate

import (
	"strings"

	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/secret"
	"errand/internal/site"
)

const maxNamesShown = 8

// Reveal puts the values of secrets in the place of their placeholders, for a field in a frame of their own site.
func (g *Guard) Reveal(value string, field browser.Element) (string, error) {
	for _, used := range g.Vault.In(value) {
		switch {
		case !site.Covers(used.Site, site.Parse(field.FrameURL).Host):
			return "", blocked(secretElsewhere.New("name", used.Name, "site", used.Site),
				"%s may be typed only on %s.", used.Placeholder(), used.Site)
		case used.Value == "":
			return "", blocked(secretLost.New("name", used.Name),
				"%s can no longer be decrypted. The user must enter it again in Settings.", used.Placeholder())
		}
	}
	return g.Vault.Replace(value, func(s secret.Secret) string { return s.Value }), nil
}

// MayPicture returns a refusal if a screenshot could show a secret, since a picture cannot be redacted.
func (g *Guard) MayPicture(page *browser.Inspection) error {
	if page != nil && g.Vault.Redact(page.Text) != page.Text {
		return blocked(secretShown.New(), "the page shows a stored secret, so no screenshot is taken.")
	}
	return nil
}

// Hint tells a model which secrets it can type on a page. A login may be in another site's frame, so those of the
// sites that the user gave by address count too. It is empty when there are none.
func (g *Guard) Hint(pageURL string) string {
	if len(g.Vault.Secrets) == 0 {
		return ""
	}
	host, named := site.Parse(pageURL).Host, goal.SitesIn(g.asker.Words)
	var names []string
	for _, s := range g.Vault.Secrets {
		if site.Covers(s.Site, host) || named.ByAddress(site.Address{Host: s.Site}.Site()) {
			names = append(names, s.Placeholder())
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "Secrets to type as written: " + strings.Join(names[:min(len(names), maxNamesShown)], " ")
}
