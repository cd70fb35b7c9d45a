package secret

import (
	"cmp"
	"encoding/base32"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"errand/internal/failure"
)

const shortestKey = 10 // bytes, which is the least that sites give

// Seed makes the codes of a second factor, by RFC 6238.
type Seed struct {
	key       string // in base32
	digits    int
	period    time.Duration
	algorithm otp.Algorithm
}

var (
	algorithms = map[string]otp.Algorithm{"SHA1": otp.AlgorithmSHA1, "SHA256": otp.AlgorithmSHA256, "SHA512": otp.AlgorithmSHA512}

	noSeed    = failure.Refusal("not_a_seed", "Paste the setup key that the site shows beside its QR code, or an otpauth://totp/ address; a code will not do.")
	seedUnfit = failure.Refusal("seed_unfit", "Its codes must have 6 to 8 digits, last 10 to 120 seconds, and be made with SHA1, SHA256 or SHA512.")
)

// IsSeedAddress reports whether a value is what the QR code of a second factor holds, and so can be no password.
func IsSeedAddress(value string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(strings.TrimSpace(value)), "://")
	return found && strings.HasPrefix(scheme, "otpauth")
}

// ParseSeed reads a key in any case and grouping, or an otpauth address. Its error holds nothing of the value.
func ParseSeed(value string) (Seed, error) {
	settings := url.Values{"secret": {value}}
	if IsSeedAddress(value) {
		address, err := url.Parse(strings.TrimSpace(value))
		if err != nil || !strings.EqualFold(address.Host, "totp") {
			return Seed{}, noSeed.New()
		}
		settings = address.Query()
	}
	grouping := strings.NewReplacer("-", "", "=", "")
	key := strings.ToUpper(grouping.Replace(strings.Join(strings.Fields(settings.Get("secret")), "")))
	raw, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(key)
	if err != nil || len(raw) < shortestKey {
		return Seed{}, noSeed.New()
	}
	digits, _ := strconv.Atoi(cmp.Or(settings.Get("digits"), "6"))
	seconds, _ := strconv.Atoi(cmp.Or(settings.Get("period"), "30"))
	algorithm, known := algorithms[strings.ToUpper(cmp.Or(settings.Get("algorithm"), "SHA1"))]
	if !known || digits < 6 || digits > 8 || seconds < 10 || seconds > 120 || settings.Has("encoder") {
		return Seed{}, seedUnfit.New()
	}
	seed := Seed{key: key, digits: digits, period: time.Duration(seconds) * time.Second, algorithm: algorithm}
	if _, err := seed.Code(time.Now()); err != nil { // its length is one that base32 never has
		return Seed{}, noSeed.New()
	}
	return seed, nil
}

// Address is the seed as it is stored.
func (s Seed) Address() string {
	return fmt.Sprintf("otpauth://totp/?secret=%s&digits=%d&period=%.0f&algorithm=%s", s.key, s.digits, s.period.Seconds(), s.algorithm)
}

// Code is the one that holds at a time.
func (s Seed) Code(at time.Time) (string, error) {
	return totp.GenerateCodeCustom(s.key, at, totp.ValidateOpts{
		Period: uint(s.period.Seconds()), Digits: otp.Digits(s.digits), Algorithm: s.algorithm,
	})
}

// Expiry is when the code of a time gives way to the next.
func (s Seed) Expiry(at time.Time) time.Time {
	seconds := int64(s.period.Seconds())
	return time.Unix((at.Unix()/seconds+1)*seconds, 0)
}

// hidden is what must be kept out of every text: the value, or the key of a seed.
func (s Secret) hidden() string {
	if !s.TOTP {
		return s.Value
	}
	seed, _ := ParseSeed(s.Value) // one that is lost has no key
	return seed.key
}
