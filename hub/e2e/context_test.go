package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

// filler is prose that differs for each seed.
func filler(seed, sentences int) string {
	nouns := strings.Fields("garden window harbour lantern meadow orchard pebble quarry ribbon saddle timber valley willow")
	var text strings.Builder
	for i := range sentences {
		fmt.Fprintf(&text, "<p>The %s beside the %s was quiet when the %s came into view.</p>",
			nouns[(seed+i)%13], nouns[(seed*3+i/13)%13], nouns[(seed*7+i*5)%13])
	}
	return text.String()
}

func TestSmallContext(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	small := object{"context_tokens": 4096}

	t.Run("after a cut the model still sees the page's controls", func(t *testing.T) {
		page := r.site.page("busy", `<button onclick="log.innerText = (++n + ' parcels left the depot this morning. ').repeat(14)">Next</button><p id="log"></p><script>let n = 0</script>`+filler(1, 90))
		var clicks atomic.Int32
		model := r.backend(t, func(p prompt) any {
			assert.Positive(t, refIn(p.text(), "Next"))
			if clicks.Add(1) > 14 {
				return "Finished."
			}
			return step{Tool: "click_element", On: "Next"}
		}, small)
		r.finish(t, r.task(t, "Step through the depot log", page))
		assert.Contains(t, model.lastTurn().text(), "Done so far")
	})

	t.Run("text that takes many tokens is cut, and says how much is missing", func(t *testing.T) {
		var chinese strings.Builder
		for i := range 200 {
			fmt.Fprintf(&chinese, "<p>第%d段：今天的天气很好，我们一起去公园散步，然后回家吃饭。</p>", i)
		}
		model := r.backend(t, inTurn(step{Tool: "read_page"}), small)
		r.finish(t, r.task(t, "What is this?", r.site.page("chinese", chinese.String())))
		turns, _ := model.requests()
		assert.Regexp(t, `\(\d+ more characters did not fit\)`, turns[0].last())
		assert.NotContains(t, turns[1].last(), "did not fit")
	})
}
