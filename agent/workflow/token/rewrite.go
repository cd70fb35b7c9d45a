package token

import (
	"net/url"
	"regexp"
	"strings"
)

// rule returns the value that a pair is to have, or false to leave the pair out. A part of the path has no key.
type rule func(pair) (string, bool)

var (
	pathParameter = regexp.MustCompile(`;([\w.-]+)=([^;/]*)`)
	// sessionFolder is how ASP.NET and cPanel carry a session without a cookie.
	sessionFolder = regexp.MustCompile(`/(\((?:[A-Z]\([\w-]+\))+\)|cpsess\d+)/`)
)

// rewrite applies a rule to all that may be a token, and leaves every other byte as it is written.
func rewrite(address string, change rule) string {
	address, fragment, hasFragment := strings.Cut(address, "#")
	page, query, hasQuery := strings.Cut(address, "?")
	address = rewritePath(page, change)
	if kept := rewriteQuery(query, change); kept != "" || hasQuery && query == "" {
		address += "?" + kept
	}
	if !hasFragment {
		return address
	}
	kept := rewrite(fragment, change) // a route
	if !strings.Contains(fragment, "?") && !strings.HasPrefix(fragment, "/") {
		kept = rewriteQuery(fragment, change)
	}
	if kept == "" && fragment != "" {
		return address
	}
	return address + "#" + kept
}

// rewritePath never leaves a blank: a site that carries its session there gives out a new one.
func rewritePath(page string, change rule) string {
	page = sessionFolder.ReplaceAllString(page, "/")
	page = pathParameter.ReplaceAllStringFunc(page, func(written string) string {
		key, value, _ := strings.Cut(written[1:], "=")
		if (pair{key: key, value: value}).judge() >= likely {
			return ""
		}
		return written
	})
	parts := strings.Split(page, "/")
	const afterHost = 3
	for i := afterHost; i < len(parts); i++ {
		part := pair{value: parts[i], certainty: judgeFolder(parts[i-1], parts[i])}
		if part.certainty != none {
			parts[i], _ = change(part)
		}
	}
	return strings.Join(parts, "/")
}

// judgeFolder takes the part before for a key, as in /logout/form_key/Zx81kQ. Any other may well be an id.
func judgeFolder(before, part string) certainty {
	switch {
	case part == blank, webToken.MatchString(part):
		return sure
	case guardKey.MatchString(pair{key: before}.name()) && looksRandom(part, shortestRandom):
		return sure
	case IsDigest(part), looksRandom(part, longNamed) && !uuid.MatchString(part):
		return possible
	}
	return none
}

func rewriteQuery(query string, change rule) string {
	written := strings.Split(query, "&")
	pairs := make([]pair, len(written))
	for i, text := range written {
		pairs[i].key, pairs[i].value, _ = strings.Cut(text, "=")
	}
	judgeAll(pairs)
	var kept []string
	for i, p := range pairs {
		switch {
		case p.key == "" || !strings.Contains(written[i], "="):
			kept = append(kept, written[i])
		case p.certainty == none:
			kept = append(kept, p.key+"="+withoutInner(p.value))
		default:
			if value, stays := change(p); stays {
				kept = append(kept, p.key+"="+value)
			}
		}
	}
	return strings.Join(kept, "&")
}

// withoutInner takes the tokens out of an address within an address, such as the page to return to.
func withoutInner(value string) string {
	inner := unescaped(value)
	if !strings.ContainsAny(inner, "?;") || strings.Contains(value, "${") {
		return value
	}
	if bare := Without(inner); bare != inner {
		return url.QueryEscape(bare)
	}
	return value
}
