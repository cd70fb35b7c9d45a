package secret

import (
	"regexp"
	"strings"

	"errand/internal/site"
	"errand/internal/words"
)

var (
	secondFactor = regexp.MustCompile(`\b(t?otp|[2m]fa|a2f)|one ?time|(two|2|second|multi) ?(factor|step)|authenticator|` +
		`dois fatores|duas etapas|deux (facteurs|etapes)|double auth|dos (pasos|factores)|zwei ?faktor|einmal|due fattori`)
	ofProving = regexp.MustCompile(`verif|challenge|auth?enti|bestatig`)
	someCode  = regexp.MustCompile(`code\b|codigo|codice|验证码|コード`)
	otherCode = regexp.MustCompile(`recovery|backup|scratch|recupera|secours|wiederherstell|post|zip|promo|coupon|card\b`)
)

// AsksForCode reports whether a field takes the code of a second factor. Its description is its label and attributes.
// Where those say only "code", the address of its page decides.
func AsksForCode(description, page string) bool {
	field, path := words.Plain(description), words.Plain(site.Parse(page).Path)
	switch {
	case otherCode.MatchString(field):
		return false
	case strings.Contains(field, "one time code"):
		return true
	case !someCode.MatchString(field):
		return codeName.MatchString(field)
	}
	return secondFactor.MatchString(field+" "+path) || ofProving.MatchString(field+" "+path)
}

// codeName needs no other word. "One time" alone could be a donation.
var codeName = regexp.MustCompile(`\b(t?otp|[2m]fa)\b|one time password`)
