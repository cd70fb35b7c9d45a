package replay_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/workflow"
	"errand/internal/failure"
)

var (
	anyWord    = regexp.MustCompile(`\pL{2,}`)
	expression = regexp.MustCompile(`\$\{.*?\}`)
)

// untranslated lists the words of a text that a screen would leave as they are, other than an expression's.
func untranslated(text string, phrases failure.Phrases) (left []string) {
	longestFirst := func(a, b *failure.Failure) int { return cmp.Compare(len(b.Message), len(a.Message)) }
	for _, phrase := range slices.SortedFunc(slices.Values(phrases), longestFirst) {
		text = strings.ReplaceAll(text, phrase.Message, "")
		left = append(left, untranslatedIn(phrase)...)
	}
	return append(left, anyWord.FindAllString(expression.ReplaceAllString(text, ""), -1)...)
}

func untranslatedIn(f *failure.Failure) (left []string) {
	if f == nil {
		return nil
	}
	if f.Key == "" {
		return untranslated(f.Message, f.Phrases)
	}
	for name, value := range f.Params {
		if !strings.HasSuffix(name, "_json") && f.Params[name+"_json"] == "" {
			left = append(left, untranslated(value, f.Phrases)...)
		}
	}
	return append(left, untranslatedIn(f.Cause)...)
}

// The pages and the steps of these runs have no word of their own, so any that is left is the hub's.
func TestARunLeavesNoEnglishThatAScreenCannotTranslate(t *testing.T) {
	const loop = `{"do": "set", "name": "l", "value": "${['1', '', '1', 'x']}"},
		{"do": "for", "name": "i", "value": "${l}", "key": "${i}", "on_error": "skip", "steps": [
			{"do": "set", "name": "n", "value": "${number(i)}"}, {"do": "notify", "value": "${n}"}]}`

	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		plain := r.Done(runFlow(r, shopOrders, `{"do": "notify", "value": "1"}`))
		assert.Contains(t, plain.Answer, "ran to its end")
		assert.Empty(t, untranslated(plain.Answer, plain.Phrases))

		partial := r.Fails(runFlow(r, shopOrders, loop), workflow.CodePartial)
		assert.Contains(t, partial.Error.Message, "is not an amount")
		assert.Contains(t, partial.Error.Message, "Its key is empty")
		assert.Empty(t, untranslated(partial.Answer, partial.Phrases))
		assert.Empty(t, untranslatedIn(partial.Error))

		dry, _ := dryRun(r, keepFlow(r, shopOrders, `{"do": "notify", "value": "1"}`))
		assert.Contains(t, dry.Answer, "A run would now do this")
		assert.Empty(t, untranslated(dry.Answer, dry.Phrases))
	})
}
