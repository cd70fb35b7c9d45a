package words

import (
	"net/url"
	"regexp"
	"strings"
)

var escape = regexp.MustCompile(`(%[0-9a-fA-F]{2})+`)

// Unescape decodes the percent escapes that can be decoded, and leaves a stray percent sign as it is.
func Unescape(text string) string {
	return escape.ReplaceAllStringFunc(text, func(escaped string) string {
		decoded, _ := url.PathUnescape(escaped) // the pattern admits only what is valid
		return strings.ToValidUTF8(decoded, escaped)
	})
}
