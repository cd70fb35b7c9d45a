package failure

import (
	"encoding/json"
	"errors"
	"net"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABrokenJSONFileGetsALineAndAColumn(t *testing.T) {
	for text, want := range map[string]string{
		"{\n \"é\": 1,}": "line 2 is not valid JSON at column 9",
		"{\"a\": [":      "line 1 is not valid JSON at column 7",
		"":               "line 1 is not valid JSON at column 1",
	} {
		assert.Equal(t, want, OfJSON([]byte(text), json.Unmarshal([]byte(text), new(any))).Message)
	}
}

func TestAConnectionsFailureIsWordedOrQuoted(t *testing.T) {
	dialling := func(err error) *Failure { return OfConnection(&net.OpError{Op: "dial", Err: err}, strings.ToUpper) }

	assert.Equal(t, "network_refused", dialling(syscall.ECONNREFUSED).Key)
	assert.Equal(t, "network_no_host", dialling(&net.DNSError{Name: "refused.test", Err: "no such host"}).Key)
	assert.Equal(t, Quotation("ODD"), dialling(errors.New("odd")))
}

func TestALibrarysErrorInABlankIsAQuotation(t *testing.T) {
	whole := atStep.New("number", 1, "cause", errors.New("zip: not valid"))

	assert.Equal(t, "Step 1: zip: not valid", whole.Message)
	assert.Equal(t, Phrases{Quotation("zip: not valid")}, whole.Phrases)
}
