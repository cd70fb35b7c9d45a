package failure

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	missing = Define("not_found", "test_missing", "{name} is not on page {page}.")
	atStep  = Define("", "test_step", "Step {number}: {cause}")
)

func TestACauseGivesItsWordsAndItsCode(t *testing.T) {
	cause := missing.New("name", "Save", "page", 2)
	whole := atStep.New("number", 3, "cause", cause)

	assert.Equal(t, &Failure{
		Code: "not_found", Message: "Step 3: Save is not on page 2.",
		Key: "test_step", Params: map[string]string{"number": "3"}, Cause: cause,
	}, whole)
	assert.True(t, missing.Is(whole))
	assert.False(t, atStep.Is(cause))
}

func TestAValueIsNeverTakenForABlank(t *testing.T) {
	assert.Equal(t, "{page} is not on page 1.", missing.New("name", "{page}", "page", 1).Message)
}

func TestAKeyIsDefinedOnce(t *testing.T) {
	assert.Panics(t, func() { Define("other", "test_missing", "Again.") })
}
