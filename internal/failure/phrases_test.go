package failure

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAWrappedFailureIsAPhraseOfWhatHoldsIt(t *testing.T) {
	inner := missing.New("name", "Save", "page", 2)
	wrapped := fmt.Errorf("%w: %w", errors.New("${total}"), inner)

	assert.Same(t, inner, Of(inner))
	assert.Same(t, inner, Of(Text(inner.Message, Phrases{inner})))
	assert.Equal(t, &Failure{Message: "${total}: Save is not on page 2.", Phrases: Phrases{inner}}, Of(wrapped))
	assert.Equal(t, Phrases{inner}, atStep.New("number", 1, "cause", wrapped).Phrases)
	assert.Equal(t, Phrases{inner}, missing.New("name", Of(wrapped), "page", 1).Phrases)
}

func TestATextHasOnlyThePhrasesThatItHolds(t *testing.T) {
	var phrases Phrases
	first := phrases.Add(missing.New("name", "Save", "page", 1))
	phrases.Add(missing.New("name", "Save", "page", 1))
	phrases.Add(missing.New("name", "Send", "page", 1))

	assert.Len(t, phrases, 2)
	assert.Equal(t, phrases[:1], Text("A page's words. "+first, phrases).Phrases)
}
