package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMessageFollowsItsFieldAfterOneColon(t *testing.T) {
	for _, label := range []string{"Stock", "Stock:", "Stock\u00a0:", "Stock: *", "Stock："} {
		assert.Equal(t, "Stock: Too low", PageMessage{Field: label, Text: "Too low"}.Words(), label)
	}
	assert.Equal(t, "Too low", PageMessage{Text: "Too low"}.Words())
}
