package budget

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

func randomText(random *rand.Rand, pieces int) string {
	parts := []string{"kettle ", "The price is $12.50. ", "\n", "[7] link \"Home\" ", "今天的天气很好。", "é", "🌍", "# Heading\n", "0123456789", strings.Repeat("x", 90)}
	var text strings.Builder
	for range random.IntN(pieces) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func TestEveryCutFits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text, tokens := randomText(random, 200), 20+random.IntN(400)
		for _, cut := range []string{Cut(text, tokens), Head(text, tokens), Excerpt(text, "kettle price", tokens)} {
			require.LessOrEqual(t, Estimate(cut), tokens)
			require.True(t, utf8.ValidString(cut))
		}
		parts := Parts(text, tokens)
		require.Equal(t, text, strings.Join(parts, ""))
		for _, part := range parts {
			require.LessOrEqual(t, Estimate(part), tokens)
		}
	}
}

func TestADigestOfAnyLengthFits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		var digest Digest
		tokens := 100 + random.IntN(1000)
		for step := range 80 {
			digest.Steps = append(digest.Steps, fmt.Sprint("click_element link ", step))
			digest.Add(Note{Source: randomText(random, 4), Summary: randomText(random, 10), Excerpt: randomText(random, 30)})
			digest.Fit("kettle price", tokens, func(string, int) string { return randomText(random, 50) })
			require.LessOrEqual(t, Estimate(digest.String()), tokens)
			require.Equal(t, step+1, digest.DroppedSteps+len(digest.Steps))
		}
	}
}

func TestCutSaysHowMuchIsMissing(t *testing.T) {
	kept, note, _ := strings.Cut(Cut(strings.Repeat("é ", 500), 100), "\n")
	assert.Equal(t, fmt.Sprintf("(%d more characters did not fit)", 1000-utf8.RuneCountInString(kept)), note)
}

func TestExcerptKeepsWhatTheGoalAsksFor(t *testing.T) {
	page := Page{
		Lines: browser.Lines{
			{Text: "Home", Refs: []int{1}}, {Text: "See all of our offers", Refs: []int{2}},
			{Text: strings.Repeat("We have served this town for years. ", 5)},
			{Text: "Toaster", Refs: []int{3}}, {Text: "$45.00"}, {Text: "Chaleira elétrica", Refs: []int{4}}, {Text: "R$ 89,90"},
			{Text: "All rights are reserved by us."},
		},
		Controls: []browser.Control{
			{Ref: 1, Name: "Home"}, {Ref: 2, Name: "See all of our offers"}, {Ref: 3, Name: "Toaster"}, {Ref: 4, Name: "Chaleira elétrica"},
		},
	}
	assert.Equal(t, "Chaleira elétrica\nR$ 89,90", page.Excerpt("qual o preço da chaleira ELETRICA?", 15))
	assert.NotContains(t, page.Excerpt("", 30), "offers", "a menu gives way to prose")
	assert.Equal(t, page.Controls[:2], page.Start(0.5).Controls)
}

func TestTheScaleRisesAtOnceAndFallsSlowly(t *testing.T) {
	assert.InDelta(t, 1.5, Corrected(1, 1000, 1500), 1e-9)
	assert.InDelta(t, 0.9, Corrected(1, 1000, 600), 1e-9)
	assert.InDelta(t, 0.8, Corrected(0.8, 1000, 100), 1e-9)
	assert.InDelta(t, 1.2, Corrected(1.2, 1000, 0), 1e-9)
}
