package workflow

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"errand/agent/secret"
	"errand/agent/workflow/token"
	"errand/internal/site"
)

// door is a step that types a secret, with what its workflow knows of the place. A host can have several applications,
// at other ports or in other folders.
type door struct {
	step    Step
	login   []Step // the steps on login pages that it is one of, if it is
	opened  string // the address that the workflow last opened before it
	landing string // where the login led; may be empty
	account string // that it was recorded with; may be empty
}

// doors lists a definition's. values fill in its addresses.
func (d Definition) doors(values Values) (doors []door) {
	defaults := d.defaults()
	opened := values.inAddress(d.StartURL)
	var visit func(steps []Step)
	visit = func(steps []Step) {
		for i, step := range steps {
			if to := values.inAddress(step.Value); step.Do.spec().address && site.Of(to) != "" {
				opened = to
			}
			if step.Secret != "" && !step.Skip {
				login := loginAround(steps, i)
				doors = append(doors, door{
					step: step, login: login, opened: opened, landing: landingOf(login, values, opened),
					account: cmp.Or(step.Account, defaults.in(accountIn(login))),
				})
			}
			visit(step.Steps)
			visit(step.Else)
			visit(step.Recovery)
		}
	}
	visit(d.Steps)
	return doors
}

// loginAround returns the run of steps on login pages that a step is in, or nil.
func loginAround(steps []Step, at int) []Step {
	if !steps[at].OnLogin {
		return nil
	}
	from, to := at, at
	for from > 0 && steps[from-1].OnLogin {
		from--
	}
	for to < len(steps) && steps[to].OnLogin {
		to++
	}
	return steps[from:to]
}

// landingOf makes do with the pattern of an address, which older workflows have alone.
func landingOf(login []Step, values Values, opened string) string {
	if len(login) == 0 || login[len(login)-1].Effect == nil {
		return ""
	}
	effect, start := login[len(login)-1].Effect, site.Parse(opened)
	if host, path, _ := strings.Cut(effect.Address, "/"); effect.Landing == "" && host == start.Host && host != "" {
		return string(secret.ApplicationAt(start, "")) + path
	}
	return values.inAddress(effect.Landing)
}

var (
	loginWord  = regexp.MustCompile(`(?i)^(log[-_]?[io]n|sign[-_]?[io]n|entrar|connexion|anmelden)\b`)
	scriptName = regexp.MustCompile(`(?i)\.(php|cgi|pl|aspx?|jsp|do|html?)$`)
)

func partsOf(address string) []string {
	return strings.FieldsFunc(site.Parse(token.Without(address)).Path, func(r rune) bool { return r == '/' })
}

// folderOf returns the parts of a page's path that come before its own name, or before the word for a login.
func folderOf(page string) []string {
	parts := partsOf(page)
	if at := slices.IndexFunc(parts, loginWord.MatchString); at >= 0 {
		return parts[:at]
	}
	if len(parts) > 0 && !strings.HasSuffix(site.Parse(page).Path, "/") {
		return parts[:len(parts)-1]
	}
	return parts
}

// isEntrance reports whether a page is named like a login or a program's script, so that its folder is that program's.
func isEntrance(page string) bool {
	return slices.ContainsFunc(partsOf(page), func(part string) bool { return loginWord.MatchString(part) || scriptName.MatchString(part) })
}

// application is the folder that the login's page shares with the other addresses of the login. Where the page was not
// recorded, it is as much as the workflow tells: the origin that it opened, or else the site.
func (d door) application() secret.Application {
	switch {
	case d.step.Page != "":
	case d.step.Site == "" || d.step.Site == site.Of(d.opened):
		return secret.ApplicationAt(site.Parse(d.opened), "")
	default:
		return secret.NarrowedBy(site.Parse(d.opened).Scheme+"://"+d.step.Site, d.step.Site)
	}
	folder := folderOf(d.step.Page)
	for _, other := range []string{d.landing, cmp.Or(d.step.Target, &Target{}).identity().Action} {
		if originOf(other) == originOf(d.step.Page) {
			folder = sharedParts(folder, partsOf(other))
		}
	}
	if at := slices.IndexFunc(folder, token.IsDigest); at >= 0 {
		folder = folder[:at]
	}
	if d.login == nil { // such as a card's number, on a page of this one order
		folder = nil
	}
	return secret.ApplicationAt(site.Parse(d.step.Page), strings.Join(append([]string{""}, folder...), "/"))
}

func sharedParts(a, b []string) []string {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return a[:shared]
}

// opens reports whether this is the login of the page that a run has met on its way to another.
func (d door) opens(met, wanted string) bool {
	switch {
	case d.step.Page == "" || cmp.Or(d.step.Target, &Target{}).Frame != "":
		return d.mayOpen(met, wanted)
	case !d.application().Covers(met):
		return false
	case isEntrance(met) || !samePage(met, wanted) || strings.HasSuffix(site.Parse(met).Path, "/"):
		folder := func(page string) string { return "http://host/" + strings.Join(folderOf(page), "/") }
		return token.Alike(folder(met), folder(d.step.Page))
	}
	return true // the application shows its login in the place of any page
}

// mayOpen is opens for a login that knows only where its workflow started, and perhaps where it led.
func (d door) mayOpen(met, wanted string) bool {
	origin := secret.ApplicationAt(site.Parse(d.opened), "")
	if !origin.Covers(met) {
		return origin.Covers(wanted) && cmp.Or(d.step.Site, site.Of(d.opened)) == site.Of(met) // the same application has sent it there
	}
	if own := folderOf(d.opened); isEntrance(d.opened) && isEntrance(met) && sharesFirst(own, d.landing) {
		return sharesFirst(own, met)
	}
	if home := folderOf(met); isEntrance(met) && sharesFirst(home, wanted) {
		return sharesFirst(home, d.opened) || sharesFirst(home, d.landing)
	}
	return true
}

func sharesFirst(folder []string, address string) bool {
	return len(sharedParts(folder, partsOf(address))) > 0
}
