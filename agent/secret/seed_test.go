package secret

import (
	"encoding/base32"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The keys and codes are those of RFC 6238, appendix B.
func TestSeedsAsTheyArePasted(t *testing.T) {
	long := base32.StdEncoding.EncodeToString([]byte("12345678901234567890123456789012"))
	for pasted, want := range map[string]string{
		"GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ":                                                     "287082",
		"\t gezd gnbv gy3t qojq\u00a0gezd-gnbv-gy3t-qojq\n":                                    "287082",
		"otpauth://totp/Wiki:ada?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&issuer=Wiki&digits=8": "94287082",
		"OTPAUTH://TOTP/x?algorithm=sha256&digits=8&secret=" + long:                            "46119246",
	} {
		seed, err := ParseSeed(pasted)
		require.NoError(t, err, pasted)
		stored, err := ParseSeed(seed.Address())
		require.NoError(t, err)
		code, err := stored.Code(time.Unix(59, 0))
		require.NoError(t, err)
		assert.Equal(t, want, code, pasted)
	}
}

func TestWhatIsNoSeedIsRefusedWithoutBeingQuoted(t *testing.T) {
	const key = "GEZDGNBVGY3TQOJQ"
	for _, pasted := range []string{
		"123456", "GEZDGNBV", key + "01", key + "A", "otpauth://hotp/x?secret=" + key, "otpauth-migration://offline?data=" + key,
		"otpauth://totp/x?digits=4&secret=" + key, "otpauth://totp/x?period=0&secret=" + key, "otpauth://totp/%zz?secret=" + key,
		"otpauth://totp/x?algorithm=MD5&secret=" + key,
	} {
		_, err := ParseSeed(pasted)
		require.Error(t, err, pasted)
		assert.NotContains(t, err.Error(), "GEZD")
	}
}

func TestASeedThatAPageShowsIsRedacted(t *testing.T) {
	seed, err := ParseSeed(strings.Repeat("GEZDGNBVGY3TQOJQ", 2))
	require.NoError(t, err)
	vault := NewVault([]Secret{{Name: "code", TOTP: true, Value: seed.Address()}})
	assert.Equal(t, "Key: {{code}}.", vault.Redact("Key: gezd gnbv gy3t qojq gezd gnbv gy3t qojq."))
}

func TestWhichFieldsTakeACode(t *testing.T) {
	for field, want := range map[[2]string]bool{
		{"Digits one-time-code", "/"}: true, {"OTP", "/"}: true, {"Código de verificação", "/"}: true, {"Code d’authentification", "/"}: true,
		{"Passcode passcode", "/user/two_factor"}: true, {"Code", "/login/2fa"}: true, {"Bestätigungscode", "/"}: true,
		{"Code", "/products/new"}: false, {"Postal code", "/verify-address"}: false, {"One-time donation", "/"}: false,
		{"Recovery code", "/2fa"}: false, {"Password", "/2fa"}: false, {"Card verification code", "/pay"}: false,
		{"Author code", "/authors"}: false, {"Auth token", "/settings"}: false, {"Code", "/auth/group/add"}: false,
	} {
		assert.Equal(t, want, AsksForCode(field[0], "https://a.test"+field[1]), field)
	}
}
