// Package token keeps out of stored addresses what holds for one session or one use: CSRF tokens, session ids and
// signatures. It judges by a value's look as well as its name, and keeps what says which record is meant.
package token

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// blank stands in an address for a token that the page is to supply.
const blank = "{token}"

var digestForm = regexp.MustCompile(`^~[0-9a-f]{6}$`)

// IsDigest reports whether a part of a Mark stands for what may be a token.
func IsDigest(value string) bool { return digestForm.MatchString(value) }

// digest tells one record's id from another's, and is far too short to give a token back.
func digest(value string) string {
	if IsDigest(value) {
		return value
	}
	return fmt.Sprintf("~%.3x", sha256.Sum256([]byte(unescaped(value))))
}

// Without returns an address with its tokens left out.
func Without(address string) string {
	return rewrite(address, func(p pair) (string, bool) {
		if p.certainty == possible {
			return p.value, true
		}
		return "", false
	})
}

var shareLink = regexp.MustCompile(`^[^?#;]*\?token=[^&#]*$`)

// Start is Without for an address that no page leads to. It spares a share link, whose token alone says what it shows.
func Start(address string) string {
	if shareLink.MatchString(address) {
		return address
	}
	return Without(address)
}

// Blanked returns an address with a blank for each token, which Filled can fill in.
func Blanked(address string) string {
	return rewrite(address, func(p pair) (string, bool) {
		if p.certainty == possible {
			return p.value, true
		}
		return blank, true
	})
}

// HasBlanks reports whether an address waits for a token.
func HasBlanks(address string) bool { return strings.Contains(address, blank) }

// Mark returns a link's address as a target keeps it. What may be a token or an id becomes a digest, which still finds
// its record. In a row of a list, such a value stays if nothing else in the address can be the row's id.
func Mark(address string, inRow bool) string {
	doubtful := 0
	digested := rewrite(address, func(p pair) (string, bool) {
		if p.certainty == sure {
			return "", false
		}
		doubtful++
		return digest(p.value), true
	})
	onlyID := doubtful == 1 && inRow && !holdsID(digested)
	if bare := Without(address); onlyID && Mark(bare, false) == digested {
		return bare
	}
	return digested
}

var idPart = regexp.MustCompile(`(?i)[/=]\d+([/?&#]|$)|[?&_]id=`)

func holdsID(address string) bool { return idPart.MatchString(address) }

// Telling reports whether an address says what it leads to without its tokens, in which a signed link may hide its record.
func Telling(address string) bool { return Without(address) == address || holdsID(Without(address)) }

// Same reports whether two addresses surely lead to the same thing. Either may be a Mark.
func Same(a, b string) bool { return Mark(a, false) == Mark(b, false) }

// Alike reports whether two addresses differ at most in what may be a token, and so may also be an id.
func Alike(a, b string) bool {
	drop := func(pair) (string, bool) { return "", false }
	return rewrite(a, drop) == rewrite(b, drop)
}

// Filled returns a Blanked address with the tokens that a page has now. It takes a link to the same thing, or else
// the values that the origin's links give those keys. A blank that the page has nothing for is left out.
func Filled(address string, links []string) string {
	bare := Without(address)
	same := slices.DeleteFunc(slices.Clone(links), func(link string) bool { return link == bare || Without(link) != bare })
	if len(same) > 0 && !slices.ContainsFunc(same, func(link string) bool { return !Same(link, same[0]) }) {
		return same[0]
	}
	present := map[string][]string{}
	for _, link := range links {
		if origin(link) != origin(address) {
			continue
		}
		rewrite(link, func(p pair) (string, bool) {
			if p.key != "" && p.certainty >= likely && !slices.Contains(present[p.key], p.value) {
				present[p.key] = append(present[p.key], p.value)
			}
			return "", false
		})
	}
	return rewrite(address, func(p pair) (string, bool) {
		switch {
		case p.value != blank:
			return p.value, true
		case len(present[p.key]) == 1: // one that differs from link to link holds for that link alone
			return present[p.key][0], true
		}
		return "", false
	})
}

var originPart = regexp.MustCompile(`^[^/]*//[^/?#]*`)

func origin(address string) string { return originPart.FindString(address) }

var addressInText = regexp.MustCompile(`https?://[^\s"'<>]*[^\s"'<>.,)]`)

// InText is Without for each address that a text spells out.
func InText(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return addressInText.ReplaceAllStringFunc(text, Without)
}
