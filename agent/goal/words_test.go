package goal

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWordFiles(t *testing.T) {
	for _, l := range languages {
		for key, alternatives := range l.vocabulary {
			assert.Contains(t, wordsOf("en"), key, "%s.yaml has a key that en.yaml does not explain", l.tag)
			for _, alternative := range alternatives {
				pattern, err := regexp.Compile(alternative)
				if assert.NoError(t, err, "%s.yaml, %s", l.tag, key) {
					assert.False(t, pattern.MatchString(""), "%s.yaml, %s: %q matches anything", l.tag, key, alternative)
				}
			}
		}
	}
}

func TestWhatALanguageLacksMatchesNothing(t *testing.T) {
	pattern := regexp.MustCompile(vocabulary{"go_to": {"apri"}}.expand(`^(?:{please} )?{go_to}$`))
	assert.True(t, pattern.MatchString("apri"))
	assert.False(t, pattern.MatchString(" apri"))
}
