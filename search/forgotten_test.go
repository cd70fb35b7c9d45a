package search

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAForgottenPreferenceIsLeftOutOfOlderTexts(t *testing.T) {
	for _, c := range []struct{ preference, text, want string }{
		{"I prefer smoking rooms", "Remember that I prefer smoking rooms. Which one?", "Remember that I […]. Which one?"},
		{"I prefer smoking rooms", "Room 101 faces the garden", ""},
		{"I'm vegetarian", "As a **Vegetarian**, take the soup", "As a **[…]**, take the soup"},
		{"my address is 45 St. Mary Rd. Leeds", "It goes to 45 St Mary Rd, Leeds, on Monday", "It goes to […], on Monday"},
		{"my address is 5 Elm Street", "Your address is 9 Oak Street", ""},
		{"My name is Ada", "Hello, Ada!", "Hello, […]!"},
		{"I pay cash, so never use my card", "I will never use your card. The card is valid.", "I will […] is valid."},
		{"Prefiro chá verde", "Comprei o cha verde ontem", "Comprei o […] ontem"},
		{"我喜欢绿茶", "记住我喜欢绿茶。好", "记住[…]。好"},
	} {
		forgotten := Forgotten{traceOf("ada", c.preference)}
		if c.want == "" {
			c.want = c.text
		}
		assert.Equal(t, c.want, forgotten.From(c.text, time.Now().Add(-time.Minute)), c.preference)
		assert.Equal(t, c.text, forgotten.From(c.text, time.Now().Add(time.Minute)))
	}
}
