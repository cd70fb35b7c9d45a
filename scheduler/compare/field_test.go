package compare

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

func TestAFieldUnderItsLabelIsOneLine(t *testing.T) {
	lines, _ := Part([]browser.Block{{Text: "Stock"}, {Text: "Stock: 9"}}, "Stock")
	assert.Equal(t, []string{"Stock: 9"}, Texts(lines))
}
