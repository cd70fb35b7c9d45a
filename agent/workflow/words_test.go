package workflow

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPartWithNoHeadingIsSaidInWords(t *testing.T) {
	assert.Equal(t, `link "Issues" in the navigation`, (&Target{Role: "link", Name: "Issues", Section: "(nav)"}).String())
	assert.Equal(t, `link "Issues" under "(old)"`, (&Target{Role: "link", Name: "Issues", Section: "(old)"}).String())
}
