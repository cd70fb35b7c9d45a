package workflow

import (
	"strings"

	"errand/internal/site"
)

// AutoRun starts a workflow when the user visits a site.
type AutoRun struct {
	Host            string `json:"host" maxLength:"300" doc:"Exactly this host, with or without www."`
	Path            string `json:"path,omitempty" maxLength:"2000" doc:"This path and those below it. Empty is any."`
	CooldownMinutes int    `json:"cooldown_minutes" minimum:"1" maximum:"525600"`
}

// Matches compares the parsed address, so another site's query or a longer host name triggers nothing.
func (a *AutoRun) Matches(address string) bool {
	parsed := site.Parse(address)
	if a == nil || parsed.Host == "" || strings.TrimPrefix(parsed.Host, "www.") != strings.TrimPrefix(a.Host, "www.") {
		return false
	}
	return strings.HasPrefix(parsed.Path+"/", strings.TrimSuffix("/"+strings.Trim(a.Path, "/"), "/")+"/")
}

// StartsAt reports whether an address is a page like the one where a definition begins.
func (d Definition) StartsAt(address string) bool {
	return isAt(address, addressPattern(d.StartURL, nil), false)
}
