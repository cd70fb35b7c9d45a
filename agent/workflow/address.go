package workflow

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/agent/workflow/token"
	"errand/internal/failure"
	"errand/internal/site"
	"errand/internal/words"
)

// inAddress escapes the values, except one that begins the address and so is an address itself.
func (v Values) inAddress(address string) string {
	head := ""
	if at := reference.FindStringIndex(address); at != nil && at[0] == 0 {
		head = strings.TrimSpace(v.in(address[:at[1]]))
		address = address[at[1]:]
	}
	return head + v.put(address, escapeInAddress)
}

// startMoves reports whether the start address may depend on the day, which only a run knows in its owner's time zone.
// Its tab then opens at the root of the site.
func (d Definition) startMoves() bool {
	return d.Format >= formulaFormat && (strings.Contains(d.StartURL, "today(") || strings.Contains(d.StartURL, "now("))
}

func rootOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return parsed.Scheme + "://" + parsed.Host + "/"
}

// checkAddresses refuses values that make a part of a path "." or "..". A browser follows those however they are escaped.
func (d Definition) checkAddresses(values Values) error {
	addresses := []string{d.StartURL}
	walk(d.Steps, func(step *Step) {
		if step.Do.spec().address {
			addresses = append(addresses, step.Value)
		}
	})
	for _, address := range addresses {
		path, _, _ := strings.Cut(address, "?")
		for _, part := range strings.Split(path, "/")[1:] {
			if filled := values.in(part); filled != part && (filled == "." || filled == "..") {
				return dotsAsValue.New("written", fmt.Sprintf("%.60s", part), "value", failure.Quoted(filled))
			}
		}
	}
	start, err := d.scopeWith(values).address(d.StartURL)
	if err != nil {
		return inStart.New("cause", err)
	}
	if site.Of(start) == "" {
		return startNotWeb.New("address", failure.Quoted(start))
	}
	return nil
}

var addressPart = regexp.MustCompile(`[/=][^/?&=#]+`)

// outOfAddress puts references in the place of the values that are a whole part of an address's path or query.
// fits says whether such a part is that value, and not the same by chance.
func (v Values) outOfAddress(address string, fits func(name string, inPath bool) bool) string {
	scheme, rest, isAddress := strings.Cut(address, "://")
	if !isAddress {
		return address
	}
	return scheme + "://" + addressPart.ReplaceAllStringFunc(rest, func(part string) string {
		decoded, _ := url.QueryUnescape(part[1:]) // what cannot be decoded holds no value
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if v[name] == decoded && tells(decoded) && fits(name, part[0] == '/') {
				return part[:1] + "${" + name + "}"
			}
		}
		return part
	})
}

func originOf(address string) string {
	parsed := site.Parse(address)
	return fmt.Sprint(parsed.Host, ":", parsed.Port)
}

func samePage(a, b string) bool {
	return originOf(a) == originOf(b) && site.Parse(a).Path == site.Parse(b).Path
}

// pathParts takes a fragment that is a route, such as #/inbox, for part of the path.
func pathParts(address site.Address) []string {
	path := address.Path
	if _, route, is := strings.Cut(address.Tail, "#/"); is {
		route, _, _ = strings.Cut(route, "?")
		path += "/" + route
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// addressPattern keeps what an address has in common with those that other runs will see.
func addressPattern(address string, values Values) string {
	parsed := site.Parse(token.Without(address))
	if parsed.Host == "" {
		return ""
	}
	parts := pathParts(parsed)
	for i, part := range parts {
		decoded, _ := url.PathUnescape(part) // what cannot be decoded holds no value
		holdsValue := slices.ContainsFunc(slices.Collect(maps.Values(values)), func(value string) bool { return words.Holds(decoded, value) })
		if holdsValue || strings.ContainsFunc(part, unicode.IsDigit) {
			parts[i] = "*"
		}
	}
	return parsed.Host + "/" + strings.Join(parts, "/")
}

// isAt reports whether an address fits a pattern. With anyItem, the last part of the path may be any.
func isAt(address, pattern string, anyItem bool) bool {
	parsed := site.Parse(token.Without(address))
	host, path, _ := strings.Cut(pattern, "/")
	wanted, parts := pathParts(site.Address{Path: path}), pathParts(parsed)
	if anyItem && len(wanted) > 0 {
		wanted[len(wanted)-1] = "*"
	}
	return parsed.Host == host && slices.EqualFunc(wanted, parts, func(a, b string) bool { return a == "*" || a == b })
}
