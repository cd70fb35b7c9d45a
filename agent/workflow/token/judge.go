package token

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// certainty is how surely a part of an address is a token.
type certainty int

const (
	none     certainty = iota
	possible           // it looks random, as the id of a record may
	likely             // so does its name, though a share link or a talk's "session" has such a name too
	sure
)

// The patterns for keys see them in lower case, with their words joined by underscores.
var (
	guardKey = regexp.MustCompile(`csrf|xsrf|(^|_|wp|ajax)nonce|sectok|sess_?(key|id)|jsessionid|hmac|form_?(key|hash)|` +
		`(authenticity|verification|security|request|form|access|refresh|auth|session|id)_?token|^cf(id|token)$|^(jwt|otp)$`)
	tokenKey     = regexp.MustCompile(`tok(en)?$|(^|_)(sess|session|sid|auth|sig|signature|secret|ticket|crumb)(_?(id|key))?$`)
	signatureKey = regexp.MustCompile(`(^|_)(sig|signature|hmac)$`)
	// signedKey goes with a signature: until when it holds, and who made it.
	signedKey = regexp.MustCompile(`^x_(amz|goog)_|^(exp|expires?|expiry|ts|timestamp|policy|s[etpvr]|spr|sk[a-z]+)$|` +
		`(access|key_pair|access_?key)_?id$`)
	idKey = regexp.MustCompile(`(^|_)(u?u?id|guid|pk|slug|ref|no|number|sku|commit|sha|rev)s?$`)

	humps     = regexp.MustCompile(`([a-z])([A-Z])`)
	marks     = regexp.MustCompile(`[^a-z0-9]+`)
	opaque    = regexp.MustCompile(`^[\w+/=.:~\\|$*-]+$`)
	hexDigits = regexp.MustCompile(`(?i)^[0-9a-f-]*[a-f][0-9a-f-]*$`)
	uuid      = regexp.MustCompile(`(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	webToken  = regexp.MustCompile(`^eyJ[\w-]+\.[\w-]+\.[\w-]*$`)
)

const (
	shortestRandom = 10 // characters, of a value that nothing else speaks against
	shortestNamed  = 6  // of one that is named like a token
	longNamed      = 16 // from which such a one need not look random
)

// pair is one key of a query with its value, as they are written.
type pair struct {
	key, value string
	certainty
}

func (p pair) name() string {
	return strings.Trim(marks.ReplaceAllString(strings.ToLower(humps.ReplaceAllString(unescaped(p.key), "${1}_$2")), "_"), "_")
}

func (p pair) namesRecord() bool { return idKey.MatchString(p.name()) && p.certainty == none }

// judge weighs a pair by itself. A value with a parameter in it is the user's own.
func (p pair) judge() certainty {
	name, value := p.name(), unescaped(p.value)
	named := tokenKey.MatchString(name)
	switch {
	case strings.Contains(p.value, "${"):
		return none
	case p.value == blank, p.key == "_", guardKey.MatchString(name), webToken.MatchString(value):
		return sure
	case named && strings.HasPrefix(p.key, "_"): // frameworks keep such names for themselves
		return sure
	case IsDigest(p.value):
		return possible
	case named && uuid.MatchString(value) && !strings.Contains(name, "tok"):
		return possible
	case named && (looksRandom(value, shortestNamed) || len(value) >= longNamed && opaque.MatchString(value)):
		return likely
	case !idKey.MatchString(name) && looksRandom(value, shortestRandom):
		return possible
	}
	return none
}

// judgeAll also weighs the pairs of a query against each other.
func judgeAll(pairs []pair) {
	signed, identified := false, false
	for i, p := range pairs {
		pairs[i].certainty = p.judge()
		signed = signed || pairs[i].certainty >= likely && signatureKey.MatchString(p.name())
		identified = identified || pairs[i].namesRecord()
	}
	for i, p := range pairs {
		switch {
		case strings.Contains(p.value, "${"):
		case signed && (signedKey.MatchString(p.name()) || signatureKey.MatchString(p.name())):
			pairs[i].certainty = sure
		case identified && p.certainty == likely:
			pairs[i].certainty = sure
		case identified && p.certainty == possible && !IsDigest(p.value) && (len(p.key) <= 2 || p.key[0] == '_'):
			pairs[i].certainty = likely
		}
	}
}

// looksRandom tells drawn characters from words and numbers, by how often their class changes.
func looksRandom(value string, shortest int) bool {
	if len(value) < shortest || !opaque.MatchString(value) {
		return false
	}
	if hexDigits.MatchString(value) {
		return strings.ContainsFunc(value, unicode.IsDigit)
	}
	changes, before := 0, ' '
	for _, r := range value {
		turns := unicode.IsDigit(r) && unicode.IsLetter(before) || unicode.IsLetter(r) && unicode.IsDigit(before)
		if turns || unicode.IsUpper(r) && unicode.IsLower(before) {
			changes++
		}
		before = r
	}
	return changes >= max(2, len(value)/5)
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
